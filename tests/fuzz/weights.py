"""Files of weights, as a bot loads them and as `nardy train` resumes from them.

A checksum would stop nearly any change, and one unit has 1,125 weights. So an input that is no zip is a plan for a
sound one, with a line for each array, such as `bias0 <f4 2 C 0.5 -1`: its name, dtype, shape, order and values. The
values repeat to fill the shape. A line of any other form is a member's name and bytes.
"""

import io
import json
import pickle
import re
import struct
import zipfile
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from math import prod
from random import Random
from unittest import mock

import numpy as np

import nardy_core as nardy
from fuzz.inputs import attempt, mutate_parts, places, scratch_file, stages
from nardy_core import batch, bots
from nardy_core.bots.networks.history import History, history_in
from nardy_core.bots.networks.sights import levels_of
from nardy_core.bots.networks.weights_file import read_arrays, read_weights, write_weights
from nardy_core.bots.training import trainer
from nardy_core.bots.training.devices import Processor
from nardy_core.bots.training.learner import Learner
from nardy_core.bots.training.plan import Options, plan_for
from nardy_core.bots.training.run import Run
from nardy_core.position import Variant

_MOST_BYTES = 5 * 2**20  # Of a plan's values: enough for a first layer that is one unit too wide.
_LONGEST_MESSAGE = 500
_OF_A_LAYER = re.compile("(scout_)?(weight|bias)[0-9]+")
_LAYERS = [f"{prefix}{kind}{nth}" for prefix in ("", "scout_") for kind in ("weight", "bias") for nth in range(6)]
_NAMES = [*_LAYERS, "nardy_network", "training", "about", "weight_decay", "scout_notes", "file", "allow_pickle", "a/b"]
_DTYPES = [
    "<f2",
    "<f4",
    ">f4",
    "<f8",
    ">f8",
    "g",
    "<c8",
    "<i8",
    "|u1",
    "|b1",
    "|O",
    "<U9",
    "|S9",
    "<U0",
    "|V0",
    "<M8[s]",
]
_SIZES = [0, 1, 2, 7, 8, 63, 64, 65, 256, 257, 825, 1024, 1025, 1125, -1, 2**31, 2**62, 2**64]
_NUMBERS = [
    "0",
    "-0.0",
    "1",
    "-1",
    "2",
    "30",
    "128",
    "999.9",
    "1000",
    "-1000",
    "1000.1",
    "1e-45",
    "1e300",
    "nan",
    "inf",
]
_ODD_VALUES = [None, True, -1, 0, 0.5, 2**64, 1e308, float("nan"), float("inf"), "", "1", "draw", "\ud800", [], {}]
WORDS = [*_NAMES, *_DTYPES, *_NUMBERS, " F ", ",1125", "PK\x01\x02", "+koks", "null"]

HISTORY = {
    "variant": ["short+no-koks", "draw"],
    "seconds": 61.5,
    "games": 900,
    "run_seconds": 30.5,
    "run_rate": 0.002,
    "is_run_over": False,
    "curve": [[0.5, 400, -0.25, 0.1], [1.0, 900, 0.5, 0.05]],
}
SMALL = """nardy_network <i8  C 1
weight0 <f4 2,1125 C 0.5 -0.25 0 0.01
bias0 <f4 2 C 0.5 -1
weight1 <f4 7,2 C 1 -2 0.3
bias1 <f4 7 C 0 1 -1"""
_DEEP = """nardy_network |u1  C 1
weight0 >f8 3,1125 F 0.1 -0.2
bias0 <f2 3 C 1
weight1 <f2 9,3 C 2 -1
bias1 <f8 9 C 0.1
weight2 <f4 1,9 F 1 -0.5
bias2 <f4 1 C 3
weight3 <f4 4,1 C 1
bias3 <f4 4 C 0
weight4 >f4 7,4 C 5 -5 1
bias4 <f4 7 C 0 1000"""
_SCOUT = """
scout_weight0 <f2 1,825 C 0.25 -0.125 0
scout_bias0 <f2 1 C 2
scout_weight1 <f2 1,1 C -1
scout_bias1 <f2 1 C 0"""
_NOTES = f"\nabout <U4  C mine\nREADME no array\ntraining U  C {json.dumps(HISTORY)}"


