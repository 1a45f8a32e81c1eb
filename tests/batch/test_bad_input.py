import signal
import subprocess
import sys

import numpy as np
import pytest

from nardy_core import InvalidPositionError, InvalidRollError, NardyError, Position, batch

ROWS = batch.pack([Position.start()] * 4)
ROLLS = np.full((4, 2), 3, np.uint8)
ROW_READERS = {
    "unpack": lambda rows, rolls: batch.unpack(rows),
    "count": batch.count,
    "successors": batch.successors,
    "out": lambda rows, rolls: batch.successors(rows, rolls, out=np.empty(300_000, batch.POSITION)),
    "threads": lambda rows, rolls: batch.successors(rows, rolls, out=np.empty(300_000, batch.POSITION), threads=3),
    "playouts": lambda rows, rolls: batch.playouts(rows, seed=1, threads=2),
}


@pytest.mark.parametrize("call", ROW_READERS.values(), ids=ROW_READERS)
def test_the_first_bad_row_is_named(stages, call):
    rows = stages[0].copy()
    rows[[4095, 4096, 9000]] = bytes(32)
    with pytest.raises(InvalidPositionError, match="row 4095: the bytes are not a packed position"):
        call(rows, stages[1])


@pytest.mark.parametrize("call", ROW_READERS.values(), ids=ROW_READERS)
@pytest.mark.parametrize(
    ("rows", "error", "cause"),
    [
        (np.zeros((4, 32), np.uint8), TypeError, "dtype batch.POSITION.*not one of dtype uint8"),
        (np.zeros(4, "V16"), TypeError, "dtype batch.POSITION"),
        ([Position.start()] * 4, TypeError, "batch.pack.*not list"),
        (ROWS.reshape(2, 2), NardyError, r"1-dimensional, not of shape \(2, 2\)"),
    ],
)
def test_rows_of_the_wrong_kind(call, rows, error, cause):
    with pytest.raises(error, match=cause):
        call(rows, ROLLS)


@pytest.mark.parametrize("call", [batch.count, batch.successors, ROW_READERS["out"]])
@pytest.mark.parametrize(
    ("rolls", "error", "cause"),
    [
        (ROLLS.astype(float), TypeError, "integer dtype, not float64"),
        (ROLLS[:3], InvalidRollError, r"shape \(4, 2\).*not \(3, 2\)"),
        (ROLLS.ravel(), InvalidRollError, "shape"),
        (None, InvalidRollError, "a pair of dice for each row"),
        ([(1, 2), (3,)], InvalidRollError, "a pair of dice for each row"),
        *(
            (np.array([(1, 1), (6, 6), (1, die), (9, 9)], dtype), InvalidRollError, f"row 2: a die .* not {die}")
            for die, dtype in [(7, "u1"), (0, "u1"), (-1, "i1"), (257, "i2"), (65537, "i4"), (2**32 + 1, "i8")]
        ),
    ],
)
def test_bad_rolls(call, rolls, error, cause):
    with pytest.raises(error, match=cause):
        call(ROWS, rolls)


@pytest.mark.parametrize("threads", [1, 3])
def test_an_out_that_is_too_small_says_what_is_needed(stages, threads):
    needed = batch.count(*stages).sum()
    for size in (0, needed // 2, needed - 1):
        with pytest.raises(NardyError, match=f"it has {size} rows, and there are {needed} children"):
            batch.successors(*stages, out=np.empty(size, batch.POSITION), threads=threads)


def test_an_unfit_out_is_refused():
    room = np.repeat(ROWS, 25)
    frozen = np.frombuffer(room.tobytes(), batch.POSITION)
    inside = room.view(np.uint8)[-8:].reshape(4, 2)
    for rows, rolls, out, cause in [
        (room[:4], ROLLS, room[3:], "overlaps"),
        (room[10::-3], ROLLS, room[:2], "overlaps"),
        (ROWS, inside, room, "overlaps"),
        (ROWS, ROLLS, frozen, "read-only"),
        (ROWS, ROLLS, room[::2], "contiguous"),
        (ROWS, ROLLS, room.reshape(10, 10), "1-dimensional"),
    ]:
        with pytest.raises(NardyError, match=cause):
            batch.successors(rows, rolls, out=out)
    assert len(batch.successors(room[:4], ROLLS, out=room[4:])[0]) == 8


def test_bad_options():
    with pytest.raises(NardyError, match="threads must be from 1"):
        batch.successors(ROWS, ROLLS, threads=0)
    with pytest.raises(NardyError, match="a seed must be from 0 to"):
        batch.playouts(ROWS, seed=-1)
    with pytest.raises(TypeError, match="item 1 is str"):
        batch.pack([Position.start(), "classic"])


def test_every_way_in_agrees_on_rows_with_flipped_bits(stages):
    random, valid = np.random.default_rng(1), 0
    out = np.empty(4000, batch.POSITION)
    for row, roll in zip(stages[0][:6000].tolist(), stages[1].tolist(), strict=False):
        flips = sum(1 << int(bit) for bit in set(random.integers(256, size=random.integers(1, 3))))
        raw = (int.from_bytes(row, "little") ^ flips).to_bytes(32, "little")
        rows = np.frombuffer(raw, batch.POSITION)
        try:
            position = Position.from_bytes(raw)
        except InvalidPositionError:
            with pytest.raises(InvalidPositionError, match="row 0"):
                batch.successors(rows, [roll], out=out)
            continue
        valid += 1
        assert Position.parse(str(position)) == position
        children = batch.unpack(batch.successors(rows, [roll], out=out)[0])
        assert children == [play.position for play in position.plays(None if position.owed else roll)]
    assert 500 < valid < 5000


@pytest.mark.parametrize("call", ROW_READERS.values(), ids=ROW_READERS)
def test_a_result_too_large_for_memory_is_refused(call):
    with pytest.raises(MemoryError, match="GiB"):
        call(np.broadcast_to(ROWS[:1], 10**13), np.broadcast_to(ROLLS[:1], (10**13, 2)))


@pytest.mark.skipif(sys.platform == "win32", reason="needs interval timers")
@pytest.mark.parametrize(
    "endless",
    [
        "nardy.perft(start, 12)",
        "batch.playouts(rows, seed=1)",
        "batch.playouts(rows, seed=1, threads=2)",
        "batch.count(rows, np.broadcast_to(1, (len(rows), 2)), threads=2)",
    ],
)
def test_ctrl_c_stops_a_long_call(endless):
    # Uninterrupted, each of these outlasts the time-out many times over.
    code = f"""if True:
        import signal, numpy as np, nardy_core as nardy
        from nardy_core import batch
        start = nardy.Position.parse("short 24,23,21,19,18,16,15,13,12,10,9,7,6,4,3/bar w")
        rows = np.broadcast_to(batch.pack([start]), 30_000_000)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        {endless}
    """
    stopped = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=30, check=False)
    assert (stopped.returncode, stopped.stderr.splitlines()[-1]) == (-signal.SIGINT, "KeyboardInterrupt")
