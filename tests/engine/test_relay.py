"""One output, filled by several threads, and its size found without counting."""

import numpy as np
import pytest

from nardy_core import InvalidRollError, NardyError, Position, batch

# A row of each, with 1-1, has the number of plays in its name.
NONE = Position.parse("classic -/6 b")
ONE = Position.parse("classic 6/6 w")
MANY = Position.parse("short 24,22,20,18,16,14,12,10,8,6,5,4,3,2:2/24:2 w")


def with_ones(*runs):
    rows = np.repeat(batch.pack(position for position, _ in runs), [length for _, length in runs])
    return rows, np.ones((len(rows), 2), np.int8)


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize(
    "runs",
    [
        pytest.param([(ONE, 60_000), (MANY, 200), (ONE, 2000)], id="the first rows promise too few"),
        pytest.param([(MANY, 100), (ONE, 20_000)], id="the first rows promise too many"),
        pytest.param([(NONE, 3000), (MANY, 700), (NONE, 3000)], id="a chunk outgrows its buffer"),
        pytest.param([(NONE, 3000)], id="no children"),
    ],
)
def test_every_row_gets_its_own_children_however_uneven_they_are(runs, threads):
    plays = [(batch.pack(play.position for play in position.plays((1, 1))), length) for position, length in runs]
    wanted = np.concatenate([np.tile(children, length) for children, length in plays])
    counts = np.repeat([len(children) for children, _ in plays], [length for _, length in plays])
    for out in None, np.empty_like(wanted):
        children, offsets = batch.successors(*with_ones(*runs), out=out, threads=threads)
        assert children.tobytes() == wanted.tobytes()
        assert offsets.tolist() == [0, *counts.cumsum()]
        assert children.base is None or len(children.base) <= 2 * len(children)


@pytest.mark.parametrize("room", [0, 511, 512, 513, 4999])
def test_threads_never_write_past_a_short_output(room):
    whole = np.zeros(6000, batch.POSITION)
    with pytest.raises(NardyError, match=f"it has {room} rows, and there are 5000 children"):
        batch.successors(*with_ones((ONE, 5000)), out=whole[:room], threads=3)
    assert not any(whole[room:].tobytes())


@pytest.mark.parametrize("bad", [0, 511, 512, 1000, 59_000])
def test_the_first_bad_row_is_named_whichever_thread_meets_one_first(bad):
    rows, rolls = with_ones((ONE, 60_000))
    rolls[bad::513] = 7
    with pytest.raises(InvalidRollError, match=f"^row {bad}:"):
        batch.successors(rows, rolls, threads=4)
