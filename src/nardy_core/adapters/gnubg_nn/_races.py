"""The bear-off table by gnubg_nn's numbers, and the race of one checker."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import sqrt

from nardy_core import InvalidPositionError
from nardy_core._integers import checked_integer
from nardy_core.adapters._backgammon import RULES
from nardy_core.adapters.gnubg_nn._boards import HOME
from nardy_core.bots import bearoff
from nardy_core.position import ROLL_CHANCES

_CHECKERS = 15
_LONGEST_RACE = 400


@cache
def _homes() -> list[tuple[int, ...]]:
    """The points of the checkers, by the home's number."""
    return [points for count in range(_CHECKERS + 1) for points in combinations_with_replacement(range(HOME), count)]


def bearoff_id_2_pos(id: int, /) -> tuple[int, ...]:
    """The checkers on points 1 to 6 of the home that has this number."""
    return tuple(map(_homes()[checked_integer(id, "a bear-off id", 1, len(_homes()) - 1)].count, range(HOME)))


def bearoff_probabilities(id_or_pips: int | Sequence[int], /) -> tuple[float, ...]:
    """The chances to take one roll, two, and so on."""
    counts = id_or_pips if isinstance(id_or_pips, Sequence) else bearoff_id_2_pos(id_or_pips)
    if len(counts) != HOME:
        raise InvalidPositionError(f"a home is {HOME} counts, not {len(counts)}")
    return tuple(bearoff.rolls_to_finish(dict(enumerate(counts, 1)), rules=RULES)[1:].tolist())


@cache
def _moments() -> list[tuple[float, float]]:
    """By pips to go: the mean of the rolls needed, and of their square."""
    known = [(0.0, 0.0)]
    steps = [((high + low) * (1 + (high == low)), chance) for (high, low), chance in ROLL_CHANCES.items()]
    for pips in range(1, _LONGEST_RACE + 1):
        mean, square = (sum(chance * known[max(pips - moved, 0)][nth] for moved, chance in steps) for nth in (0, 1))
        known.append((1 + mean, 1 + 2 * mean + square))
    return known


def one_checker_race(n: int, /) -> tuple[float, float]:
    """The mean and the standard deviation of the rolls that one checker needs for `n` pips."""
    mean, square = _moments()[checked_integer(n, "the pips", 1, _LONGEST_RACE)]
    return mean, sqrt(max(square - mean**2, 0))
