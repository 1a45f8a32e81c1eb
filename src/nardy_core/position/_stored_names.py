"""A pickle names the module of each class and function in it, so a name that users have stored must last."""

import sys

from nardy_core.position import _draft, _perft, _rolls, _rule_sets, objects

_MODULES = {
    "nardy_core._draft": _draft,
    "nardy_core._perft": _perft,
    "nardy_core._position": objects,
    "nardy_core._rolls": _rolls,
    "nardy_core._rule_sets": _rule_sets,
}
_IN_PICKLED_VALUES = (objects._load_position, objects._load_play, _draft._load_draft, _rule_sets.RuleSet)


def keep_stored_names() -> None:
    """Old pickles load under these names, and new ones use them too, so that the format stays the same."""
    sys.modules.update(_MODULES)
    stored_names = {module.__name__: name for name, module in _MODULES.items()}
    for thing in _IN_PICKLED_VALUES:
        thing.__module__ = stored_names.get(thing.__module__, thing.__module__)
