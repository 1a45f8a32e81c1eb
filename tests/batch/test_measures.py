import numpy as np
import pytest

from bots.samples import ROLLS, RULES, STALEMATE, played, rows_of
from nardy_core import Ending, InvalidPositionError, NardyError, OutcomeKind, Side, batch, bots

OVER_ROWS = [
    batch.boards,
    batch.features,
    batch.turns,
    batch.owed,
    batch.outcomes,
    batch.pips,
    batch.primes,
    batch.contact,
    batch.expand,
    bots.heuristic,
    bots.search,
    bots.bearoff.covers,
    bots.bearoff.values,
]


@pytest.mark.parametrize("rules", RULES)
def test_measures_agree_with_positions(rules):
    rows = played(rules)
    positions = batch.unpack(rows)
    assert batch.turns(rows).tolist() == [position.turn for position in positions]
    assert [(die,) * steps for die, steps in batch.owed(rows).tolist()] == [position.owed for position in positions]
    assert batch.pips(rows).tolist() == [[position.pips(side) for side in Side] for position in positions]
    assert batch.primes(rows).tolist() == [[position.longest_prime(side) for side in Side] for position in positions]


def test_outcomes_agree_with_positions():
    special = rows_of(STALEMATE, "short -/24:15 b", "short 24:15/- w", "classic -/- w ending=draw")
    rows = np.concatenate([special, *(played(rules, ending)[-60:] for rules in RULES for ending in Ending)])
    found = batch.outcomes(rows)
    assert set(found.kinds.tolist()) == set(range(-1, len(OutcomeKind)))
    for row, position in enumerate(batch.unpack(rows)):
        winner, kind, points = position.outcome() or (None, None, 0)
        assert found.finished[row] == (kind is not None)
        assert (found.winners[row], found.points[row]) == (-1 if winner is None else winner, points)
        assert [*OutcomeKind, None][found.kinds[row]] == kind
        assert found.values[row] == (-points if winner == Side.BLACK else points)


@pytest.mark.parametrize(
    ("text", "in_contact"),
    [
        ("short 13/13 w", True),
        ("short 13/11 w", False),
        ("short bar/1 w", True),
        ("short 24/2 w", True),
        ("short bar/- w", False),
        ("classic 12:15/12:15 w", False),
        ("classic 13,1/2 w", True),
        ("classic 2/13,1 w", True),
        ("classic -/24:15 b", False),
    ],
)
def test_contact(text, in_contact):
    assert batch.contact(rows_of(text)).tolist() == [in_contact]


@pytest.mark.parametrize("rules", RULES)
def test_expand_lists_every_stage(rules):
    rows = np.concatenate(
        [played(rules)[::41], played(rules)[-1:], played("giul")[batch.owed(played("giul"))[:, 0] > 0][:2]]
    )
    children, offsets, parents, rolls, weights = batch.expand(rows)
    expected = [
        (row, roll or (0, 0), 1 if not roll else len(set(roll)) / 36, [play.position for play in position.plays(roll)])
        for row, position in enumerate(batch.unpack(rows))
        if not position.outcome()
        for roll in ([None] if position.owed else ROLLS)
    ]
    stages = [batch.unpack(part) for part in np.split(children, offsets[1:-1])]
    assert list(zip(parents, map(tuple, rolls), weights, stages, strict=True)) == expected


def test_expand_into_out():
    rows = played("short")[:5]
    expected = batch.expand(rows).children
    out = np.empty_like(expected)
    assert np.shares_memory(batch.expand(rows, out=out).children, out)
    assert (out == expected).all()


def test_expand_refuses_an_out_that_holds_its_rows():
    out = np.resize(played("short"), 10_000)
    with pytest.raises(NardyError, match="overlaps"):
        batch.expand(out[:2], out=out)


@pytest.mark.parametrize("dtype", ["f2", "f4", ">f4", "f8", "i4", "u1"])
def test_white_takes_the_highest_and_black_the_lowest(dtype):
    rows = rows_of("classic 6/6 w", "classic -/6 b", "classic 6/6 b")
    values = np.array([1, 5, 5, 0, 3, 2, 9, 2], dtype).repeat(2)[::2]
    assert batch.best(rows, values, [0, 4, 4, 8]).tolist() == [1, -1, 5]


def test_best_takes_infinite_values():
    rows = rows_of("classic 6/6 w", "classic 6/6 b")
    assert batch.best(rows, [-np.inf, -np.inf, np.inf, -np.inf], [0, 2, 4]).tolist() == [0, 3]


@pytest.mark.parametrize(
    ("values", "offsets", "message"),
    [
        ([0, 1, np.nan], [0, 1, 3], "row 1: the value of child 2 is NaN"),
        ([[0], [1], [2]], [0, 1, 3], r"shape \(3, 1\)"),
        ([0, 1], [0, 1, 3], "3 children, but 2 values"),
        ([0, 1, 2], [0, 3], "offsets must have shape"),
        ([0, 1, 2], [0, 9, 3], "never fall"),
        ([0, 1, 2], [-1, 1, 3], "begin at 0"),
    ],
)
def test_best_refuses(values, offsets, message):
    with pytest.raises(NardyError, match=message):
        batch.best(rows_of("classic 6/6 w", "classic 6/6 b"), values, offsets)


@pytest.mark.parametrize("function", OVER_ROWS)
def test_every_row_is_checked(function):
    rows = rows_of(*["classic 6/6 w"] * 3)
    rows[1] = bytes(32)
    with pytest.raises(InvalidPositionError, match="row 1: "):
        function(rows)
    with pytest.raises(TypeError, match=r"batch\.POSITION"):
        function([1, 2])
    function(rows[:0])


@pytest.mark.parametrize("function", OVER_ROWS)
def test_a_result_too_large_for_memory(function):
    with pytest.raises(MemoryError, match="GiB"):
        function(np.broadcast_to(rows_of("classic 6/6 w"), 2**45))
