"""The small value types of the API."""

from collections.abc import Sequence
from enum import IntEnum, StrEnum
from typing import Literal, NamedTuple, TypeAlias

BAR = 25
OFF = 0

Roll: TypeAlias = tuple[int, int]
RollLike: TypeAlias = Sequence[int] | str
Numbering: TypeAlias = Literal["own", "descending", "ascending"]


class Side(IntEnum):
    """White is the side that moves first."""

    WHITE = 0
    BLACK = 1

    @property
    def opponent(self) -> "Side":
        """The other side."""
        return Side(1 - self)


class Ending(StrEnum):
    """What bearing off the last checker brings."""

    NORMAL = "normal"
    DRAW = "draw"
    GIVEAWAY = "giveaway"


class OutcomeKind(StrEnum):
    """How a game ended on the board."""

    OIN = "oin"
    MARS = "mars"
    KOKS = "koks"
    DRAW = "draw"
    STALEMATE = "stalemate"
    GIVEAWAY = "giveaway"


class Outcome(NamedTuple):
    """The result of a finished game. A draw has no winner and no points."""

    winner: Side | None
    kind: OutcomeKind
    points: int


class Step(NamedTuple):
    """One checker moved by one die, in the mover's own numbering. The bar is 25 and off is 0."""

    source: int
    target: int
    die: int
    hit: bool = False
