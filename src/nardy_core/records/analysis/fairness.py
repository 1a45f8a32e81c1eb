"""Whether the recorded dice could be fair ones.

A transcriber seldom sees the roll of a player who cannot move, and writes `66`. Leaving out the passes would bias the
test the other way, since some rolls pass more often than others. So the turns are sorted by the board alone, before
the roll: those in which every die could be played are the sure ones, and the rest count only if they look fair too.
"""

import math
from collections.abc import Sequence
from itertools import compress
from typing import Any, TypeAlias

from nardy_core._values import Roll
from nardy_core.position import ROLL_CHANCES

_Counts: TypeAlias = dict[Roll, int]

SUSPECT = 0.001
KINDS_OF_TURN = 4
"""Sure; not sure but played; passed; and unchecked. digest.pyx counts them in this order."""
_ROLLS = tuple(reversed(ROLL_CHANCES))
_ONE_IN = {(high, low): 36 if high == low else 18 for high, low in _ROLLS}
_IS_DOUBLE = [high == low for high, low in ROLL_CHANCES]
_FEWEST_ROLLS = 180  # Each double is then expected five times, which the chi-square test needs.


def fairness(throws: list[int]) -> dict[str, Any]:
    sure, played, passed, unchecked = (_by_roll(throws[36 * kind :]) for kind in range(KINDS_OF_TURN))
    every, doubtful = _sum(sure, played, passed, unchecked), _sum(played, passed, unchecked)
    # Too few to fail alone, the doubtful turns may still be what makes all of them fail.
    leaves_out = _is_suspect(doubtful) or (_is_suspect(every) and not _is_suspect(sure))
    tested = sure if leaves_out else every
    chi_square, p_value = _test(tested)
    if _is_suspect(sure):
        excess = _excess(every, "all turns")
    elif leaves_out:
        places = {"passed turns": passed, "unchecked turns": unchecked, "turns with a blocked die": played}
        roll = _most_in_excess(doubtful)
        excess = _excess(doubtful, max(places, key=lambda place: places[place][roll] - _expected(places[place], roll)))
    else:
        excess = None
    return {
        "rolls": sum(every.values()),
        "doubles": sum(every[die, die] for die in range(1, 7)),
        "tested_rolls": sum(tested.values()),
        "chi_square": chi_square,
        "degrees_of_freedom": len(_ROLLS) - 1,
        "p_value": p_value,
        "excess": excess,
        "counts": {f"{high}-{low}": count for (high, low), count in every.items()},
    }


def fairness_by_player(rolls: Sequence[Sequence[int]]) -> list[dict[str, Any]]:
    """Each has the counts of one player's sure turns. Among many players some look unfair by chance, so a p-value is
    also multiplied by the number who were tested, after Bonferroni."""
    tests = [
        _test(dict(zip(ROLL_CHANCES, counts, strict=True)))[1] if sum(counts) >= _FEWEST_ROLLS else None
        for counts in rolls
    ]
    tested = sum(p_value is not None for p_value in tests)
    return [
        {
            "rolls": sum(counts),
            "doubles": sum(compress(counts, _IS_DOUBLE)),
            "p_value": p_value,
            "adjusted_p_value": None if p_value is None else min(1.0, tested * p_value),
        }
        for counts, p_value in zip(rolls, tests, strict=True)
    ]


def _by_roll(throws: list[int]) -> _Counts:
    """Exporters sort the dice, so their order says nothing."""
    return {(high, low): sum(throws[6 * a + b - 7] for a, b in {(high, low), (low, high)}) for high, low in _ROLLS}


def _sum(*parts: _Counts) -> _Counts:
    return {roll: sum(part[roll] for part in parts) for roll in _ROLLS}


def _expected(counts: _Counts, roll: Roll) -> float:
    return sum(counts.values()) / _ONE_IN[roll]


def _test(counts: _Counts) -> tuple[float, float] | tuple[None, None]:
    """Pearson's chi-square over the 21 rolls, and its p-value."""
    if (total := sum(counts.values())) < _FEWEST_ROLLS:
        return None, None
    chi_square = sum([(counts[roll] - total / one_in) ** 2 / (total / one_in) for roll, one_in in _ONE_IN.items()])
    # With an even number of degrees of freedom, the tail is a Poisson sum.
    half = chi_square / 2
    tail = math.exp(-half) * sum(half**k / math.factorial(k) for k in range((len(_ROLLS) - 1) // 2))
    return chi_square, min(1.0, tail)


def _is_suspect(counts: _Counts) -> bool:
    _, p_value = _test(counts)
    return p_value is not None and p_value < SUSPECT


def _most_in_excess(counts: _Counts) -> Roll:
    return max(_ROLLS, key=lambda roll: (counts[roll] - _expected(counts, roll)) / math.sqrt(_expected(counts, roll)))


def _excess(counts: _Counts, where: str) -> dict[str, Any]:
    roll = _most_in_excess(counts)
    return {"where": where, "roll": f"{roll[0]}-{roll[1]}", "times": round(counts[roll] - _expected(counts, roll))}
