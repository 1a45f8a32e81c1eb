"""Checks of the arguments that several classes of the table take."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import TypeVar, cast

from nardy_core._language import either, refusal
from nardy_core.errors import excerpt
from nardy_core.table._errors import SettingsError

MAX_NAME_LENGTH = 200
UNNAMED = ("seat 0", "seat 1")

_Choice = TypeVar("_Choice", bound=str)


def flag(name: str, value: object, *, optional: bool = False) -> None:
    if not isinstance(value, bool) and not (optional and value is None):
        raise TypeError(f"{name} must be True or False, not {excerpt(value)}")


def one_of(name: str, value: object, choices: Iterable[_Choice]) -> _Choice:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    if value not in map(str, choices):
        raise SettingsError(f"{name} must be {either(map(str, choices))}, not {excerpt(value)}")
    return cast(_Choice, value)


def player_names(players: Sequence[str]) -> tuple[str, str]:
    """Two names that are safe to print and to write as UTF-8."""
    if isinstance(players, str) or not all(isinstance(name, str) for name in players):
        raise TypeError("players must be a pair of str")
    if len(players) != 2:
        raise SettingsError(f"a table has two players, not {len(players)}")
    for name in players:
        if len(name) > MAX_NAME_LENGTH or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise SettingsError(
                refusal(
                    "bad_name",
                    "a name has at most {most} characters and no control characters: {name}",
                    most=MAX_NAME_LENGTH,
                    name=excerpt(name),
                )
            )
    return players[0] or UNNAMED[0], players[1] or UNNAMED[1]
