"""Playing a position out many times."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy_core import Position, batch
from nardy_core._integers import checked_integer
from nardy_core.bots._estimates import Estimate, estimate
from nardy_core.bots._evaluators import Bot, evaluator_of
from nardy_core.bots._games import Series
from nardy_core.bots._inputs import require_position

_GAMES_AT_A_TIME = 1 << 16
# What White can win, from a koks against him to one of his own.
_POINTS = np.arange(-3, 4)


class Rates(NamedTuple):
    """How often one side wins, as shares of all games. `win` includes `mars`, and `mars` includes `koks`."""

    win: Estimate
    mars: Estimate
    koks: Estimate


class Rollout(NamedTuple):
    """What came of playing a position out."""

    games: int
    white: Rates
    black: Rates
    draw: Estimate
    value: Estimate
    """White's points per game."""


def rollout(
    position: Position, bot: Bot = "heuristic", *, games: int = 1000, seed: int | None = None, threads: int = 1
) -> Rollout:
    """Play `games` games to the end from a position before its roll, with `bot` on both sides and no cube."""
    require_position(position)
    games = checked_integer(games, "games", 1)
    if position.outcome():
        counts = _tally(batch.outcomes(batch.pack([position])).values) * games
    else:
        player, counts = evaluator_of(bot), np.zeros_like(_POINTS)
        series = Series(position, player, player, False, seed, threads)
        for played in range(0, games, _GAMES_AT_A_TIME):
            counts += _tally(series.play(min(_GAMES_AT_A_TIME, games - played), None))
    white, black = (Rates(*(estimate(won >= least, counts) for least in (1, 2, 3))) for won in (_POINTS, -_POINTS))
    return Rollout(games, white, black, estimate(_POINTS == 0, counts), estimate(_POINTS, counts))


def _tally(points: NDArray[np.number]) -> NDArray[np.int64]:
    """How many games ended with each of `_POINTS`."""
    return np.bincount(points.astype(int) - _POINTS[0], minlength=len(_POINTS))
