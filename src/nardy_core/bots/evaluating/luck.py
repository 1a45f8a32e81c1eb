"""The luck of a roll, and rollouts that a judge looks on at, to take their luck off or to end them early."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from nardy_core import Position
from nardy_core.bots._judging import results_of
from nardy_core.bots.evaluating.choosing import judged_children_of
from nardy_core.bots.evaluating.evaluators import Rows
from nardy_core.bots.evaluating.games import Lockstep
from nardy_core.bots.networks.layers import RESULTS
from nardy_core.engine.evaluator import NativeEvaluator
from nardy_core.position import LOT_ROLLS, ROLL_CHANCES, opens_with_lot

_Rolls: TypeAlias = NDArray[np.int8]
_Floats: TypeAlias = NDArray[np.floating]

_DICE = np.array([*ROLL_CHANCES], np.int8)
_ODDS = np.array([*ROLL_CHANCES.values()])
_LOT_ODDS = _ODDS * [roll in LOT_ROLLS for roll in ROLL_CHANCES]
_ROLL_NUMBERS = np.zeros((7, 7), np.intp)
_ROLL_NUMBERS[_DICE[:, 0], _DICE[:, 1]] = _ROLL_NUMBERS[_DICE[:, 1], _DICE[:, 0]] = np.arange(len(_DICE))


def rolled_and_mean(by_roll: _Floats, rolls: _Rolls, are_lots: NDArray[np.bool_]) -> tuple[_Floats, _Floats]:
    """Of some numbers for each row and each of the 21 rolls: those of the row's own roll, and their mean over all.

    The difference is the roll's luck. So that averages 0, however poor the numbers are.
    """
    odds = np.where(are_lots[:, None], _LOT_ODDS / _LOT_ODDS.sum(), _ODDS / _ODDS.sum())
    rolled = by_roll[np.arange(len(rolls)), _ROLL_NUMBERS[rolls[:, 0], rolls[:, 1]]]
    return rolled, np.einsum("grc,gr->gc", by_roll, odds)


def judged_results(
    start: Position,
    games: Lockstep,
    player: NativeEvaluator | None,
    judge: NativeEvaluator,
    cancels_luck: bool,
    stages: int,
    threads: int,
) -> NDArray[np.float64]:
    """Each game's seven results after at most this many stages, less its luck if that is asked for.

    All the games must be in progress, at `start`.
    """

    def chances(rows: Rows) -> _Floats:
        stages = np.repeat(rows, len(_DICE)), np.tile(_DICE, (len(rows), 1))
        return judged_children_of(judge, *stages, False, threads)[1].reshape(len(rows), len(_DICE), RESULTS)

    results, first_number = np.zeros((len(games.rows), RESULTS)), games.numbers[0]
    is_lot = opens_with_lot(start)
    while stages and len(games.rows):
        if cancels_luck:
            rolling = games.rolls[:, 0] > 0
            rolled, mean = rolled_and_mean(
                chances(games.rows[rolling]), games.rolls[rolling], np.full(rolling.sum(), is_lot)
            )
            results[games.numbers[rolling] - first_number] -= rolled - mean
        _, numbers, ends = games.step(games.choose(player, player))
        results[numbers - first_number] += results_of(judge, ends, False, 1)
        stages, is_lot = stages - 1, False
    results[games.numbers - first_number] += results_of(judge, games.rows, False, threads)
    return results
