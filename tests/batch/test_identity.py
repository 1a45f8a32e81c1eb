"""`flip` and `hashes`."""

import json

import numpy as np
import pytest

from nardy_core import InvalidPositionError, NardyError, Position, batch, bots
from places import GOLDEN


@pytest.fixture(scope="module")
def alike(stages):
    rows, rolls = stages
    keep = np.array([position.rules != "sport" for position in batch.unpack(rows)])
    return rows[keep], rolls[keep]


def test_the_plays_of_a_flipped_row_are_the_flipped_plays(alike):
    rows, rolls = alike
    assert batch.owed(rows).any()
    (children, offsets), flipped = batch.successors(rows, rolls), batch.flip(rows)
    others, other_offsets = batch.successors(flipped, rolls)
    assert np.array_equal(batch.flip(children), others)
    assert np.array_equal(offsets, other_offsets)
    assert np.array_equal(batch.flip(flipped), rows)
    assert np.array_equal(batch.turns(flipped), 1 - batch.turns(rows))
    assert np.array_equal(batch.boards(flipped), batch.boards(rows)[:, ::-1])
    assert np.allclose(bots.heuristic(flipped), -bots.heuristic(rows), atol=1e-6)


@pytest.mark.parametrize(
    ("text", "flipped"),
    [
        ("classic+koks 24:15/24:14,13 w ending=giveaway", "classic+koks 24:14,13/24:15 b ending=giveaway"),
        ("short bar,6/-  b", "short -/bar,6 w"),
    ],
)
def test_the_game_is_kept(text, flipped):
    assert batch.unpack(batch.flip(batch.pack([Position.parse(text)]))) == [Position.parse(flipped)]


@pytest.mark.parametrize(("game", "why"), [(("sport",), "in sport only Black"), (("short", "draw"), "'draw'")])
def test_rules_that_treat_the_colours_differently_are_refused(game, why):
    with pytest.raises(NardyError, match=f"row 1 cannot be flipped: .*{why}"):
        batch.flip(batch.pack([Position.start(), Position.start(*game)]))


def test_equal_rows_and_no_others_have_equal_hashes(stages):
    children = batch.successors(*stages)[0][::2]
    hashes = batch.hashes(children)
    assert hashes.dtype == np.uint64
    assert (
        len(set(children.tolist()))
        == len(set(hashes.tolist()))
        == len({*zip(children.tolist(), hashes.tolist(), strict=True)})
    )
    shares = np.unpackbits(np.unique(hashes).view(np.uint8)).reshape(-1, 64).mean(axis=0)
    assert np.abs(shares - 0.5).max() < 0.02


def test_hashes_never_change():
    golden = json.loads((GOLDEN / "hashes-v1.json").read_text())
    assert [f"{number:016x}" for number in batch.hashes(batch.pack(map(Position.parse, golden)))] == [*golden.values()]


@pytest.mark.parametrize("function", [batch.flip, batch.hashes])
def test_rows_are_checked(function):
    assert len(function(batch.pack([]))) == 0
    with pytest.raises(InvalidPositionError, match="row 0"):
        function(np.zeros(1, batch.POSITION))
