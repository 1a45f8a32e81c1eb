"""A side's checkers as the list that a screen takes."""

from nardy_core._values import BAR, OFF
from nardy_core.position.objects import Position, checkers_a_side


def board_array(position: Position, checkers: dict[int, int]) -> list[int]:
    """How many are borne off, on each point, and on the bar. The position only tells how many a side has."""
    on_board = [checkers.get(point, 0) for point in range(OFF + 1, BAR + 1)]
    return [checkers_a_side(position) - sum(on_board), *on_board]
