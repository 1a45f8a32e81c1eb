"""The plays of one roll, from the best to the worst."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nardy_core import Play, Position, Side, batch
from nardy_core._values import RollLike
from nardy_core.bots._inputs import checked_depth
from nardy_core.bots._judging import values_of
from nardy_core.bots.advice.appraising import appraise
from nardy_core.bots.advice.wager import Stakes, State, stakes_of
from nardy_core.bots.evaluating.evaluators import Bot, judge_of
from nardy_core.bots.evaluating.search import search
from nardy_core.engine.search import MOST_SEARCHED, SEARCH_MARGIN, pruned_search
from nardy_core.position import due_roll, require_position

_Indices: TypeAlias = NDArray[np.intp]
_Floats: TypeAlias = NDArray[np.float64]


class Ranking(NamedTuple):
    """`order` has the indices of the plays, the best first. The values and chances are White's, in the plays' order."""

    plays: list[Play]
    order: _Indices
    values: _Floats
    chances: NDArray[np.float32]


def rank_plays(
    position: Position,
    roll: RollLike | None = None,
    evaluator: Bot = "network",
    *,
    depth: int = 0,
    prune: bool = False,
    state: State | None = None,
) -> list[tuple[Play, float]]:
    """The legal plays, the mover's best first, each with White's value of it from a search `depth` stages further.

    Where dice are owed, give no roll, or those dice, as a game's `to_play` has them.
    With `prune`, it searches as `choose` does. The plays that it leaves out come last, with rougher values.
    With `state`, values count the cube and the score, and a plain win with the cube as it stands is worth 1.
    """
    require_position(position)
    depth = checked_depth(depth)
    if state is None:
        plays = position.plays(due_roll(position, roll))
        order, values = _cubeless_order(plays, sign_of(position), evaluator, depth, prune)
    else:
        plays, order, values, _ = rank_for(stakes_of(position, state), position, roll, evaluator, depth, prune=prune)
    return [(plays[play], float(values[play])) for play in order]


def rank_for(
    stakes: Stakes, position: Position, roll: RollLike | None, bot: Bot, depth: int, *, prune: bool
) -> Ranking:
    """`rank_plays` for these stakes, with each play's chances too."""
    plays, sign, evaluator = position.plays(due_roll(position, roll)), sign_of(position), stakes.evaluator(bot)
    children = batch.pack(play.position for play in plays)
    appraisals = appraise(evaluator, children, 0 if prune else depth)

    def deepen(some: _Indices) -> _Indices:
        appraisals[some] = appraise(evaluator, children[some], depth)
        return in_order(some, appraisals, sign)

    order, values = in_order(np.arange(len(plays)), appraisals, sign), appraisals["value"]
    if prune and plays and depth:
        _search_the_best(order, values, sign, SEARCH_MARGIN * stakes.point, deepen)
    return Ranking(plays, order, values, appraisals["chances"])


def in_order(some: _Indices, appraisals: NDArray[np.void], sign: int) -> _Indices:
    """The best first. The cubeless value breaks ties, such as between plays after which the opponent should cash."""
    return some[np.lexsort((-sign * appraisals["cubeless"][some], -sign * appraisals["value"][some]))]


def _cubeless_order(plays: list[Play], sign: int, bot: Bot, depth: int, prune: bool) -> tuple[_Indices, _Floats]:
    children = batch.pack(play.position for play in plays)
    values = search(children, bot, depth=0 if prune else depth)

    def deepen(some: _Indices) -> _Indices:
        values[some] = values_of(pruned_search(judge_of(bot, children), depth, 1), children[some], np.float64, 1)
        return some[np.argsort(-sign * values[some], kind="stable")]

    order = np.argsort(-sign * values, kind="stable")
    if prune and plays and depth:
        _search_the_best(order, values, sign, SEARCH_MARGIN, deepen)
    return order, values


def _search_the_best(
    order: _Indices, values: _Floats, sign: int, margin: float, deepen: Callable[[_Indices], _Indices]
) -> None:
    """Improves an order and values that were made without a search, in place.

    `deepen` writes the searched values of some plays, and gives those plays in their new order.
    """
    gaps = sign * (values[order[0]] - values[order])
    count = min(MOST_SEARCHED, int(np.sum(gaps <= margin)))
    order[:count] = deepen(np.sort(order[:count]))
    best, last = sign * values[order[[0, count - 1]]]
    values[order[count:]] = sign * np.minimum(best - gaps[count:], last)


def sign_of(position: Position) -> int:
    """What turns White's values into those of the side on turn."""
    return 1 if position.turn == Side.WHITE else -1
