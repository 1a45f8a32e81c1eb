"""`nardy train`, and the gradient descent under it."""

import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from bots.networks import statement
from bots.networks.samples import as_arrays, mixed_rows, random_weights
from bots.samples import nardy, played
from engine.fresh_process import on_linux
from nardy_core import Position, batch, bots
from nardy_core.bots.internal import shipped_path
from nardy_core.bots.networks.families import family_bit
from nardy_core.bots.networks.history import history_in
from nardy_core.bots.networks.layers import SCOUT_SLOTS, SLOTS, Layer, Weights
from nardy_core.bots.networks.sights import families_in, levels_of
from nardy_core.bots.networks.weights_file import read_arrays
from nardy_core.bots.training.devices import Processor
from nardy_core.bots.training.learner import Learner, random_layers
from nardy_core.bots.training.plan import Options, plan_for
from nardy_core.bots.training.run import Run
from nardy_core.bots.training.starts import starting_rows
from nardy_core.bots.training.trainer import Trainer
from nardy_core.position import Variant
from places import GOLDEN

OUT = Path("out.npz")
OLD_WEIGHTS = GOLDEN / "network-v1.npz"
# So short that a run is one round, however fast the machine is.
BRIEFLY = ["--out", str(OUT), "--minutes", "0.00001", "--threads", "1"]


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_step_goes_against_the_gradient():
    """Adam's first step has the sign of the gradient, which finite differences give here."""
    layers, slots, rng = (
        random_weights(64, 9, 8, version=2).judge,
        levels_of(mixed_rows()[::40]),
        np.random.default_rng(1),
    )
    pulls, learner = rng.normal(size=(len(slots), 7)).astype(np.float32), Learner(layers, slots, Processor(1))
    np.testing.assert_allclose(learner.forward(slots), statement.float_outputs(layers, slots), atol=1e-4)
    learner.learn(pulls, 0.1)

    def slope(nth, part, place):
        moved = [Layer(weights.astype(float), biases.astype(float)) for weights, biases in layers]
        moved[nth][part][place] += 1e-6
        return np.sum(pulls * (statement.float_outputs(moved, slots) - statement.float_outputs(layers, slots))) / 1e-6

    agreed = []
    for nth, (before, after) in enumerate(zip(layers, learner.layers(), strict=True)):
        for part in (0, 1):
            for place in zip(*(rng.integers(length, size=12) for length in before[part].shape), strict=True):
                if abs(found := slope(nth, part, place)) > 0.01:
                    agreed.append(found * (after[part][place] - before[part][place]) < 0)
    assert len(agreed) > 40
    assert all(agreed)


def trained(rules, rounds, threads, rate=2e-3):
    rng = np.random.default_rng(1)
    weights = Weights(random_layers(SLOTS, [128, 16, 7], rng), random_layers(len(SCOUT_SLOTS), [64, 1], rng))
    trainer = Trainer(Variant.of(Position.start(rules)), weights, rng, threads)
    for nth in range(rounds):
        trainer.train(rate, nth / rounds)
    return trainer.weights()


def test_self_play_alone_soon_beats_the_heuristic():
    network = bots.Network(trained("short", 44, 1, rate=1e-2))
    assert bots.duel(Position.start("short"), network, "heuristic", games=1000, seed=1).interval[0] > 0.5


def test_numpy_gets_one_thread_while_a_network_learns(monkeypatch):
    def counts():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    seen = []
    monkeypatch.setattr(Learner, "learn", lambda *arguments: seen.append(counts()))
    with threadpool_limits(2, "blas"):
        before = counts()
        trained("short", 1, 1)
        assert (max(map(max, filter(None, seen)), default=1), len(seen) > 0, counts()) == (1, True, before)


@pytest.mark.parametrize("rules", ["short", "classic", "classic+koks", "hypergammon"])
def test_games_begin_under_the_rules_that_the_network_serves_and_in_rare_positions(rules):
    variant = Variant.of(Position.start(rules))
    rows = starting_rows(variant, np.random.default_rng(1))
    starts = batch.unpack(rows)
    assert families_in(rows) == family_bit(variant)
    assert (len({start.rules for start in starts}) > 1) == (rules in ("short", "classic"))
    assert ((batch.primes(rows) >= 6).any(), batch.outcomes(rows).finished.any()) == (rules == "short", False)
    assert 0.5 < starts.count(variant.start) / len(starts) < 0.9


