"""The plain values of records: findings and turns."""

from enum import StrEnum
from typing import NamedTuple

from nardy_core import Position
from nardy_core._values import Roll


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


def finding_dict(finding: Finding) -> dict[str, object]:
    return {**finding._asdict(), "kind": finding.kind.value}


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
