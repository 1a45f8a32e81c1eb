"""One round of training: play, and then fit the judge and its scout to what came of it."""

from bisect import bisect
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import cos, pi
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from nardy_core import batch
from nardy_core.bots._judging import values_of
from nardy_core.bots.evaluating.evaluators import Rows
from nardy_core.bots.networks.layers import SCOUT_SLOTS, Floats, Weights
from nardy_core.bots.networks.network import evaluator_with
from nardy_core.bots.networks.sights import levels_of
from nardy_core.bots.training.devices import Card, Processor
from nardy_core.bots.training.learner import Learner
from nardy_core.bots.training.memory import Memory
from nardy_core.bots.training.self_play import Lessons, SelfPlay
from nardy_core.engine.evaluator import NativeEvaluator
from nardy_core.engine.search import looking_ahead
from nardy_core.position import Variant

# Judging is half of a run's time, and a target loses little by a shorter list of plays.
_MOST_JUDGED, _SCOUT_MARGIN = 4, 0.06
_LAST_SHARE_OF_RATE = 0.01
# Below some learning rate, the luck in one roll's target is what holds learning back. Targets then come from all 21
# rolls. Those cost much more, so fewer stages are played, and each is used several times.
_STAGES, _STAGES_OF_ALL_ROLLS = 64, 16
_CARRY_OF_ALL_ROLLS = 0.4
_GAP_ROWS = 2048
# The shares of a run at which idle units start anew, and after which they would have no time to learn.
_REVIVALS = (0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
_TOO_LATE = 0.6
_USUAL_ROWS = 1 << 15
_LEAST_LOG_ODDS = -30  # Smaller odds would sink into subnormal numbers, which are slow.
_SCOUT_STAGES = 128
_SCOUT_LEVEL_WEIGHT = 0.002
# The scout learns to prefer plays as the judge does, with one that is this many points worse e times less likely.
_SCOUT_TEMPERATURE = 0.04


class _Sizes(NamedTuple):
    games: int
    batch: int
    memory: int
    rate_for_all_rolls: float
    uses_of_all_rolls: int
    batches_per_scout_batch: int


# A card takes a large batch as quickly as a small one, and has time for more of them while the next games are played.
_ON_PROCESSOR = _Sizes(
    games=512, batch=2048, memory=1 << 20, rate_for_all_rolls=1e-3, uses_of_all_rolls=8, batches_per_scout_batch=2
)
_ON_CARD = _Sizes(
    games=4096, batch=16384, memory=1 << 23, rate_for_all_rolls=3e-3, uses_of_all_rolls=20, batches_per_scout_batch=4
)


class Trainer:
    def __init__(
        self, variant: Variant, weights: Weights, rng: np.random.Generator, threads: int, card: Card | None = None
    ) -> None:
        self._rng, self._threads, self._has_card = rng, threads, card is not None
        self._device, self._sizes = card or Processor(threads), _ON_CARD if card else _ON_PROCESSOR
        # Games that are played beside the learning need a generator of their own, or no seed could repeat a run.
        self._self_play = SelfPlay(variant, self._sizes.games, rng.spawn(1)[0] if card else rng, threads)
        played = self._self_play.play(_player(weights), _STAGES, 0, False).rows
        usual = levels_of(played[:: len(played) // _USUAL_ROWS or 1])
        # numpy's idle threads would spin on the cores that the games need.
        self._one_blas_thread = partial(ThreadpoolController().limit, limits=1, user_api="blas")
        with self._one_blas_thread():
            self._judge = Learner(weights.judge, usual, self._device).revive(usual, rng)
        self._scout = Learner(weights.scout, usual[:, SCOUT_SLOTS], Processor(threads))
        self._memory, self._latest_rows = Memory(self._sizes.memory, self._device), batch.pack([variant.start])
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
        player, all_rolls = _player(self.weights()), rate < self._sizes.rate_for_all_rolls
        # The better the network, the less it needs the later stages, which bring their luck with them.
        carry = _CARRY_OF_ALL_ROLLS if all_rolls else 0.7 - 0.4 * min(2 * progress, 1)
        play = partial(self._self_play.play, player, _STAGES_OF_ALL_ROLLS if all_rolls else _STAGES, carry, all_rolls)
        learn = partial(self._learn, player, self._sizes.uses_of_all_rolls if all_rolls else 1, rate, progress)
        if self._has_card and self._memory:
            with ThreadPoolExecutor(1) as beside:
                playing = beside.submit(play)
                learn()
            self._remember(playing.result())
        else:
            self._remember(play())
            learn()

    def _remember(self, lessons: Lessons) -> None:
        self._memory.add(lessons)
        self._latest_rows = lessons.rows

    def _learn(self, player: NativeEvaluator, uses: int, rate: float, progress: float) -> None:
        rows, due = self._latest_rows, bisect(_REVIVALS, progress)
        if self._memory.is_varied and due > self._revivals and progress < _TOO_LATE:
            levels, _ = self._memory.sample(_USUAL_ROWS, self._rng)
            self._judge, self._revivals = self._judge.revive(self._device.fetched(levels), self._rng), due
        for nth in range(len(rows) // self._sizes.batch * uses):
            self._fit_judge(*self._memory.sample(self._sizes.batch, self._rng), rate)
            if nth % self._sizes.batches_per_scout_batch == 0:
                self._fit_scout(player, rows[self._rng.integers(len(rows), size=_SCOUT_STAGES)], rate)

    def gap(self) -> float:
        """How far the values of recent positions are from those of a search one stage deep, as a root mean square."""
        rows, player = self._rng.choice(self._latest_rows, _GAP_ROWS), _player(self.weights())
        searched, own = (
            values_of(judge, rows, np.float32, self._threads) for judge in (looking_ahead(player, player, 1), player)
        )
        return float(np.mean((searched - own) ** 2) ** 0.5)

    def _fit_judge(self, levels: NDArray[np.uint8], targets: Floats, rate: float) -> None:
        """One step on the cross-entropy between the judge's chances and these targets."""
        logits = self._judge.forward(levels).T.copy()
        odds = np.exp(np.maximum(logits - logits.max(0), _LEAST_LOG_ODDS))
        self._judge.learn(((odds / odds.sum(0)).T - targets) / len(targets), rate)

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
