"""A run of training: it lasts a set time, saves as it goes, and picks up where an unfinished one stopped."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from nardy_core import NardyError
from nardy_core.bots._duel import duel
from nardy_core.bots._layers import RESULTS, SCOUT_SLOTS, SLOTS, Weights
from nardy_core.bots._network import Network
from nardy_core.bots._weights_file import read_arrays, read_weights, write_weights
from nardy_core.bots.training.history import History, Point, history_in
from nardy_core.bots.training.learner import random_layers
from nardy_core.bots.training.trainer import Trainer
from nardy_core.position import Variant

NEW_RATE = 2e-3
# A high rate first undoes much of what trained weights know.
TRAINED_RATE = 2e-4
WIDTHS = (256, 32, 32)
_SCOUT_WIDTH = 64
_DUEL_GAMES = 1000
_CHECKPOINTS = 20
_SECONDS_BETWEEN_CHECKPOINTS = (3, 30)


class Run:
    """Training that goes into the file `out`.

    If that exists, its weights are the start. Otherwise those of the file `source` are, or new ones of these `widths`.
    """

    def __init__(
        self,
        out: Path,
        variant: Variant,
        *,
        source: Path | None = None,
        widths: Sequence[int] = WIDTHS,
        rate: float | None = None,
        seed: int | None = None,
        threads: int = 1,
    ) -> None:
        self._out, self._threads = out, threads
        self._users_arrays = read_arrays(out) if out.exists() else {}
        self.history = history_in(out) or History(variant)
        if self.history.variant != variant:
            raise NardyError(f"{out} was trained on {_named(self.history.variant)}, not on {_named(variant)}")
        # A resumed run must not play its first games again.
        rng = np.random.default_rng(None if seed is None else [seed, self.history.games])
        source = out if out.exists() else source
        if source:
            Network.load(source)  # Weights that the engine cannot run are refused before anything is saved.
        judge, scout = read_weights(source) if source else ((), ())
        weights = Weights(
            judge or random_layers(SLOTS, [*widths, RESULTS], rng),
            scout or random_layers(SCOUT_SLOTS, [_SCOUT_WIDTH, 1], rng),
        )
        self._trainer, self._games_before = Trainer(variant, weights, rng, threads), self.history.games
        if self.history.is_run_over:
            self.history.run_seconds, self.history.run_rate = 0, TRAINED_RATE if source else NEW_RATE
        self.history.run_rate = rate or self.history.run_rate

    def train(self, seconds: float, on_progress: Callable[[History], object]) -> None:
        """Goes on until the run has lasted this long. Ctrl-C saves first."""
        history, period = self.history, np.clip(seconds / _CHECKPOINTS, *_SECONDS_BETWEEN_CHECKPOINTS)
        history.is_run_over = False
        self._save()  # A file that cannot be written shows now, and not after the work.
        saved = clock = time.monotonic()
        try:
            while not history.is_run_over:
                self._trainer.train(history.run_rate, min(history.run_seconds / seconds, 1))
                spent, clock = time.monotonic() - clock, time.monotonic()
                history.seconds += spent
                history.run_seconds += spent
                history.games = self._games_before + self._trainer.games
                history.is_run_over = history.run_seconds >= seconds
                if history.is_run_over or clock - saved >= period:
                    history.curve.append(self._measure())
                    self._save()
                    saved = clock
                on_progress(history)
        except KeyboardInterrupt:
            self._save()
            raise

    def _measure(self) -> Point:
        network, history = Network(self._trainer.weights()), self.history
        result = duel(history.variant.start, network, "heuristic", games=_DUEL_GAMES, seed=1, threads=self._threads)
        gap = self._trainer.gap(network)
        return Point(round(history.seconds / 60, 3), history.games, result.points.mean, round(gap, 5))

    def _save(self) -> None:
        write_weights(self._out, self._trainer.weights(), {**self._users_arrays, **self.history.arrays()})


def _named(variant: Variant) -> str:
    return f"{variant.rules} with the {variant.ending} ending"
