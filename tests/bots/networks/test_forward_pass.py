"""The engine's inputs and arithmetic against a plain statement of them, on every path that this machine has."""

import pickle
import shutil
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import nardy_core
from bots.samples import rows_of
from engine.fresh_process import printed_by, unsanitized
from nardy_core import batch, bots
from nardy_core.bots.networks.layers import Layer, Weights
from nardy_core.bots.networks.quantising import quantised
from nardy_core.engine.cpu import PATHS

from . import statement
from .samples import mixed_rows, random_weights


def all_alike(weights):
    """Weights that all push one way come nearest to the bounds that the scales are chosen by."""
    return Weights(*(tuple(Layer(np.full_like(w, 0.9), np.full_like(b, 3)) for w, b in layers) for layers in weights))


# Between them they take every size of tile, and every number of layers.
NETWORKS = [
    random_weights(5, scout=3),
    random_weights(256, 32, 32, scout=64),
    random_weights(400, 112, scout=192, version=2),
    random_weights(100, 20, 40, 64, scout=128, size=6),
    all_alike(random_weights(64, 16, scout=64, version=2)),
]
ON_A_PATH = """
import pickle
from nardy_core.bots._judging import values_of
from nardy_core.bots.networks.quantising import native
from nardy_core.bots.networks.sights import levels_of
from nardy_core.engine.cpu import PATH
from nardy_core.engine.network.evaluators import Nets

with open(os.environ["EXCHANGE"], "rb") as file:
    rows, networks = pickle.load(file)
chances = [bots.chances(rows, bots.Network(weights)) for weights in networks]
scouted = [values_of(Nets([native(weights.scout)] * 22), rows, np.float64, 1) for weights in networks]
with open(os.environ["EXCHANGE"], "wb") as file:
    pickle.dump((levels_of(rows), chances, scouted), file)
print(PATH)
"""


@cache
def stated_levels():
    return statement.levels(mixed_rows())


@pytest.mark.parametrize("path", PATHS)
def test_a_path_gives_the_stated_bits(path, tmp_path):
    rows, slots, exchange = mixed_rows(), stated_levels(), tmp_path / "exchange"
    exchange.write_bytes(pickle.dumps((rows, NETWORKS)))
    assert printed_by(ON_A_PATH, NARDY_CPU=path, EXCHANGE=str(exchange)) == [path]
    levels, chances, scouted = pickle.loads(exchange.read_bytes())
    np.testing.assert_array_equal(levels, slots)
    has_opinion = batch.boards(rows)[:, :, 6:].any((1, 2)) & batch.boards(rows).any(2).all(1)
    for weights, its_chances, its_values in zip(NETWORKS, chances, scouted, strict=True):
        # One step of one output would move a chance by a thousand times this.
        wanted = statement.integer_chances(quantised(weights.judge), rows, slots)
        np.testing.assert_allclose(its_chances, wanted, rtol=2e-7, atol=1e-15)
        scout = quantised(weights.scout)
        wanted = (
            statement.integer_sums(scout, statement.scouts_slots(slots))[:, 0]
            / 2 ** scout.layers[0].shift
            * (1 - 2 * batch.turns(rows))
        )
        np.testing.assert_array_equal(its_values, np.where(has_opinion, wanted, np.nan))


def test_the_rows_give_every_slot_some_work():
    assert (stated_levels().max(0) > 0).all()


@pytest.mark.parametrize("weights", NETWORKS[:3], ids=["tiny", "usual", "wide"])
def test_the_integers_stay_close_to_the_floats(weights):
    rows = mixed_rows()
    wanted = statement.float_chances(weights.judge, rows, stated_levels())
    assert wanted.std(0).max() > 0.05
    np.testing.assert_allclose(bots.chances(rows, bots.Network(weights)), wanted, atol=0.008)


def test_a_row_is_judged_alike_whatever_comes_before_it():
    rows, network = mixed_rows(), bots.Network(NETWORKS[1])
    values, order = network(rows), np.random.default_rng(1).permutation(len(rows))
    assert np.array_equal(network(rows[order], threads=2), values[order])
    assert [network(rows[at : at + 1])[0] for at in range(50)] == values[:50].tolist()


@pytest.mark.parametrize(("distance", "rolls"), [(1, 11), (2, 12), (6, 17), (8, 6), (12, 3), (16, 1), (13, 0)])
def test_shots_are_counted_as_players_count_them(distance, rolls):
    inputs = bots.Network.inputs(rows_of(f"short 20/{5 + distance} w")).reshape(75, 15)
    assert inputs[63:65].sum() == rolls


COMPILERS = {
    "plain C": (["cc", "-DNARDY_PORTABLE"], []),
    "NEON": (["aarch64-linux-gnu-gcc", "-DNARDY_FOR_NEON", "-static"], ["qemu-aarch64"]),
}


@unsanitized
@pytest.mark.parametrize("kind", COMPILERS)
def test_the_lanes_of_other_machines_give_the_same_bits(kind, tmp_path):
    def printed(compiler, runner):
        if not all(map(shutil.which, [compiler[0], *runner])):
            pytest.skip(f"needs {' and '.join([compiler[0], *runner])}")
        include, source = Path(nardy_core.__file__).parents[1], Path(__file__).with_name("forward_probe.c")
        subprocess.run([*compiler, "-O1", f"-I{include}", source, "-o", tmp_path / "probe"], check=True)
        return subprocess.check_output([*runner, tmp_path / "probe"]).split()

    here = printed(["cc"], [])
    assert len(set(here)) > 100
    assert printed(*COMPILERS[kind]) == here
