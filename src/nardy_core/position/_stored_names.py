"""The pickles of a Position, a Play and a Draft name the function that loads them, so that name must last."""

import sys

from nardy_core.position import _draft, objects

_MODULES = {"nardy_core._draft": _draft, "nardy_core._position": objects}
_IN_PICKLED_VALUES = (objects._load_position, objects._load_play, _draft._load_draft)


def keep_stored_names() -> None:
    """Old pickles load under these names, and new ones use them too, so that the format stays the same."""
    sys.modules.update(_MODULES)
    stored_names = {module.__name__: name for name, module in _MODULES.items()}
    for thing in _IN_PICKLED_VALUES:
        thing.__module__ = stored_names.get(thing.__module__, thing.__module__)
