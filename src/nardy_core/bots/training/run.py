"""A run of training: it lasts a set time, saves as it goes, and picks up where an unfinished one stopped."""

import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

import numpy as np

from nardy_core._atomic import whole_file
from nardy_core.bots.contests.duel import duel
from nardy_core.bots.networks.history import History, Point
from nardy_core.bots.networks.layers import RESULTS, SCOUT_SLOTS, SLOTS, Weights, WeightsError
from nardy_core.bots.networks.network import Network
from nardy_core.bots.networks.weights_file import write_weights
from nardy_core.bots.training.devices import Card
from nardy_core.bots.training.learner import random_layers
from nardy_core.bots.training.plan import Plan
from nardy_core.bots.training.trainer import Trainer

_SCOUT_WIDTH = 64
_DUEL_GAMES = 1000
_CHECKPOINTS = 20
_SECONDS_BETWEEN_CHECKPOINTS = (3, 60)


class Run:
    """Training that goes into the file `out`, which nothing else may write to meanwhile."""

    def __init__(self, out: Path, plan: Plan, *, seed: int | None = None, threads: int = 1, gpu: bool = False) -> None:
        self._out, self._threads, self._users_arrays, self.history = out, threads, plan.users_arrays, plan.history
        # A resumed run must not play its first games again.
        rng = np.random.default_rng(None if seed is None else [seed, self.history.games])
        weights = Weights(
            plan.weights.judge or random_layers(SLOTS, [*plan.widths, RESULTS], rng),
            plan.weights.scout or random_layers(len(SCOUT_SLOTS), [_SCOUT_WIDTH, 1], rng),
        )
        self._trainer = Trainer(self.history.variant, weights, rng, threads, Card() if gpu else None)
        self._games_before = self.history.games
        try:
            Network(self._trainer.weights())
        except WeightsError as error:  # The added inputs leave weights a little less room.
            raise WeightsError(f"{out}: {error}") from None
        self.starting_copy = _copied(out) if plan.replaces_weights else None

    def train(self, on_progress: Callable[[History], object]) -> None:
        """Goes on until the run has had its time. Ctrl-C saves first."""
        self._save()  # A file that cannot be written shows now, and not after the work.
        try:
            self._train(on_progress)
        except KeyboardInterrupt:
            self._save()
            raise

    def _train(self, on_progress: Callable[[History], object]) -> None:
        history, seconds = self.history, self.history.run_length
        period = np.clip(seconds / _CHECKPOINTS, *_SECONDS_BETWEEN_CHECKPOINTS)
        saved = clock = time.monotonic()
        while not history.is_run_over:
            self._trainer.train(history.run_rate, min(history.run_seconds / seconds, 1))
            spent, clock = time.monotonic() - clock, time.monotonic()
            history.seconds += spent
            history.run_seconds += spent
            history.games = self._games_before + self._trainer.games
            is_over = history.run_seconds >= seconds
            if is_over or clock - saved >= period:
                history.curve.append(self._measure())
                history.is_run_over = is_over
                self._save()
                saved = clock
            on_progress(history)

    def _measure(self) -> Point:
        network, history = Network(self._trainer.weights()), self.history
        result = duel(history.variant.start, network, "heuristic", games=_DUEL_GAMES, seed=1, threads=self._threads)
        gap = self._trainer.gap()
        return Point(round(history.seconds / 60, 3), history.games, result.points.mean, round(gap, 5))

    def _save(self) -> None:
        write_weights(self._out, self._trainer.weights(), {**self._users_arrays, **self.history.arrays()})


def _copied(path: Path) -> Path:
    """Beside it, under a name that is free. A run may end weaker than it began."""
    names = (path.with_name(f"{path.stem}.before{f'-{nth}' * (nth > 1)}{path.suffix}") for nth in count(1))
    content = path.read_bytes()
    copy = next(name for name in names if not name.exists() or name.read_bytes() == content)
    with whole_file(copy) as file:
        file.write(content)
    return copy
