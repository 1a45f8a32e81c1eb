"""Playing a position out many times."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy_core import IllegalPlayError, NardyError, Play, Position, batch
from nardy_core._integers import MAX_COUNT, checked_integer, checked_seed
from nardy_core._values import RollLike
from nardy_core.bots._inputs import Positions, listed_positions, sign_of
from nardy_core.bots.evaluating.estimates import Estimate, estimate
from nardy_core.bots.evaluating.evaluators import Bot, Rows, evaluator_of, judge_of
from nardy_core.bots.evaluating.games import Lockstep, Series
from nardy_core.bots.evaluating.luck import judged_results
from nardy_core.engine.filters import with_exact_ends
from nardy_core.engine.games import Seats
from nardy_core.position import due_roll, require_position

_GAMES_AT_A_TIME = 1 << 16
_JUDGED_GAMES_AT_A_TIME = 1 << 12
# White's points in each of the seven results, in the order of `chances`.
_RESULT_POINTS = np.array([1, 2, 3, -1, -2, -3, 0])
# What White can win, from a koks against him to one of his own, and the seven results for each.
_POINTS = np.arange(-3, 4)
_CERTAIN = (_POINTS[:, None] == _RESULT_POINTS).astype(float)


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


class PlayRollout(NamedTuple):
    """One of several plays that were rolled out on the same dice."""

    play: Play
    rollout: Rollout
    loss: Estimate
    """The mover's points per game after the best of the plays, less those after this one."""


@overload
def rollout(
    position: Position,
    bot: Bot = ...,
    *,
    games: int = ...,
    seed: int | None = ...,
    threads: int = ...,
    cancel_luck: bool = ...,
    truncate: int | None = ...,
    judge: Bot = ...,
) -> Rollout: ...
@overload
def rollout(
    position: Positions,
    bot: Bot = ...,
    *,
    games: int = ...,
    seed: int | None = ...,
    threads: int = ...,
    cancel_luck: bool = ...,
    truncate: int | None = ...,
    judge: Bot = ...,
) -> list[Rollout]: ...
def rollout(
    position: Position | Positions,
    bot: Bot = "network",
    *,
    games: int = 1000,
    seed: int | None = None,
    threads: int = 1,
    cancel_luck: bool = False,
    truncate: int | None = None,
    judge: Bot = "network",
) -> Rollout | list[Rollout]:
    """Play `games` games from a position before its roll, with `bot` on both sides and no cube.

    `cancel_luck` takes each game's luck off its result, and `truncate` stops a game after that many stages. Both go by
    the chances that `judge` gives. Many positions, in a list or as rows, all get the same dice, and give a list.

    Neither option changes the games of a seed. Luck averages zero whatever the judge, so taking it off lowers the error
    and leaves the mean right, though a rare result can come out a little below zero. Truncation brings in the judge's
    own errors, which the standard error does not show.
    """
    starts = listed_positions(position)
    terms = _Terms(batch.pack(starts), bot, games, seed, threads, cancel_luck, truncate, judge)
    results = [terms.rollout(start) for start in starts]
    return results[0] if isinstance(position, Position) else results


def rollout_plays(
    position: Position,
    roll: RollLike | None,
    plays: Iterable[Play | str],
    bot: Bot = "network",
    *,
    games: int = 1000,
    seed: int | None = None,
    threads: int = 1,
    cancel_luck: bool = False,
    truncate: int | None = None,
    judge: Bot = "network",
) -> list[PlayRollout]:
    """Roll out some plays of one roll on the same dice, as `rollout` would, and list the mover's best first."""
    require_position(position)
    chosen = _legal(position, roll, plays)
    terms = _Terms(batch.pack([position]), bot, games, seed, threads, cancel_luck, truncate, judge)
    results = [terms.results(play.position) for play in chosen]
    points = [each @ _RESULT_POINTS * sign_of(position) for each in results]
    order, once = sorted(range(len(chosen)), key=lambda nth: -points[nth].mean()), np.ones(terms.games, int)
    return [
        PlayRollout(chosen[nth], _summary(results[nth], once), estimate(points[order[0]] - points[nth], once))
        for nth in order
    ]


