"""The luck of a roll, and rollouts that a judge looks on at, to take their luck off or to end them early."""

from collections.abc import Callable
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


def rolled_and_mean(
    after_best_play: Callable[[Rows, _Rolls], _Floats], rows: Rows, rolls: _Rolls, *, is_lot: bool
) -> tuple[_Floats, _Floats]:
    """The numbers that `after_best_play` gives for each row with its roll, and their mean over all rolls.

    The difference is the roll's luck. So that averages 0, however poor the numbers are.
    """
    numbers = after_best_play(np.repeat(rows, len(_DICE)), np.tile(_DICE, (len(rows), 1)))
    by_roll, odds = numbers.reshape(len(rows), len(_DICE), numbers.shape[1]), _LOT_ODDS if is_lot else _ODDS
    rolled = by_roll[np.arange(len(rows)), _ROLL_NUMBERS[rolls[:, 0], rolls[:, 1]]]
    return rolled, np.einsum("grc,r->gc", by_roll, odds / odds.sum())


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

    def chances(rows: Rows, rolls: _Rolls) -> _Floats:
        return judged_children_of(judge, rows, rolls, False, threads)[1]

    results, first_number = np.zeros((len(games.rows), RESULTS)), games.numbers[0]
    is_lot = opens_with_lot(start)
    while stages and len(games.rows):
        if cancels_luck:
            rolling = games.rolls[:, 0] > 0
            rolled, mean = rolled_and_mean(chances, games.rows[rolling], games.rolls[rolling], is_lot=is_lot)
            results[games.numbers[rolling] - first_number] -= rolled - mean
        _, numbers, ends = games.step(games.choose(player, player))
        results[numbers - first_number] += results_of(judge, ends, False, 1)
        stages, is_lot = stages - 1, False
    results[games.numbers - first_number] += results_of(judge, games.rows, False, threads)
    return results