def test_threads_change_nothing():
    one, two = (as_arrays(trained("giul", 2, threads)) for threads in (1, 2))
    np.testing.assert_equal(one, two)


@pytest.mark.parametrize(("rules", "ending"), [("crazy", "draw"), ("backgammon", "giveaway")])
def test_a_file_serves_as_a_bot_and_goes_on_with_its_own_game(rules, ending):
    printed = nardy("train", *BRIEFLY, "--rules", rules, "--ending", ending, "--layers", "30,8", "--seed", "1")
    assert "points a game against the heuristic" in printed
    assert [read_arrays(OUT)[f"weight{nth}"].shape for nth in range(3)] == [(64, 1500), (8, 64), (7, 8)]
    assert "games:    10 " in nardy("duel", str(OUT), "random", "--games", "10", "--rules", rules, "--ending", ending)
    first = history_in(OUT)
    nardy("train", *BRIEFLY)
    second = history_in(OUT)
    assert second.variant == first.variant == Variant.of(Position.start(rules, ending))
    assert second.curve[:-1] == first.curve
    assert second.seconds > first.seconds
    assert second.run_rate < first.run_rate


def test_it_starts_from_the_shipped_weights():
    nardy("train", *BRIEFLY, "--rules", "tbilisi", "--from", "network")
    assert bots.duel(Position.start("tbilisi"), bots.Network.load(OUT), "heuristic", games=400, seed=1).win_rate > 0.55


def test_it_goes_on_from_a_users_file_and_keeps_what_else_is_there():
    np.savez(OUT, **as_arrays(random_weights(20, 10)), about="mine")
    nardy("train", *BRIEFLY, "--rules", "classic")
    assert read_arrays(OUT)["about"] == "mine"
    assert "scout_weight0" in read_arrays(OUT)


def test_it_goes_on_from_version_1():
    shutil.copy(OLD_WEIGHTS, OUT)
    assert "short, normal ending" in nardy("train", *BRIEFLY)
    assert len(history_in(OUT).curve) == 2


