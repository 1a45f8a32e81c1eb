"""Files of weights: a user's own, the stored version 1, and wrong ones."""

import json
import pickle
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest

from bots.samples import POINTS, played, rows_of
from nardy_core import Position, bots
from nardy_core.bots.internal import shipped_path
from nardy_core.bots.networks.layers import Layer
from nardy_core.bots.networks.sights import levels_of
from nardy_core.bots.networks.weights_file import read_weights, write_weights
from nardy_core.position import Variant
from places import GOLDEN

from .samples import as_arrays, mixed_rows, random_weights
from .statement import float_chances

WEIGHTS = random_weights(20, 10, scout=6)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "weights.npz"


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
@pytest.mark.parametrize("dtype", ["<f4", ">f4", "<f8"])
def test_a_users_file_gives_its_network(path, save, dtype):
    arrays = {name: np.asarray(array, dtype) for name, array in as_arrays(WEIGHTS).items()}
    save(path, **arrays | {"nardy_network": 1, "about": "anything else is ignored"})
    assert np.array_equal(bots.Network.load(str(path))(mixed_rows()), bots.Network(WEIGHTS)(mixed_rows()))


@pytest.mark.parametrize("rules", ["short", "classic"])
def test_a_long_trained_network_keeps_its_values_in_a_file(path, rules):
    """Such a one feels rounding far more than a random one. It is first nudged off the numbers that a file holds."""
    rng, rows = np.random.default_rng(1), played(rules)
    shipped = read_weights(shipped_path(Variant.of(Position.start(rules))))
    judge = tuple(
        Layer(*((array + rng.uniform(-0.002, 0.002, array.shape)).astype(np.float32) for array in layer))
        for layer in shipped.judge
    )
    write_weights(path, shipped._replace(judge=judge), {})
    slots = levels_of(rows)
    before, after = (float_chances(layers, rows, slots) @ POINTS for layers in (judge, read_weights(path).judge))
    assert np.mean((after - before) ** 2) ** 0.5 < 0.002


def test_writing_rounds_once_and_only_a_little(path):
    write_weights(path, WEIGHTS, {})
    once = bots.Network.load(path)(mixed_rows())
    assert 0 < np.abs(once - bots.Network(WEIGHTS)(mixed_rows())).mean() < 0.005
    write_weights(path, read_weights(path), {})
    assert np.array_equal(bots.Network.load(path)(mixed_rows()), once)


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_still_gives_its_chances(version):
    """In every game, and so without the note of the one that it was trained for."""
    stored = json.loads((GOLDEN / f"network-v{version}.json").read_text())
    chances = bots.chances(rows_of(*stored), bots.Network(read_weights(GOLDEN / f"network-v{version}.npz")))
    np.testing.assert_allclose(chances, list(stored.values()), atol=1e-3)


