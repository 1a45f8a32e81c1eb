"""A bot as commands take it: a built-in one's name, a file of weights, or a user's own as `module:name`."""

import os
import sys
from collections.abc import Iterable
from importlib import import_module
from operator import attrgetter
from pathlib import Path

from nardy_core.bots import Bot, Network, Player, Policy
from nardy_core.bots.internal import BUILT_IN, LEVELS, Contestant
from nardy_core.cli import Failure
from nardy_core.errors import excerpt

_LEVELS = {f"level{level}": level for level in LEVELS}


def load_contestant(text: str, seed: int | None) -> Contestant:
    """A bot, or a computer player as `level1` to `level6`."""
    return Player(_LEVELS[text.lower()], seed=seed) if text.lower() in _LEVELS else load_bot(text, also_known=_LEVELS)


def load_bot(text: str, also_known: Iterable[str] = ()) -> Bot:
    """The module is looked for in the current folder first, as `python -m` would."""
    for built_in in BUILT_IN:
        if text.lower() == built_in:
            return built_in
    if _names_weights(text):
        return Network.load(text)
    module_name, _, name = text.partition(":")
    if not all(part.isidentifier() for part in (*module_name.split("."), *name.split("."))):
        known = f"{', '.join([*BUILT_IN, *also_known])}, an .npz file of weights"
        raise Failure(f"unknown bot {excerpt(text)}: give {known}, or your own evaluator as module:name")
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)
    try:
        evaluator: Bot = attrgetter(name)(import_module(module_name))
    except Exception as error:
        raise Failure(f"cannot load the bot {text}: {type(error).__name__}: {error}") from error
    if not (callable(evaluator) or isinstance(evaluator, Policy)):
        raise Failure(
            f"the bot {text} must be a function from rows to values or a Policy, not {type(evaluator).__name__}"
        )
    return evaluator


def _names_weights(text: str) -> bool:
    return text.lower().endswith(".npz") or os.path.isfile(text)  # noqa: PTH113  # Path.is_file fails on a long name.
