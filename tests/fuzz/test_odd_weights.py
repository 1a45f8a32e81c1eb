"""Weights files that are odd, damaged or hostile, built as the `weights` target builds them."""

import json
import re
import zipfile

import numpy as np
import pytest

from fuzz import weights
from fuzz.weights import HISTORY, SMALL, file_of
from nardy_core import Position, bots
from nardy_core.bots.networks.history import History, history_in
from nardy_core.bots.networks.weights_file import read_arrays, read_weights, write_weights
from nardy_core.bots.training.plan import Options, plan_for
from nardy_core.cli import train
from nardy_core.position import Variant

CLASSIC = Variant.of(Position.start())


@pytest.fixture
def saved(tmp_path):
    def save(*lines, method=zipfile.ZIP_STORED):
        path = tmp_path / "weights.npz"
        path.write_bytes(file_of("\n".join([SMALL, *lines]).encode("latin-1"), method))
        return path

    return save


def refusal(function, path):
    with pytest.raises(bots.WeightsError, match=f"^{re.escape(str(path))}") as raised:
        function(path)
    message = str(raised.value).removeprefix(str(path))
    assert message.isprintable()
    assert len(message) < 400
    return message


@pytest.mark.parametrize("name", ["weight_decay", "weights", "bias_note", "scout_notes", "file", "allow_pickle"])
def test_another_array_is_ignored_and_kept_whatever_its_name(saved, name):
    path = saved(f"{name} <f4  C 0.5")
    bots.Network.load(path)
    write_weights(path, read_weights(path), read_arrays(path))
    assert read_arrays(path)[name] == 0.5


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("about <f8 1099511627776 C 1", "its header asks for 8,796,093,022,208 bytes, and 1 follow"),
        ("about <f4 -1 C 1", "its header asks for -4 bytes"),
        ("about |V0 4611686018427387904 C ", "far larger than any network"),
        ("about |O 1 C 1", "Python objects"),
        ("about \x1b[2J\t 1 C 1", ""),
        (f"about <f4 {'x' * 5000} C 1", ""),
    ],
    ids=["huge", "negative", "of no width", "objects", "unprintable", "long"],
)
def test_a_bad_header_is_refused_with_its_arrays_name(saved, line, cause):
    message = refusal(bots.Network.load, saved(line))
    assert "'about'" in message
    assert cause in message


def test_a_damaged_dtype_does_not_slip_past_the_checksum(saved):
    path = saved("weight0 <f4 2,1125 C 0.5")
    path.write_bytes(path.read_bytes().replace(b"<f4", b"<f2", 1))
    assert "'weight0'" in refusal(bots.Network.load, path)


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_method_that_unpacks_without_limit_is_refused(saved, method):
    assert "a method other than deflate" in refusal(bots.Network.load, saved(method=method))


def test_weights_that_are_too_large_are_named_and_left_alone(saved):
    path = saved("weight0 <f4 2,1125 C 999", "weight1 <f4 7,2 C 999")
    before = path.read_bytes()
    for function in (bots.Network.load, lambda path: plan_for(path, Options(*CLASSIC))):
        assert "'weight1'" in refusal(function, path)
    assert path.read_bytes() == before


def test_rounding_never_makes_weights_too_large(saved):
    def with_size(size):
        return saved(f"weight0 <f4 2,1125 C {size}", "weight1 <f4 7,2 C 900")

    fits, overflows = 0.0, 1000.0
    for _ in range(25):
        size = (fits + overflows) / 2
        fits, overflows = (size, overflows) if weights.run(with_size(size).read_bytes()) else (fits, size)
    path = with_size(fits)
    write_weights(path, read_weights(path), {})
    bots.Network.load(path)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("run_rate", 1e308),
        ("run_rate", 0.5),
        ("games", 1e308),
        ("seconds", True),
        ("seconds", "x" * 5000),
        ("is_run_over", "no"),
        ("variant", []),
        ("variant", ["classic+", "normal"]),
        ("curve", [[1, 1, np.nan, 1]]),
        ("curve", [[1, -1, 1, 1]]),
        ("curve", {}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_history_is_refused_with_its_fields_name(saved, name, value):
    path = saved(f"training U  C {json.dumps(HISTORY | {name: value})}")
    assert f"'{name}'" in refusal(history_in, path)


def test_a_history_may_hold_any_rate_that_the_command_takes():
    (rate,) = (option.type.max for option in train.command.params if option.name == "rate")
    assert History.read(History(CLASSIC, run_rate=rate).arrays(), "weights.npz").run_rate == rate