@on_linux
@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT"])
def test_it_resumes_an_interrupted_run(how):
    arguments = ["train", "--out", str(OUT), "--layers", "64", "--threads", "1", "--minutes"]
    # A background job starts with Ctrl-C ignored.
    code = "import signal; signal.signal(2, signal.default_int_handler); from nardy_core.cli import main; main()"
    with subprocess.Popen([sys.executable, "-c", code, *arguments, "1"], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (OUT.exists() and history_in(OUT).curve):
            time.sleep(0.05)
        assert "another run is writing" in nardy(*arguments, "1", status=2)
        process.send_signal(getattr(signal, how))
    stopped = history_in(OUT)
    assert (stopped.is_run_over, plan_for(OUT, Options()).history.run_length) == (False, 60)
    for option, message in (("--layers=128", "with --layers 64"), ("--from=network", "leave out --from")):
        assert message in nardy("train", *BRIEFLY, option, status=2)
    nardy(*arguments, "0.01")
    finished = history_in(OUT)
    assert (finished.is_run_over, finished.run_rate) == (True, stopped.run_rate)
    assert finished.run_seconds > stopped.run_seconds > 0
    assert (finished.curve[:-1], list(Path().iterdir())) == (stopped.curve, [OUT])


def test_the_game_of_a_new_file_is_that_of_its_source_unless_another_is_named():
    giveaway = str(shipped_path(Variant.of(Position.start("fevga", "giveaway"))))
    own, other = (plan_for(OUT, Options(rules, source=giveaway)).history for rules in (None, "giul"))
    assert (own.variant, other.variant) == (("fevga", "giveaway"), ("giul", "normal"))
    assert own.run_rate < other.run_rate
    np.savez("mine.npz", **as_arrays(random_weights(8)))
    assert "mine.npz does not say which game" in nardy("train", *BRIEFLY, "--from", "mine.npz", status=2)


def test_the_same_command_resumes_a_run_from_other_weights():
    options = Options("short", source=str(OLD_WEIGHTS), widths=[128, 32], seconds=90)
    Run(OUT, plan_for(OUT, options))._save()
    resumed = plan_for(OUT, options._replace(seconds=None))
    assert (resumed.history.run_length, resumed.replaces_weights) == (90, False)


def test_wider_layers_and_more_inputs_start_with_the_values_of_the_source():
    rows = played("short")
    Run(OUT, plan_for(OUT, Options(source=str(OLD_WEIGHTS), widths=[128, 32])))._save()
    assert [read_arrays(OUT)[f"weight{nth}"].shape for nth in range(2)] == [(128, 1500), (32, 128)]
    np.testing.assert_allclose(bots.Network.load(OUT)(rows), bots.Network.load(OLD_WEIGHTS)(rows), atol=0.01)


def test_training_in_place_keeps_each_start_beside_the_result():
    shutil.copy(OLD_WEIGHTS, OUT)
    starts = []
    for _ in range(2):
        starts.append(OUT.read_bytes())
        nardy("train", *BRIEFLY)
    assert [Path(name).read_bytes() for name in ("out.before.npz", "out.before-2.npz")] == starts


def test_it_draws_the_learning_curve():
    pytest.importorskip("matplotlib")
    nardy("train", *BRIEFLY, "--layers", "64", "--plot", "curve.svg")
    assert "Against the heuristic" in Path("curve.svg").read_text(encoding="utf-8")
    assert "ends in .svg" in nardy("train", *BRIEFLY, "--plot", "curve.gif", status=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--layers", "256,x"], "--layers takes up to 4 widths"),
        (["--layers", "64,257"], "the others at most 256"),
        (["--layers", "8,8,8,8,8"], "--layers takes up to 4 widths"),
        (["--layers", ""], "--layers takes up to 4 widths"),
        (["--layers", "64", "--from", "network"], "--layers can only widen"),
        (["--from", "missing.npz"], "missing.npz"),
        (["--minutes", "nan"], "nan is not a number"),
        (["--minutes", "0"], "not in the range"),
        (["--rules", "chess"], "unknown rule set"),
        (["--out", "missing/out.npz"], "missing/out.npz"),
    ],
)
def test_bad_options_write_nothing(arguments, message):
    assert message in nardy("train", *BRIEFLY, *arguments, status=2).replace("\\", "/")
    assert list(Path().iterdir()) == []


def test_it_never_writes_over_a_file_that_is_something_else():
    def refusal(*arguments):
        before = OUT.read_bytes()
        message = nardy("train", *BRIEFLY, *arguments, status=2)
        assert OUT.read_bytes() == before
        return message

    nardy("train", *BRIEFLY, "--layers", "64")
    assert "trained on classic with the normal ending, not on fevga" in refusal("--rules", "fevga")
    assert "--from is for a new file" in refusal("--from", "network")
    assert "--layers is for a new file" in refusal("--layers", "64")
    np.savez(OUT, **{name: array for name, array in read_arrays(OUT).items() if name != "training"})
    assert "does not say which game" in refusal("--ending", "normal")
    np.savez(OUT, **read_arrays(OUT) | {"training": '{"seconds": NaN}'})
    assert "'training' is not as `nardy train` writes it" in refusal()
    np.savez(OUT, results=[1, 2])
    assert "is not a network's file" in refusal()
    OUT.write_text("my thesis")
    assert "is not an .npz file" in refusal()


def test_idle_units_start_anew_and_no_output_changes():
    rng, levels = np.random.default_rng(1), levels_of(played("classic"))
    layers = random_layers(SLOTS, [64, 16, 7], rng)
    layers[0].biases[:20], layers[1].biases[:4] = -100, -100
    before = Learner(layers, levels, Processor(1))
    after = before.revive(levels, rng)
    np.testing.assert_allclose(after.forward(levels), before.forward(levels), atol=1e-5)
    after.learn(np.ones((len(levels), 7), np.float32), 0.01)
    assert np.count_nonzero(after.layers()[2].weights[:4].any(1)) >= 2
    assert np.count_nonzero(after.layers()[1].weights[:20].any(1)) >= 15
