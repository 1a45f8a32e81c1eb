"""The engine from Numba's compiled code."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from nardy_core import InvalidPositionError, InvalidRollError, NardyError, Position, Side, batch, bots
from places import ROOT

numba = pytest.importorskip("numba")

from nardy_core.adapters import numba as engine  # noqa: E402

START = engine.as_bytes(batch.pack([Position.start("short")]))[0]


def test_each_function_agrees_with_the_python_api(stages):
    rows, rolls = (array[:200] for array in stages)
    positions, out, one = engine.as_bytes(rows), engine.new_rows(engine.PLAY_ROOM), engine.new_rows(1)[0]
    assert np.array_equal(engine.as_rows(positions), rows)
    assert np.array_equal(engine.chances(positions, 1), bots.chances(rows, depth=1))
    assert np.allclose(engine.values(positions), bots.network(rows), atol=1e-6)
    chosen, ends = bots.choose(rows, rolls), batch.playouts(rows, seed=3)
    for row, (packed, position, roll) in enumerate(zip(positions, batch.unpack(rows), rolls.tolist(), strict=True)):
        plays = position.plays(None if position.owed else roll)
        assert engine.successors(packed, *roll, out) == engine.count(packed, *roll) == len(plays)
        assert batch.unpack(engine.as_rows(out[: len(plays)])) == [play.position for play in plays]
        assert (engine.turn(packed), engine.owes_dice(packed)) == (position.turn, bool(position.owed))
        assert engine.board(packed).tolist() == [position.counts(side) for side in Side]
        engine.choose(packed, *roll, 0, one)
        assert engine.as_rows(one) == chosen[row]
        engine.playout(packed, 3, row, one)
        assert engine.as_rows(one) == ends[row]
        assert (engine.is_over(packed), engine.is_over(one)) == (False, True)
        assert engine.points(one) == bots.heuristic(ends[row : row + 1])[0]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: engine.count(START * 0, 2, 1), InvalidPositionError, "no position"),
        (lambda: engine.count(START[:31], 2, 1), InvalidPositionError, "32 bytes"),
        (lambda: engine.count(np.repeat(START, 2)[::2], 2, 1), InvalidPositionError, "no gaps"),
        (lambda: engine.count(START, 2**32 + 1, 1), InvalidRollError, "1 to 6"),
        (lambda: engine.successors(START, 2, 1, engine.new_rows(2)), NardyError, "fewer rows"),
        (lambda: engine.chances(engine.new_rows(0), 5), NardyError, "depth"),
        (lambda: engine.count(START.view(np.int8), 2, 1), numba.TypingError, "positions are uint8"),
        (lambda: engine.playout(START, 1, 1, np.frombuffer(bytes(32), np.uint8)), numba.TypingError, "read-only"),
        (lambda: engine.as_rows(START[:31]), InvalidPositionError, "32 uint8"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_the_example_searches_as_the_engine_does_and_runs_again_from_its_cache(tmp_path):
    position = Position.start("short")
    play, value = bots.rank_plays(position, "31", depth=1)[0]
    script = shutil.copy(ROOT / "python" / "examples" / "numba_search.py", tmp_path)
    for done in ("saved to", "loaded from"):
        environment = os.environ | {"NUMBA_DEBUG_CACHE": "1"}
        printed = subprocess.check_output([sys.executable, script, str(position), "3-1"], env=environment, text=True)
        assert f"data {done}" in printed
        assert printed.splitlines()[-1] == f"{play} {value:+.3f}"
