"""Checkers and points. A side is the sorted tuple of the points that its checkers stand on, in its own numbering."""

from bisect import insort
from collections import Counter
from typing import NamedTuple, TypeAlias

from nardy_reference._rules import Rules

Checkers: TypeAlias = tuple[int, ...]

OFF = 0
HOME = 6  # The highest point of a side's home.
HEAD = 24
BAR = 25
STARTING_QUARTER = frozenset(range(19, 25))


class Step(NamedTuple):
    """One checker moved by one die."""

    source: int
    target: int
    die: int
    hit: bool


def opposite(rules: Rules, point: int) -> int:
    """The number that the other side gives to a point."""
    if rules.sides_meet:
        return 25 - point
    return point - 12 if point > 12 else point + 12


def all_home(checkers: Checkers) -> bool:
    """Whether no checker is still on its way home."""
    return not checkers or checkers[-1] <= HOME


def moved(checkers: Checkers, source: int, target: int) -> Checkers:
    """The side after one of its checkers has gone from source to target."""
    points = list(checkers)
    points.remove(source)
    if target != OFF:
        insort(points, target)
    return tuple(points)


def read_side(text: str) -> Checkers:
    """Read a side such as "bar,24:13,18", or "-" for one with no checkers left."""
    points: list[int] = []
    for item in text.split(",") if text != "-" else ():
        point, _, count = item.partition(":")
        points += [BAR if point == "bar" else int(point)] * int(count or 1)
    return tuple(sorted(points))


def write_side(checkers: Checkers) -> str:
    """The text that read_side reads."""
    items = [
        ("bar" if point == BAR else str(point)) + (f":{count}" if count > 1 else "")
        for point, count in Counter(reversed(checkers)).items()
    ]
    return ",".join(items) or "-"