def seeds():
    plans = [plan.encode() for plan in (SMALL, _DEEP, SMALL + _SCOUT, SMALL + _NOTES, _DEEP + _SCOUT + _NOTES)]
    return [*plans, file_of(plans[0], zipfile.ZIP_DEFLATED), file_of(plans[3], zipfile.ZIP_DEFLATED)]


def file_of(plan, method=zipfile.ZIP_STORED):
    members, room = {}, _MOST_BYTES
    for line in plan.split(b"\n"):
        name, _, content = line.replace(b"\0", b"0").partition(b" ")
        if len(fields := content.decode("latin-1").split(" ", 3)) == 4:
            name, content = name + b".npy", _array_file(*fields, room)
        members[name.decode(errors="replace") or "?"] = content
        room -= len(content)
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return zipped.getvalue()


def _array_file(dtype, shape, order, values, room):
    """The header says what the plan does, whether or not that makes sense."""
    content = values.encode("latin-1")
    dtype = f"<U{len(values)}" if dtype == "U" else dtype
    with suppress(ValueError, TypeError, SyntaxError, Warning), np.errstate(all="ignore"):
        kind, count = np.dtype(dtype), prod(map(int, shape.split(","))) if shape else 1
        if kind.kind in "biufcSU" and 0 <= count * max(kind.itemsize, 1) <= room and kind.itemsize <= room:
            given = np.array([values] if kind.kind in "SU" else [float(word) for word in values.split()] or [0])
            content = np.tile(given.astype(kind), count // len(given) + 1)[:count].astype(kind).tobytes()
    header = f"{{'descr': '{dtype}', 'fortran_order': {order == 'F'}, 'shape': ({shape}{',' * bool(shape)})}}\n"
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode("latin-1") + content


def mutate(data, rng):
    if data.startswith(b"PK"):
        return data
    lines = [line.split(" ", 4) for line in data.decode("latin-1").split("\n")]
    fields = rng.choice(lines)
    match rng.randrange(8) if len(fields) == 5 else None:
        case 0:
            lines.append([rng.choice(_NAMES), *fields[1:]])
        case 1:
            fields[1] = rng.choice(_DTYPES)
        case 2:
            fields[2] = ",".join(str(rng.choice(_SIZES)) for _ in range(rng.randrange(3)))
        case 3:
            _resize_layer(lines, rng)
        case 4 | 5 | 6 | 7 if fields[0] == "training":
            fields[4] = _changed_json(fields[4], rng)
        case 4 | 5:
            fields[4] = " ".join(rng.choices(_NUMBERS, k=rng.randint(1, 3)))
        case 6:
            fields[4] = " ".join(f"{rng.gauss(0, 10 ** rng.uniform(-3, 2.7)):.6g}" for _ in range(rng.randint(1, 4)))
        case _:
            mutate_parts(lines, rng)
    return "\n".join(map(" ".join, lines)).encode("latin-1")


def _resize_layer(lines, rng):
    """Three arrays must agree on a layer's units, which blind changes seldom bring about."""
    prefix, nth = rng.choice(("", "scout_")), rng.randrange(4)
    units = str(rng.choice(_SIZES) if rng.random() < 0.2 else rng.randint(1, 20))
    axes = {f"{prefix}weight{nth}": 0, f"{prefix}bias{nth}": 0, f"{prefix}weight{nth + 1}": -1}
    for fields in lines:
        if len(fields) == 5 and fields[0] in axes:
            shape = fields[2].split(",")
            shape[axes[fields[0]]] = units
            fields[2] = ",".join(shape)


def _changed_json(text, rng):
    with suppress(ValueError, RecursionError):
        if found := list(places(document := json.loads(text))):
            container, key = rng.choice(found)
            container[key] = rng.choice(_ODD_VALUES)
            if rng.random() < 0.2:
                del container[key]
            return json.dumps(document)
    return json.dumps(HISTORY)


@cache
def _rows():
    """Starts, middle games and ends, with every result possible in some."""
    games = (("classic+koks", "draw"), ("short", "normal"), ("crazy-gulbar", "giveaway"), ("hypergammon", "normal"))
    played = [[position for position, _, _ in stages(*game)] for game in games]
    return batch.pack([position for game in played for position in game[:: len(game) // 3]])


def run(data):
    path = scratch_file("weights.npz", data if data.startswith(b"PK") else file_of(data))
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        network = _named_if_refused(_for_every_game, path)
        if network is None:
            _check_refusal(path)
            return False
        chances = _chances(network)
        # The input picks one of the slower checks.
        match sum(data) % 3:
            case 0:
                assert np.array_equal(_chances(pickle.loads(pickle.dumps(network))), chances)
                _check_play(network, Random(data))
            case 1:
                _check_saving(path)
            case 2:
                _check_resuming(path)
    return True


def _for_every_game(path):
    bots.Network.load(path)
    return bots.Network(read_weights(path))


def _named_if_refused(function, path):
    try:
        return function(path)
    except bots.WeightsError as error:
        message = str(error)
    assert message.startswith(str(path))
    assert message.isprintable()
    assert len(message) < _LONGEST_MESSAGE
    return None


def _check_refusal(path):
    """Other arrays are ignored, so they are never the cause."""
    arrays = attempt(read_arrays, path) or {}
    own = {name: array for name, array in arrays.items() if name == "nardy_network" or _OF_A_LAYER.fullmatch(name)}
    if len(own) < len(arrays):
        np.savez(path, **own)
        assert attempt(bots.Network.load, path) is None


def _chances(network):
    chances = bots.chances(_rows(), network)
    assert (chances >= -1e-6).all()
    assert (np.abs(chances.sum(1) - 1) < 1e-5).all()
    assert (np.abs(network(_rows())) < 3.001).all()
    return chances


def _check_play(network, rng):
    """Only a choice of play runs the scout."""
    rows, rolls = _rows()[[rng.randrange(len(_rows()))]], [(rng.randint(1, 6), rng.randint(1, 6))]
    assert bots.choose(rows, rolls, network)[0] in batch.successors(rows, rolls)[0]


def _check_saving(path):
    """Writing rounds the weights once and only a little, and keeps all else that the file holds."""
    arrays, weights = read_arrays(path), read_weights(path)
    write_weights(path, weights, arrays)
    _chances(_for_every_game(path))
    once = read_arrays(path)
    assert once.keys() == arrays.keys()
    for name, array in arrays.items():
        if _OF_A_LAYER.fullmatch(name):
            assert np.allclose(once[name].astype(float), array.astype(float), rtol=2**-10, atol=2**-7)
        elif name != "nardy_network":
            assert (once[name].dtype, once[name].shape) == (array.dtype, array.shape)
            assert array.dtype.names or not array.nbytes or once[name].tobytes() == array.tobytes()
    write_weights(path, read_weights(path), once)
    assert all(np.array_equal(once[name], array) for name, array in read_arrays(path).items() if name in _LAYERS)


@mock.patch.object(trainer, "_STAGES", 1)
def _check_resuming(path):
    """A round of training takes seconds, so this stops at what a run saves first, and one step at its rate."""
    history = _named_if_refused(lambda path: history_in(path) or History(Variant.of(nardy.Position.start())), path)
    if history is None:
        return
    json.dumps(asdict(history), allow_nan=False)
    plan = plan_for(path, Options(*history.variant))._replace(replaces_weights=False)
    if (resumed := _named_if_refused(lambda path: Run(path, plan, seed=1), path)) is None:
        return
    resumed._save()
    assert history_in(path) == resumed.history
    _chances(_for_every_game(path))

    learner = Learner(read_weights(path).judge, levels_of(_rows()), Processor(1))
    before = learner.layers()[-1].biases
    learner.learn(np.ones_like(learner.forward(levels_of(_rows()))), resumed.history.run_rate)
    assert np.abs(learner.layers()[-1].biases - before).max() < 1, "the rate would wreck the weights"
