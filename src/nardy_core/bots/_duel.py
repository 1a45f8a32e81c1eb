"""Two bots against each other, on mirrored dice."""

from collections import Counter
from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

import numpy as np

from nardy_core import Position
from nardy_core._integers import checked_integer
from nardy_core.bots._estimates import Estimate, estimate
from nardy_core.bots._evaluators import Bot, evaluator_of
from nardy_core.bots._games import Series
from nardy_core.bots._inputs import require_position

Z_95 = 1.96


class Duel(NamedTuple):
    """The first bot's results."""

    wins: int
    losses: int
    draws: int
    interval: tuple[float, float]
    """A 95% confidence interval for `win_rate`."""
    points: Estimate
    """Points per game, with mars and koks."""

    @property
    def games(self) -> int:
        """How many games were played."""
        return self.wins + self.losses + self.draws

    @property
    def win_rate(self) -> float:
        """The share of all games that the first bot won. A draw is not a win."""
        return self.wins / self.games


def duel(
    position: Position,
    first: Bot,
    second: Bot,
    *,
    games: int = 1000,
    seed: int | None = None,
    threads: int = 1,
    on_progress: Callable[[int], object] | None = None,
) -> Duel:
    """Play `games` games in pairs: each side's dice are the same in both games of a pair, and the bots swap sides.

    `on_progress` is called from time to time, on the calling thread, with the number of games that have ended since.
    """
    games = checked_integer(games, "games", 1)
    players = evaluator_of(first), evaluator_of(second)
    require_position(position)
    series = Series(position, *players, True, seed, threads)
    # Whole pairs: enough for large batches, and few enough for progress to be steady.
    size = 2 * min(max(games // 32, 256), 8192)
    pairs: Counter[tuple[int, ...]] = Counter()
    for played in range(0, games, size):
        points = series.play(min(size, games - played), on_progress).tolist()
        pairs.update(tuple(points[at : at + 2]) for at in range(0, len(points), 2))  # An odd game stands alone.
    return _summary(pairs)


def _summary(pairs: Counter[tuple[int, ...]]) -> Duel:
    """The two games of a pair are not independent, so errors are worked out from whole pairs."""
    counts = list(pairs.values())
    wins, losses, draws = (
        sum(count * np.sign(pair).tolist().count(sign) for pair, count in pairs.items()) for sign in (1, -1, 0)
    )
    games = wins + losses + draws
    # Two more pairs won and two lost, after Agresti and Coull, keep a short or one-sided duel from looking certain.
    shares = [fmean(points > 0 for points in pair) for pair in pairs]
    rate = estimate([*shares, 0, 1], [*counts, 2, 2])
    low, high = rate.mean - Z_95 * rate.error, rate.mean + Z_95 * rate.error
    points = sum(count * sum(pair) for pair, count in pairs.items()) / games
    error = estimate([fmean(pair) for pair in pairs], counts).error
    return Duel(wins, losses, draws, (max(low, 0.0), min(high, 1.0)), Estimate(points, error))