class _Terms:
    """How games are to be played. From any start, game n has the same dice."""

    def __init__(
        self,
        starts: Rows,
        bot: Bot,
        games: int,
        seed: int | None,
        threads: int,
        cancel_luck: bool,
        truncate: int | None,
        judge: Bot,
    ) -> None:
        self.games, self._player = checked_integer(games, "games", 1), evaluator_of(bot, starts)
        self._seed, self._threads, self._cancels_luck = checked_seed(seed), threads, cancel_luck
        self._stages = MAX_COUNT if truncate is None else checked_integer(truncate, "truncate", 0)
        self._judge = with_exact_ends(judge_of(judge, starts)) if cancel_luck or truncate is not None else None

    def rollout(self, start: Position) -> Rollout:
        if start.outcome():
            return _summary(_CERTAIN, _tally(_final_points(start)) * self.games)
        if self._judge:
            return _summary(self.results(start), np.ones(self.games, int))
        # A tally takes no more memory for more games.
        return _summary(_CERTAIN, sum(map(_tally, self._points(start))))

    def results(self, start: Position) -> NDArray[np.float64]:
        """The seven results of each game."""
        if start.outcome():
            return np.repeat(_CERTAIN[_final_points(start) - _POINTS[0]], self.games, 0)
        if not self._judge:
            return np.concatenate([_CERTAIN[points - _POINTS[0]] for points in self._points(start)])
        parts = []
        for first in range(0, self.games, _JUDGED_GAMES_AT_A_TIME):
            limit = min(first + _JUDGED_GAMES_AT_A_TIME, self.games)
            games = Lockstep([start], limit - first, first, limit, self._seed, self._threads)
            parts.append(
                judged_results(start, games, self._player, self._judge, self._cancels_luck, self._stages, self._threads)
            )
        return np.concatenate(parts)

    def _points(self, start: Position) -> Iterator[NDArray[np.int64]]:
        series = Series(start, Seats(self._player, self._player), False, self._seed, self._threads)
        for played in range(0, self.games, _GAMES_AT_A_TIME):
            yield series.play(min(_GAMES_AT_A_TIME, self.games - played), None)


def _legal(position: Position, roll: RollLike | None, plays: Iterable[Play | str]) -> list[Play]:
    if isinstance(plays, str | Play):
        raise TypeError("plays must be a list of plays, not a single one")
    roll = due_roll(position, roll)
    legal, chosen = {play.position: play for play in position.plays(roll)}, []
    for play in plays:
        child = play.position if isinstance(play, Play) else position.play(play, roll)
        if child not in legal:
            raise IllegalPlayError(f"{play} is not a play of this roll in {position}")
        chosen.append(legal[child])
    if not chosen:
        raise NardyError("there must be at least one play to roll out")
    return chosen


def _final_points(finished: Position) -> NDArray[np.int_]:
    return batch.outcomes(batch.pack([finished])).values.astype(int)


def _tally(points: NDArray[np.integer]) -> NDArray[np.int64]:
    """How many games ended with each of `_POINTS`."""
    return np.bincount(points.astype(int) - _POINTS[0], minlength=len(_POINTS))


def _summary(results: NDArray[np.float64], counts: ArrayLike) -> Rollout:
    """Each row of `results` came up as often as `counts` says."""

    def mean_of(worth: ArrayLike) -> Estimate:
        return estimate(results @ np.asarray(worth, float), counts)

    white, black = (Rates(*(mean_of(won >= least) for least in (1, 2, 3))) for won in (_RESULT_POINTS, -_RESULT_POINTS))
    return Rollout(int(np.sum(counts)), white, black, mean_of(_RESULT_POINTS == 0), mean_of(_RESULT_POINTS))
