"""Banned walls, each as a set of six points, in the mover's numbering, that he may not hold all at once."""

from functools import cache
from typing import TypeAlias

from nardy_reference._board import HEAD, HOME, STARTING_QUARTER, Checkers, opposite
from nardy_reference._rules import Rules, Walls

Wall: TypeAlias = frozenset[int]


@cache
def _six_in_front_of(rules: Rules, their_point: int) -> Wall:
    return frozenset(opposite(rules, their_point - distance) for distance in range(1, 7))


@cache
def _sixes_ahead_of(rules: Rules, their_point: int) -> tuple[Wall, ...]:
    # The opponent's route is a line that ends at his point 1, so the last six lie in front of his point 7.
    return tuple(_six_in_front_of(rules, point) for point in range(HOME + 1, their_point + 1))


def banned_walls(rules: Rules, theirs: Checkers) -> tuple[Wall, ...]:
    """The walls that no play may end with, and that no valid position holds."""
    if rules.walls is Walls.FEVGA:
        return (STARTING_QUARTER,)
    if rules.walls is Walls.FREE or len(theirs) < rules.checkers:  # A borne-off checker is ahead of any wall.
        return ()
    if rules.walls_wait_for_home and min(theirs) > HOME:
        return _sixes_ahead_of(rules, HEAD + 1)  # His whole route, of which the head is the first point.
    return _sixes_ahead_of(rules, min(theirs))


def walls_to_open(rules: Rules, theirs: Checkers) -> tuple[Wall, ...]:
    """Fevga's wall right in front of a stack of all 15. It is banned only if some play can do without it."""
    if rules.walls is Walls.FEVGA and theirs and theirs.count(theirs[0]) == rules.checkers and theirs[0] > HOME:
        return (_six_in_front_of(rules, theirs[0]),)
    return ()


def holds_any(mine: Checkers, walls: tuple[Wall, ...]) -> bool:
    """Whether a side stands on all six points of one of the walls."""
    return bool(walls) and any(map(set(mine).issuperset, walls))