def test_a_network_can_be_sent_to_another_process():
    network = bots.Network(WEIGHTS)
    assert np.array_equal(pickle.loads(pickle.dumps(network))(mixed_rows()), network(mixed_rows()))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"nardy_network": None}, "lacks the integer 'nardy_network'"),
        ({"nardy_network": "1"}, "lacks the integer"),
        ({"nardy_network": [1, 1]}, "lacks the integer"),
        ({"nardy_network": 3}, "version 3, and this release reads up to 2"),
        ({"bias1": None}, "'bias1' is missing"),
        ({"weight1": None}, "'weight1' is missing"),
        ({"weight2": None, "bias2": None}, r"'weight1' must have shape \(7, 20\), not \(10, 20\)"),
        (dict.fromkeys(["weight1", "bias1", "weight2", "bias2"]), "from 2 to 5 layers, from 'weight0' on, not 1"),
        ({"weight0": np.zeros((1125, 20))}, r"'weight0' must have shape \(units, 1125\), not \(1125, 20\)"),
        ({"weight0": np.zeros((1025, 1125))}, "from 1 to 1024 units, not 1025"),
        ({"weight0": np.zeros((0, 1125))}, "from 1 to 1024 units, not 0"),
        ({"weight1": np.zeros((0, 20))}, "from 1 to 256 units, not 0"),
        ({"bias0": np.zeros(21)}, r"'bias0' must have shape \(20,\)"),
        ({"bias0": 1.0}, r"'bias0' must have shape \(20,\), not \(\)"),
        ({"bias0": np.zeros(20, int)}, "'bias0' must hold floats, not 'int64'"),
        ({"bias2": np.full(7, np.nan)}, "'bias2' must hold finite numbers"),
        ({"bias2": np.full(7, 1e300)}, "'bias2' must hold finite numbers"),
        ({"weight0": np.full((20, 1125), 999.0), "weight1": np.full((10, 20), 999.0)}, "too large for the engine"),
        ({"scout_bias1": None}, "'scout_bias1' is missing"),
        ({"scout_weight1": np.zeros((2, 6))}, r"'scout_weight1' must have shape \(1, 6\)"),
    ],
)
def test_a_wrong_file_is_named_with_its_fault(path, changes, message):
    np.savez(path, **{name: array for name, array in (as_arrays(WEIGHTS) | changes).items() if array is not None})
    with pytest.raises(bots.WeightsError, match=f"^{re.escape(str(path))}.*{message}"):
        bots.Network.load(path)


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_no_file_runs_code(path):
    sprung = path.with_name("sprung")
    np.savez(path, **as_arrays(WEIGHTS) | {"bias0": np.array([Trap(sprung)])})
    for content in (path.read_bytes(), pickle.dumps(Trap(sprung))):
        path.write_bytes(content)
        with pytest.raises(bots.WeightsError, match=r"is not an \.npz file of numbers"):
            bots.Network.load(path)
    assert not sprung.exists()


def test_a_file_that_unpacks_to_far_more_than_it_holds(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("weight0.npy", bytes(257 << 20))
    with pytest.raises(bots.WeightsError, match="far larger than any network"):
        bots.Network.load(path)


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_damage_is_refused_or_harmless(path, save):
    save(path, **as_arrays(tiny := random_weights(2, scout=1)))
    whole, rng, rows = path.read_bytes(), np.random.default_rng(1), mixed_rows()[:20]
    wanted, refused = bots.Network(tiny)(rows), 0
    # Most of a file is numbers, so its two ends, which hold the headers, get more than their share.
    for at in [*rng.integers(len(whole), size=40), *rng.integers(-600, 400, 120) % len(whole)]:
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1 << rng.integers(8)]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            try:
                values = bots.Network.load(path)(rows)
            except bots.WeightsError:
                refused += 1
            else:
                assert np.array_equal(values, wanted)
    assert refused > 200


def test_a_missing_file_and_a_path_in_the_wrong_place(path):
    with pytest.raises(FileNotFoundError):
        bots.Network.load(path)
    with pytest.raises(TypeError, match=r"Network\.load"):
        bots.Network(path)


def test_the_pytorch_example_of_the_docs(tmp_path, monkeypatch):
    torch = pytest.importorskip("torch")
    monkeypatch.chdir(tmp_path)
    torch.manual_seed(1)
    page = (GOLDEN.parents[1] / "docs" / "weights.md").read_text(encoding="utf-8")
    exec(re.search(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)[1], names := {})
    network, rows = bots.Network.load("mine.npz"), names["rows"][:500]
    own = names["model"](torch.from_numpy(network.inputs(rows)).float()).softmax(1).detach().numpy()
    movers_wins = np.take_along_axis(bots.chances(rows, network), 3 * names["batch"].turns(rows)[:, None] + [0, 1], 1)
    assert np.median(np.abs(movers_wins.sum(1) - own[:, :3].sum(1))) < 0.01
    assert bots.duel(Position.start(), network, "random", games=500, seed=1).win_rate > 0.7
