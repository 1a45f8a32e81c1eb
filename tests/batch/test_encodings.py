import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bots.samples import RULES, played, rows_of
from nardy_core import BAR, InvalidPositionError, NardyError, Position, Side, batch


def plain_board(position):
    return [[position.checkers(side).get(point, 0) for point in range(1, BAR + 1)] for side in Side]


def plain_features(position, viewer):
    """The 198 inputs that every rule set has."""
    sides = viewer, viewer.opponent
    counts = [position.checkers(side).get(point, 0) for side in sides for point in range(1, BAR)]
    return [
        *(unit for count in counts for unit in (count >= 1, count >= 2, count >= 3, max(count - 3, 0) / 2)),
        *(position.checkers(side).get(BAR, 0) / 2 for side in sides),
        *(position.borne_off(side) / 15 for side in sides),
        *(position.turn == side for side in sides),
    ]


@pytest.mark.parametrize("rules", RULES)
def test_boards_there_and_back(rules):
    rows = played(rules, "draw")[::3]
    positions, boards = batch.unpack(rows), batch.boards(rows)
    assert boards.dtype == np.int8
    assert boards.tolist() == [plain_board(position) for position in positions]
    back = batch.from_boards(boards, rules=rules, turn=batch.turns(rows), ending="draw")
    assert batch.unpack(back) == [
        Position(old.checkers(0), old.checkers(1), rules=rules, turn=old.turn, ending="draw") for old in positions
    ]


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "i8"])
def test_boards_of_any_integers_and_layout(dtype):
    rows = played("short")
    boards = np.asfortranarray(batch.boards(rows).astype(dtype))[::-1]
    assert (batch.from_boards(boards, rules="short", turn=batch.turns(rows)[::-1]) == rows[::-1]).all()


@pytest.mark.parametrize(
    ("place", "count", "message"),
    [
        ((0, 3), -1, "negative"),
        ((0, 3), 1, "at most 15"),
        ((1, 23), 256 + 15, "at most 15"),
        ((1, slice(11, 24, 12)), 1, "held by both"),
        ((0, slice(23, 25)), 1, "no bar"),
    ],
)
def test_a_bad_board_is_named(place, count, message):
    boards = batch.boards(batch.pack([Position.start()] * 3)).astype(int)
    boards[2][place] = count
    with pytest.raises(InvalidPositionError, match=f"row 2: .*{message}"):
        batch.from_boards(boards)


def test_bad_arguments_for_boards():
    boards = batch.boards(played("classic")[:3])
    with pytest.raises(TypeError, match="integer dtype"):
        batch.from_boards(boards / 1)
    with pytest.raises(NardyError, match=r"shape \(N, 2, 25\)"):
        batch.from_boards(boards[0])
    with pytest.raises(NardyError, match="row 1: a side is"):
        batch.from_boards(boards, turn=[0, 2, 1])
    with pytest.raises(NardyError, match="each of the 3 rows"):
        batch.from_boards(boards, turn=[0, 1])


@given(st.dictionaries(st.integers(0, 49), st.integers(-1, 16), max_size=8), st.sampled_from(RULES))
def test_boards_are_refused_just_when_a_position_is(counts, rules):
    board = np.array([counts.get(place, 0) for place in range(50)]).reshape(1, 2, 25)
    try:
        expected = Position(*(dict(enumerate(side, start=1)) for side in board[0].tolist()), rules=rules)
    except InvalidPositionError:
        with pytest.raises(InvalidPositionError):
            batch.from_boards(board, rules=rules)
    else:
        assert batch.unpack(batch.from_boards(board, rules=rules)) == [expected]


@pytest.mark.parametrize("rules", RULES)
def test_features_from_either_side(rules):
    rows = played(rules)[::7]
    viewers = np.arange(len(rows)) % 2
    found = batch.features(rows, side=viewers)
    assert (found.dtype, found.shape) == (np.float32, (len(rows), 198 if rules == "short" else 214))
    assert found.shape[1] == batch.feature_size(rules)
    expected = [plain_features(position, Side(row % 2)) for row, position in enumerate(batch.unpack(rows))]
    np.testing.assert_allclose(found[:, :198], expected, rtol=1e-6)
    assert (batch.features(rows)[::2] == found[::2]).all()
    assert (batch.features(rows, side=Side.BLACK)[1::2] == found[1::2]).all()


def test_features_of_the_turn_in_progress():
    def state(position, side=Side.WHITE):
        inputs = batch.features(batch.pack([position]), side=side)[0]
        return {place: pytest.approx(float(inputs[place])) for place in range(198, 214) if inputs[place]}

    def after(text, roll):
        return Position.parse(text).plays(roll)[0].position

    assert state(after("gulbar 20:15/20:15 w", "1-1")) == {208: 1}
    assert state(after("giul 10:15/10:15 w", "1-1")) == {199: 1, 204: 1}
    assert state(after("gulbar 16/24:14,5 w", "2-2")) == {199: 1, 204: 0.75, 205: 1}
    assert state(after("crazy 7/10:15 w", "2-2")) == {199: 1, 204: 0.75, 205: 1, 206: 1}
    assert state(after("giul 23,8/9:15 w", "5-5")) == {203: 1, 204: 1}
    assert state(after("crazy-gulbar 24/9:15 w", "2-2")) == {200: 1, 204: 1, 207: 1}
    assert state(after("crazy 24:15/24:15 w", "6-5")) == {209: 0.8, 210: 1}
    assert state(Position.start("sport", "draw")) == {210: 1, 212: 1}
    assert state(Position.start("sport", "draw"), Side.BLACK) == {209: 1, 211: 1}
    assert state(Position.start("fevga", "giveaway")) == {213: 1}


@pytest.mark.parametrize("rules", RULES)
def test_different_positions_have_different_features(rules):
    rows = np.unique(np.concatenate([batch.expand(played(rules)[::9]).children, played(rules)]))
    assert len({inputs.tobytes() for inputs in batch.features(rows)}) == len(rows)


@pytest.mark.parametrize("encode", [batch.features, batch.boards])
def test_out(encode):
    rows = played("gulbar")[:10]
    expected = encode(rows)
    row_shape, dtype = expected.shape[1:], expected.dtype
    unaligned = np.full(12 * expected[0].nbytes + 1, 7, np.uint8)[1:]
    out = unaligned.view(dtype).reshape(12, *row_shape)
    found = encode(rows, out=out)
    assert np.shares_memory(found, out)
    assert np.array_equal(found, expected)
    assert (unaligned[expected.nbytes :] == 7).all()

    for bad, message in [
        (out[:9], "shape"),
        (np.empty((10, *row_shape[:-1], 7), dtype), "shape"),
        (out[::-1], "contig"),
    ]:
        with pytest.raises(NardyError, match=message):
            encode(rows, out=bad)
    with pytest.raises(TypeError, match="dtype"):
        encode(rows, out=out.astype(float))


def test_features_refuse_a_mix_of_short_and_long():
    with pytest.raises(NardyError, match="rows 0 and 2 mix"):
        batch.features(rows_of("short 6/6 w", "short 6/6 w", "classic 6/6 w"))


def test_features_do_not_depend_on_threads():
    rows = np.resize(played("crazy"), 40_000)
    assert np.array_equal(batch.features(rows, threads=3), batch.features(rows))


def test_no_rows():
    rows = batch.pack([])
    assert batch.features(rows, out=np.empty((5, 198), np.float32)).shape == (0, 198)
    assert len(batch.features(rows)) == len(batch.from_boards(batch.boards(rows))) == 0
