"""The plain values of records: findings, turns, and what the games of a match share."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from nardy_core import Position
from nardy_core._values import Roll
from nardy_core.table import Settings
from nardy_core.table.internal import StoredTable


class FindingKind(StrEnum):
    """What sort of thing is wrong."""

    ILLEGAL_PLAY = "illegal_play"
    ILLEGAL_CUBE = "illegal_cube"
    WRONG_SCORE = "wrong_score"
    WRONG_DICE = "wrong_dice"
    INCOMPLETE = "incomplete"
    UNREADABLE = "unreadable"


class Finding(NamedTuple):
    """Something wrong, and where. `game` is its number in the match; a file that cannot be read may have neither."""

    file: str
    line: int | None
    game: int | None
    kind: FindingKind
    message: str

    def __str__(self) -> str:
        place = self.file + (f":{self.line}" if self.line else "")
        game = "" if self.game is None else f" game {self.game}:"
        return printable(f"{place}:{game} {self.kind.replace('_', ' ')}: {self.message}")


def printable(text: str) -> str:
    """Escapes whatever a terminal would obey in place of showing it."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


class Turn(NamedTuple):
    """One roll, or one stage of owed dice. `legal` and the positions are None where it could not be checked."""

    line: int
    seat: int
    roll: Roll | None
    play: str
    legal: bool | None
    before: Position | None
    after: Position | None


@dataclass(slots=True)
class Heading:
    """What the games of one match share."""

    file: str
    settings: Settings
    tags: Mapping[str, str]
    length: int | None = 0
    """0 in money play, and None for a game that stands alone."""
    crawford: bool = False
    may_be_long: bool = False
    """Nothing names the rule set, so the replay has to tell."""
    may_be_jacoby: bool = False
    is_inferred: bool = False
    source: StoredTable | None = None


# The rule set, the players, the winner, his points, and whether the game was won or drawn at all.
Played: TypeAlias = tuple[str, tuple[str, str], int | None, int, bool]


class Digest(NamedTuple):
    """All that a summary needs of one task. It survives a trip through JSON, which turns its tuples into lists."""

    counts: dict[str, int]
    kinds: dict[str, int]
    lengths: list[tuple[int, int]]
    dice: list[int]
    outcomes: list[Played]
    findings: list[tuple[str, int | None, int | None, str, str]]
    inferred: list[str]
    skipped: list[str]
