"""`nardy train --gpu`. Where there is no card, numpy stands in for CuPy."""

import sys
from importlib.util import find_spec
from types import SimpleNamespace

import numpy as np
import pytest

from bots.networks.samples import as_arrays
from bots.samples import nardy, played
from nardy_core import Position
from nardy_core.bots.networks.history import history_in
from nardy_core.bots.networks.layers import SCOUT_SLOTS, SLOTS, Weights
from nardy_core.bots.networks.sights import levels_of
from nardy_core.bots.training import trainer
from nardy_core.bots.training.devices import Card, Processor
from nardy_core.bots.training.learner import Learner, random_layers
from nardy_core.position import Variant

ADAM = {"mean_memory": 0.9, "square_memory": 0.99, "damping": 1e-7, "rate": 0.01}
BRIEFLY = ["train", "--gpu", "--layers", "64", "--minutes", "0.00001", "--out"]


@pytest.fixture
def card(monkeypatch):
    if not find_spec("cupy"):
        monkeypatch.setitem(sys.modules, "cupy", SimpleNamespace(zeros=np.zeros, asarray=np.array, asnumpy=np.array))
    monkeypatch.setattr(trainer, "_ON_CARD", trainer._ON_CARD._replace(games=64, batch=512, memory=1 << 13))
    return Card()


def test_adam_takes_the_steps_that_it_takes_on_the_processor(card):
    gradients = np.random.default_rng(1).normal(size=(5, 8, 16)).astype(np.float32)

    def steps(device):
        moments = device.put(np.zeros((2, 8, 16), np.float32))
        return [device.fetched(device.adam_steps(device.put(one.copy()), moments, ADAM)) for one in gradients]

    np.testing.assert_allclose(steps(card), steps(Processor(1)), atol=1e-6)


def test_a_network_learns_as_it_does_on_the_processor(card):
    levels, rng = levels_of(played("short")), np.random.default_rng(1)
    layers = random_layers(SLOTS, [64, 16, 7], rng)
    wanted = (levels[:, :7] / 4).astype(np.float32)

    def losses(device):
        learner = Learner(layers, levels, device)
        for _ in range(60):
            errors = learner.forward(device.put(levels)) - device.put(wanted)
            yield np.square(device.fetched(errors)).mean()
            learner.learn(errors / len(levels), 0.003)

    on_card = list(losses(card))
    np.testing.assert_allclose(on_card, list(losses(Processor(1))), rtol=0.1)
    assert on_card[-1] < on_card[0] / 2


def test_a_seed_repeats_a_run_though_games_and_learning_go_on_together(card):
    def trained(threads):
        rng = np.random.default_rng(1)
        weights = Weights(random_layers(SLOTS, [64, 16, 7], rng), random_layers(len(SCOUT_SLOTS), [64, 1], rng))
        run = trainer.Trainer(Variant.of(Position.start("short")), weights, rng, threads, card)
        for progress in (0, 0.3, 0.6, 0.9):
            run.train(2e-3, progress)
        return as_arrays(run.weights())

    np.testing.assert_equal(trained(1), trained(2))


@pytest.mark.usefixtures("card")
def test_the_command_writes_a_file(tmp_path):
    nardy(*BRIEFLY, str(tmp_path / "out.npz"))
    assert history_in(tmp_path / "out.npz").is_run_over


def test_without_cupy_it_says_so_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "cupy", None)
    assert "--gpu needs a graphics card, and the CuPy package" in nardy(*BRIEFLY, str(tmp_path / "out.npz"), status=2)
    assert list(tmp_path.iterdir()) == []
