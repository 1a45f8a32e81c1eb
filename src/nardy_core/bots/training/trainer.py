"""One round of training: play, and then fit the judge and its scout to what came of it."""

from bisect import bisect
from functools import partial
from math import cos, pi

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from nardy_core import batch
from nardy_core.bots._judging import values_of
from nardy_core.bots.evaluating.evaluators import Rows
from nardy_core.bots.networks.layers import RESULTS, SCOUT_SLOTS, SLOTS, Floats, Weights
from nardy_core.bots.networks.network import evaluator_with
from nardy_core.bots.networks.sights import levels_of
from nardy_core.bots.training.learner import Learner
from nardy_core.bots.training.self_play import SelfPlay
from nardy_core.engine.evaluator import NativeEvaluator
from nardy_core.engine.search import looking_ahead
from nardy_core.position import Variant

_BATCH = 2048
# Batches come from the latest eighth of a run's positions, within these bounds. Older targets are out of date.
_FEWEST_REMEMBERED, _MOST_REMEMBERED, _REMEMBERED_SHARE = 1 << 18, 1 << 20, 8
# Judging is half of a run's time, and a target loses little by a shorter list of plays.
_MOST_JUDGED, _SCOUT_MARGIN = 4, 0.06
_LAST_SHARE_OF_RATE = 0.01
# Below this learning rate, the luck in one roll's target is what holds learning back. Targets then come from all 21
# rolls. Those cost much more, so fewer stages are played, and each is used several times.
_RATE_FOR_ALL_ROLLS = 1e-3
_STAGES, _STAGES_OF_ALL_ROLLS = 64, 16
_USES_OF_ALL_ROLLS = 8
_CARRY_OF_ALL_ROLLS = 0.4
_GAP_ROWS = 2048
# The shares of a run at which idle units start anew, and after which they would have no time to learn.
_REVIVALS = (0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
_TOO_LATE = 0.6
_REVIVAL_ROWS = 1 << 15
_LEAST_LOG_ODDS = -30  # Smaller odds would sink into subnormal numbers, which are slow.
_BATCHES_PER_SCOUT_BATCH = 2
_SCOUT_STAGES = 128
_SCOUT_LEVEL_WEIGHT = 0.002
# The scout learns to prefer plays as the judge does, with one that is this many points worse e times less likely.
_SCOUT_TEMPERATURE = 0.04


class Trainer:
    def __init__(self, variant: Variant, weights: Weights, rng: np.random.Generator, threads: int) -> None:
        self._rng, self._threads = rng, threads
        self._self_play = SelfPlay(variant, rng, threads)
        usual = levels_of(self._self_play.play(_player(weights), _STAGES, 0, False).rows)
        # numpy's idle threads would spin on the cores that the games need.
        self._one_blas_thread = partial(ThreadpoolController().limit, limits=1, user_api="blas")
        with self._one_blas_thread():
            self._judge = Learner(weights.judge, usual, threads).revive(usual, rng)
        self._scout = Learner(weights.scout, usual[:, SCOUT_SLOTS], threads)
        self._levels = np.zeros((_MOST_REMEMBERED, SLOTS), np.uint8)
        self._targets = np.zeros((_MOST_REMEMBERED, RESULTS), np.float32)
        self._seen, self._latest_rows = 0, batch.pack([variant.start])
        self._revivals = 0

    @property
    def games(self) -> int:
        return self._self_play.games

    def weights(self) -> Weights:
        return Weights(self._judge.layers(), self._scout.layers())

    def train(self, first_rate: float, progress: float) -> None:
        """The learning rate falls from `first_rate`, as `progress` goes from 0 to 1."""
        with self._one_blas_thread():
            self._train(first_rate, progress)

    def _train(self, first_rate: float, progress: float) -> None:
        rate = first_rate * (_LAST_SHARE_OF_RATE + (1 - _LAST_SHARE_OF_RATE) * (1 + cos(pi * progress)) / 2)
        player, all_rolls = _player(self.weights()), rate < _RATE_FOR_ALL_ROLLS
        # The better the network, the less it needs the later stages, which bring their luck with them.
        carry = _CARRY_OF_ALL_ROLLS if all_rolls else 0.7 - 0.4 * min(2 * progress, 1)
        rows, targets = self._self_play.play(player, _STAGES_OF_ALL_ROLLS if all_rolls else _STAGES, carry, all_rolls)
        self._latest_rows = rows
        places = (self._seen + np.arange(len(rows))) % _MOST_REMEMBERED
        self._levels[places], self._targets[places] = levels_of(rows), targets
        self._seen += len(rows)
        due = bisect(_REVIVALS, progress)
        if self._seen >= _FEWEST_REMEMBERED and due > self._revivals and progress < _TOO_LATE:
            self._judge = self._judge.revive(self._levels[self._remembered(_REVIVAL_ROWS)], self._rng)
            self._revivals = due
        for nth in range(len(rows) // _BATCH * (_USES_OF_ALL_ROLLS if all_rolls else 1)):
            self._fit_judge(self._remembered(_BATCH), rate)
            if nth % _BATCHES_PER_SCOUT_BATCH == 0:
                self._fit_scout(player, rows[self._rng.integers(len(rows), size=_SCOUT_STAGES)], rate)

    def gap(self) -> float:
        """How far the values of recent positions are from those of a search one stage deep, as a root mean square."""
        rows, player = self._rng.choice(self._latest_rows, _GAP_ROWS), _player(self.weights())
        searched, own = (
            values_of(judge, rows, np.float32, self._threads) for judge in (looking_ahead(player, player, 1), player)
        )
        return float(np.mean((searched - own) ** 2) ** 0.5)

    def _remembered(self, count: int) -> NDArray[np.int64]:
        """The places of some positions, at random."""
        window = min(max(self._seen // _REMEMBERED_SHARE, _FEWEST_REMEMBERED), _MOST_REMEMBERED, self._seen)
        return (self._seen - 1 - self._rng.integers(window, size=count)) % _MOST_REMEMBERED

    def _fit_judge(self, samples: NDArray[np.int64], rate: float) -> None:
        """One step on the cross-entropy between the judge's chances and the targets of these remembered positions."""
        logits = self._judge.forward(self._levels.take(samples, 0)).T.copy()
        odds = np.exp(np.maximum(logits - logits.max(0), _LEAST_LOG_ODDS))
        self._judge.learn(((odds / odds.sum(0)).T - self._targets.take(samples, 0)) / len(samples), rate)

    def _fit_scout(self, judge: NativeEvaluator, rows: Rows, rate: float) -> None:
        """One step towards preferring the plays of a random roll in each row as the judge does."""
        children, offsets = batch.successors(rows, self._rng.integers(1, 7, (len(rows), 2)))
        for_white = 1 - 2 * batch.turns(children).astype(np.float32)
        for_player = np.repeat(1 - 2 * batch.turns(rows).astype(np.float32), np.diff(offsets))
        guesses = self._scout.forward(levels_of(children)[:, SCOUT_SLOTS])[:, 0] * for_white
        values = values_of(judge, children, np.float32, self._threads)
        errors = for_player * (_preferences(for_player * guesses, offsets) - _preferences(for_player * values, offsets))
        # The ranking leaves the level free, and that matters where some plays keep the turn and some do not.
        errors += _SCOUT_LEVEL_WEIGHT * (guesses - values)
        self._scout.learn(np.divide(errors * for_white, len(rows), dtype=np.float32)[:, None], rate)


def _player(weights: Weights) -> NativeEvaluator:
    return evaluator_with(weights, _MOST_JUDGED, _SCOUT_MARGIN)


def _preferences(values: Floats, offsets: NDArray[np.int64]) -> Floats:
    """A softmax over the plays of each roll."""
    starts, counts = offsets[:-1], np.diff(offsets)
    gaps = values - np.repeat(np.maximum.reduceat(values, starts), counts)
    odds: Floats = np.exp(np.maximum(gaps / _SCOUT_TEMPERATURE, _LEAST_LOG_ODDS))
    odds /= np.repeat(np.add.reduceat(odds, starts), counts)
    return odds
