"""The small value types of the API."""

from collections.abc import Sequence
from enum import IntEnum, StrEnum
from typing import Literal, NamedTuple, TypeAlias

from nardy_core._language import by_english, term

BAR = 25
"""The bar's number as a point, in every numbering."""
OFF = 0
"""The point to which a checker is borne off, in every numbering."""

Roll: TypeAlias = tuple[int, int]
RollLike: TypeAlias = Sequence[int] | str


class Side(IntEnum):
    """White is the side that moves first."""

    WHITE = 0
    BLACK = 1

    @property
    def opponent(self) -> "Side":
        """The other side."""
        return Side(1 - self)

    def label(self, language: str = "en") -> str:
        """What players call it."""
        return (term("side", "White"), term("side", "Black"))[self].label(language)


Numbering: TypeAlias = Literal["own", "descending", "ascending"] | Side


class Ending(StrEnum):
    """What bearing off the last checker brings."""

    NORMAL = "normal"
    DRAW = "draw"
    GIVEAWAY = "giveaway"

    def label(self, language: str = "en") -> str:
        """What players call it."""
        return _ENDING_NAMES[self].label(language)


_ENDING_NAMES = by_english(term("ending", "normal"), term("ending", "draw"), term("ending", "giveaway"))


class OutcomeKind(StrEnum):
    """How a game ended on the board."""

    OIN = "oin"
    MARS = "mars"
    KOKS = "koks"
    DRAW = "draw"
    STALEMATE = "stalemate"
    GIVEAWAY = "giveaway"

    def label(self, language: str = "en") -> str:
        """What players call it."""
        return _KIND_NAMES[self].label(language)


_KIND_NAMES = by_english(
    term("result", "oin"),
    term("result", "mars"),
    term("result", "koks"),
    term("result", "draw"),
    term("result", "stalemate"),
    term("result", "giveaway"),
)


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
