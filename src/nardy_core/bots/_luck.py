"""Games of a rollout that a judge looks on at, to take their luck off or to end them early."""

import numpy as np
from numpy.typing import NDArray

from nardy_core import Position
from nardy_core.bots._choosing import judged_children_of
from nardy_core.bots._evaluators import Rows
from nardy_core.bots._games import Lockstep
from nardy_core.bots._judging import results_of
from nardy_core.bots._layers import RESULTS
from nardy_core.engine.evaluator import Evaluator
from nardy_core.position import ROLL_CHANCES, opens_with_lot

DICE = np.array([*ROLL_CHANCES], np.int8)
ODDS = np.array([*ROLL_CHANCES.values()])
LOT_ODDS = np.where(DICE[:, 0] == DICE[:, 1], 0, ODDS)
"""Not scaled to sum to 1."""
ROLL_NUMBERS = np.zeros((7, 7), np.intp)
ROLL_NUMBERS[DICE[:, 0], DICE[:, 1]] = ROLL_NUMBERS[DICE[:, 1], DICE[:, 0]] = np.arange(len(DICE))


def judged_results(
    start: Position,
    games: Lockstep,
    player: Evaluator | None,
    judge: Evaluator,
    cancels_luck: bool,
    stages: int,
    threads: int,
) -> NDArray[np.float64]:
    """Each game's seven results after at most this many stages, less its luck if that is asked for.

    All the games must be in progress, at `start`.
    """
    results, first_number = np.zeros((len(games.rows), RESULTS)), games.numbers[0]
    odds = LOT_ODDS if opens_with_lot(start) else ODDS
    while stages and len(games.rows):
        if cancels_luck:
            rolling = games.rolls[:, 0] > 0
            luck = _luck(judge, games.rows[rolling], games.rolls[rolling], odds, threads)
            results[games.numbers[rolling] - first_number] -= luck
        _, numbers, ends = games.step(games.choose(player, player))
        results[numbers - first_number] += results_of(judge, ends, False, 1)
        stages, odds = stages - 1, ODDS
    results[games.numbers - first_number] += results_of(judge, games.rows, False, threads)
    return results


def _luck(
    judge: Evaluator, rows: Rows, rolls: NDArray[np.int8], odds: NDArray[np.float64], threads: int
) -> NDArray[np.float64]:
    """The chances after each roll's best play, less their mean over all rolls. So it averages 0, whatever the judge."""
    _, chances = judged_children_of(judge, np.repeat(rows, len(DICE)), np.tile(DICE, (len(rows), 1)), False, threads)
    by_roll = chances.reshape(len(rows), len(DICE), RESULTS)
    mean = np.einsum("grc,r->gc", by_roll, odds / odds.sum())
    luck: NDArray[np.float64] = by_roll[np.arange(len(rows)), ROLL_NUMBERS[rolls[:, 0], rolls[:, 1]]] - mean
    return luck
