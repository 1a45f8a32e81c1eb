"""A bot as commands take it: a built-in one's name, a file of weights, or a user's own as `module:name`."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import click

from nardy_core import Ending, NardyError, Position, rule_set
from nardy_core._language import phrase
from nardy_core._printable import printable
from nardy_core.bots import Bot, Network, Player, Policy
from nardy_core.bots.internal import BUILT_IN, LEVELS, Contestant
from nardy_core.bots.training.history import history_in
from nardy_core.cli import Failure
from nardy_core.cli._speech import said
from nardy_core.errors import excerpt
from nardy_core.position import Variant
from nardy_core.position.pictures import title_of

_LEVELS = {f"level{level}": level for level in LEVELS}


def load_contestant(text: str, seed: int | None) -> Contestant:
    """A bot, or a computer player as `level1` to `level5`."""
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


class TrainedGames:
    """The games that some bots were trained for, where they are files that tell it."""

    def __init__(self, *bots: str | None) -> None:
        self._unwarned: dict[str, Variant] = {}
        for text in filter(None, bots):
            if text.lower() not in (*BUILT_IN, *_LEVELS) and _names_weights(text):
                with suppress(NardyError, OSError):  # The weights serve without their history.
                    if history := history_in(Path(text)):
                        self._unwarned[text] = history.variant

    def warn_if_unlike(self, rules: str, ending: str) -> None:
        """Once for each file."""
        for file, trained in list(self._unwarned.items()):
            if _as_trained(*trained) != _as_trained(rules, ending):
                del self._unwarned[file]
                warning = phrase(
                    "Warning: {file} was trained for {trained}, and may misjudge {played}",
                    file=click.format_filename(file),
                    trained=title_of(trained.start),
                    played=title_of(Position.start(rules, ending)),
                )
                click.echo(printable(said(warning)), err=True)


def _as_trained(rules: str, ending: str) -> tuple[str, bool]:
    """House rules make no other game, and training serves the normal and the draw ending at once."""
    return rule_set(rules).base.name, ending == Ending.GIVEAWAY
