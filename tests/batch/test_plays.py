from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import nardy_core as nardy
from nardy_core import Position, batch

CROWDED = Position.parse("short 24,23,21,19,18,16,15,13,12,10,9,7,6,4,3/bar w")


def assert_same(got, wanted):
    assert [(array.dtype, array.tobytes()) for array in got] == [(array.dtype, array.tobytes()) for array in wanted]


def unaligned(array):
    moved = np.empty(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    moved[...] = array
    return moved


def test_successors_of_mixed_rule_sets_are_those_of_plays(stages, situations):
    children, offsets = batch.successors(*stages)
    assert offsets.dtype == np.int64
    for row, (position, roll) in enumerate(situations):
        wanted = [play.position for play in position.plays(roll)]
        assert batch.unpack(children[offsets[row] : offsets[row + 1]]) == wanted
    assert_same([batch.count(*stages), batch.count(*stages, threads=2)], [np.diff(offsets)] * 2)


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("spare", [0, 1, 10_000])
def test_out_of_the_exact_size_is_enough_and_nothing_beyond_it_is_touched(stages, threads, spare):
    wanted = batch.successors(*stages)
    size = len(wanted[0]) + spare
    guarded = np.zeros(size + 200, batch.POSITION)
    got = batch.successors(*stages, out=guarded[100:-100], threads=threads)
    assert_same(got, wanted)
    assert np.shares_memory(got[0], guarded)
    assert guarded[:100].tobytes() == guarded[-100:].tobytes() == bytes(3200)


def test_threads_agree_when_a_chunk_outgrows_its_buffer(stages):
    rows, rolls = np.tile(stages[0], 2), np.tile(stages[1], (2, 1))
    rows[::45], rolls[::45] = batch.pack([CROWDED]), 1
    assert_same(batch.successors(rows, rolls, threads=3), batch.successors(rows, rolls))


def test_threads_fill_an_unaligned_out(stages):
    rows, rolls = np.tile(stages[0], 10), np.tile(stages[1], (10, 1))
    wanted = batch.successors(rows, rolls)
    assert_same(batch.successors(rows, rolls, out=unaligned(np.empty_like(wanted[0])), threads=3), wanted)


@pytest.mark.parametrize("dtype", ["i1", "u2", "i4", "i8", "u8", ">i4"])
def test_rolls_of_any_integer_type(stages, dtype):
    rows, rolls = stages
    assert_same(batch.successors(rows, rolls.astype(dtype)), batch.successors(rows, rolls))


def test_strided_unaligned_and_broadcast_arrays(stages):
    rows, rolls = stages[0][::-3], stages[1][::-3, ::-1].astype(np.int64)
    wanted = batch.successors(rows.copy(), rolls.tolist())
    assert_same(batch.successors(rows, np.asfortranarray(rolls)), wanted)
    assert_same(batch.successors(unaligned(rows), unaligned(rolls), out=unaligned(np.empty_like(wanted[0]))), wanted)
    assert batch.unpack(rows) == batch.unpack(rows.copy())
    starts = np.broadcast_to(batch.pack([Position.start()]), 3)
    assert batch.count(starts, np.broadcast_to([3, 3], (3, 2))).tolist() == [2, 2, 2]


def test_empty_arrays():
    rows = batch.pack([])
    for out in (None, batch.pack([])):
        children, offsets = batch.successors(rows, np.empty((0, 2), int), out=out, threads=2)
        assert (children.dtype, len(children), offsets.tolist()) == (batch.POSITION, 0, [0])
    assert batch.count(rows, []).tolist() == batch.unpack(rows) == batch.unpack(batch.playouts(rows, seed=1)) == []


def test_a_row_that_owes_dice_ignores_its_roll():
    owing = Position.parse("giul 24:14,4/24:15 b owed=5,5 inherited=yes")
    children, _ = batch.successors(batch.pack([owing] * 3), [(0, 0), (-9, 200), (6, 5)])
    assert batch.unpack(children) == [play.position for play in owing.plays()] * 3


def test_a_playout_depends_only_on_the_seed_its_index_and_its_row(stages):
    rows = stages[0][:1200]
    ends = batch.playouts(rows, seed=7)
    assert batch.outcomes(ends).finished.all()
    assert_same([batch.playouts(rows, seed=7, threads=3), batch.playouts(ends, seed=8)], [ends, ends])
    others = np.concatenate([rows[:600][::-1], rows[600:900]])
    assert_same([batch.playouts(others, seed=7)[600:]], [ends[600:900]])
    assert batch.playouts(rows, seed=8).tobytes() != ends.tobytes()


def test_a_playout_picks_among_the_plays_uniformly():
    # Black's last checker is borne off by any roll, so the end shows White's one play.
    position, games = Position.parse("classic 24:2,20,19,17:2,15,9/1 w"), 200_000
    chances = Counter()
    for roll in np.ndindex(6, 6):
        plays = position.plays((roll[0] + 1, roll[1] + 1))
        for play in plays:
            chances[play.position.to_bytes()[:12]] += 1 / 36 / len(plays)
    ends = batch.playouts(np.repeat(batch.pack([position]), games), seed=1)
    seen = Counter(end[:12] for end in ends.tolist())
    assert set(seen) == set(chances)
    chi_square = sum((seen[end] - games * chance) ** 2 / (games * chance) for end, chance in chances.items())
    assert chi_square < len(chances) + 4 * (2 * len(chances)) ** 0.5


@pytest.mark.parametrize(
    "text",
    [
        "crazy 19:9,6,5,4,3,2,1/19:9,6,5,4,3,2,1 w",
        "crazy 19:9,6,5,4,3,2,1/19:9,6,5,4,3,2,1 b owed=3,3 inherited=yes",
        "short bar,6:4,5:2,4:2,3:2,2:2,1:2/bar,6:4,5:2,4:2,3:2,2:2,1:2 w",
    ],
)
def test_a_playout_ends_where_both_sides_are_stuck(text):
    (end,) = batch.unpack(batch.playouts(batch.pack([Position.parse(text)]), seed=1))
    assert (end, end.outcome().kind) == (Position.parse(text), "stalemate")


def test_many_threads_calling_at_once_get_the_same_results(stages, situations):
    def work(_):
        children, offsets = batch.successors(*stages, threads=2)
        ends = batch.playouts(stages[0][:600], seed=3, threads=2)
        plays = [[str(play) for play in position.plays(roll)[:5]] for position, roll in situations[:100]]
        return children.tobytes(), offsets.tobytes(), ends.tobytes(), plays, nardy.perft(Position.start("giul"), 3)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(16))) == [work(0)] * 16
