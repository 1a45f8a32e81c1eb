"""The numberings of the points. The package itself counts in each side's own, and converts at its edges."""

import re
from collections.abc import Mapping
from functools import cache
from numbers import Integral
from operator import index
from typing import Any

from nardy_core._values import BAR, OFF, Numbering, Side, Step
from nardy_core.errors import NotationError, excerpt

NUMBERINGS = ("own", "descending", "ascending")
POINTS = range(OFF + 1, BAR)
_NUMBER = re.compile(r"(?<![(0-9])[0-9]+")  # A number in brackets counts checkers.


class Renumbering:
    """Takes one side's points from one numbering to another. The bar, off, and what is no point stay as they are."""

    def __init__(self, numbers: dict[int, int]) -> None:
        self._numbers = numbers

    def point(self, point: int) -> int:
        return self._numbers.get(point, point)

    def notation(self, play: str) -> str:
        return _NUMBER.sub(lambda number: str(self.point(int(number[0].lstrip("0") or 0))), play)

    def of(self, value: Any) -> Any:
        """Renumbers a user's point, Step, sequence of steps, notation or checkers."""
        if isinstance(value, str):
            return self.notation(value)
        if isinstance(value, Step):
            return Step(self.of(value.source), self.of(value.target), *value[2:])
        if isinstance(value, Mapping):
            return {self.of(index(point)): count for point, count in value.items()}
        if isinstance(value, tuple | list) and all(isinstance(step, tuple | list) for step in value):
            return tuple(self.of(Step(*step)) for step in value)
        if not isinstance(value, Integral):
            raise TypeError(f"a point, a Step, steps, notation or checkers can be renumbered, not {excerpt(value)}")
        if not OFF <= int(value) <= BAR:
            raise NotationError(f"points run from 1 to 24, with 25 for the bar and 0 for off, not {excerpt(value)}")
        return self.point(int(value))


def renumbering(sides_meet: bool, side: int, source: Numbering, target: Numbering) -> Renumbering:
    return _renumbering(sides_meet, side, checked_numbering(source), checked_numbering(target))


def checked_numbering(numbering: Numbering) -> Numbering:
    if not isinstance(numbering, str | Side):
        raise TypeError(f"a numbering is named by a str or a Side, not by {type(numbering).__name__}")
    if isinstance(numbering, str) and numbering not in NUMBERINGS:
        raise NotationError(f"unknown numbering {excerpt(numbering)}: choose from {', '.join(NUMBERINGS)}")
    return numbering


@cache
def _renumbering(sides_meet: bool, side: int, source: Numbering, target: Numbering) -> Renumbering:
    def number(point: int, numbering: Numbering) -> int:
        if numbering == "ascending":
            return 25 - number(point, "descending")
        whose = side if numbering == "own" else Side.WHITE if numbering == "descending" else numbering
        if whose == side:
            return point
        return 25 - point if sides_meet else (point + 11) % 24 + 1

    return Renumbering({number(point, source): number(point, target) for point in POINTS})
