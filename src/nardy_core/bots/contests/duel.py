"""Two bots against each other, on mirrored dice."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from nardy_core import Position, batch
from nardy_core._integers import checked_integer, checked_threads
from nardy_core.bots.advice.player import Player
from nardy_core.bots.advice.seating import Contest
from nardy_core.bots.contests.tables import Contestant, Contests
from nardy_core.bots.evaluating.estimates import Z_95, Estimate, estimate
from nardy_core.bots.evaluating.evaluators import Bot, evaluator_of
from nardy_core.bots.evaluating.games import Series
from nardy_core.engine.games import Seats
from nardy_core.position import require_position, require_unfinished
from nardy_core.table import Game, Match, Settings

_Progress: TypeAlias = Callable[[int], object]

_PAIRS_PER_THREAD = 2  # At a time. Ctrl-C waits for the games that have begun.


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
    first: Contestant,
    second: Contestant,
    *,
    games: int = 1000,
    seed: int | None = None,
    threads: int = 1,
    on_progress: _Progress | None = None,
    match_length: int | None = None,
    settings: Settings | None = None,
) -> Duel:
    """Play `games` games in pairs: each side's dice are the same in both games of a pair, and the bots swap sides.

    `on_progress` is called from time to time, on the calling thread, with the number of games that have ended since.
    With `match_length`, each game is a whole match with the cube, and counts one point; 0 plays for money with it.
    `settings` replace the usual terms of each game.

    With a cube, a network plays for the stakes at depth 0, and the shipped network makes any other bot's cube
    decisions. Every game of a match begins from `position`, and 1,000 drawn games in a row draw it. A duel with a
    `Player`, automatic doubles or an unusual `opens_with_lot` runs in Python, at some tens of games a second.
    """
    games = checked_integer(games, "games", 1)
    require_position(position)
    require_unfinished(position)
    contest, contestants = Contest.of(position, match_length, settings), (first, second)
    if contest.needs_the_lot or any(isinstance(one, Player) for one in contestants):
        rounds = _at_tables(Contests(position, contestants, contest, seed), games, threads, on_progress)
    else:
        bots = cast(tuple[Bot, Bot], contestants)
        if match_length is None and settings is None:
            seats = Seats(*(evaluator_of(bot, batch.pack([position])) for bot in bots))
        else:
            seats, _ = contest.seats(position, bots)
        rounds = _in_the_engine(Series(position, seats, True, seed, threads), games, on_progress)
    pairs: Counter[tuple[int, ...]] = Counter()
    for points in rounds:
        pairs.update(tuple(points[at : at + 2]) for at in range(0, len(points), 2))  # An odd game stands alone.
    return _summary(pairs)


def _in_the_engine(series: Series, games: int, on_progress: _Progress | None) -> Iterator[list[int]]:
    # Whole pairs: enough for large batches, and few enough for progress to be steady.
    size = 2 * min(max(games // 32, 256), 8192)
    for played in range(0, games, size):
        yield series.play(min(size, games - played), on_progress).tolist()


def _at_tables(contests: Contests, games: int, threads: int, on_progress: _Progress | None) -> Iterator[list[int]]:
    def first_ones_points(game: int) -> int:
        pair, seat = divmod(game, 2)
        table = contests.play(pair, swapped=bool(seat))
        winner, points = _winner_and_points(table)
        return points if winner == seat else -points

    threads = checked_threads(threads)
    threads = 1 if contests.needs_caller else threads
    size = 2 * _PAIRS_PER_THREAD * threads
    with ThreadPoolExecutor(threads) as workers:
        for played in range(0, games, size):
            numbers = range(played, min(played + size, games))
            yield list(map(first_ones_points, numbers) if threads == 1 else workers.map(first_ones_points, numbers))
            if on_progress:
                on_progress(len(numbers))


def _winner_and_points(table: Game | Match) -> tuple[int | None, int]:
    if isinstance(table, Match):
        return table.winner, int(table.is_over)
    assert table.result
    return table.result.winner, table.result.points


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
