"""Leaf counts. A ply is a stage, over the 21 rolls or the owed dice; a finished game is one leaf."""

from pathlib import Path

import pytest

import nardy_core as nardy
import nardy_reference as reference


def read(path):
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")]
    rows = [line.split(";") for line in lines]
    return [pytest.param(text, [int(count) for count in leaves.split()], id=text) for text, leaves in rows]


every_row = pytest.mark.parametrize(
    ("text", "leaves"), [row for rules in nardy.RULE_SETS for row in read(Path(__file__).parent / f"{rules.name}.txt")]
)


@every_row
def test_perft(text, leaves):
    position = nardy.Position.parse(text)
    assert [nardy.perft(position, depth) for depth in range(len(leaves) + 1)] == [1, *leaves]


@every_row
def test_the_reference_counts_the_same(text, leaves):
    shallow = [count for count in leaves if count < 1500]
    assert [reference.perft(reference.parse(text), depth + 1) for depth in range(len(shallow))] == shallow


@every_row
def test_perft_by_play_splits_the_count(text, leaves):
    position, depth = nardy.Position.parse(text), len(leaves)
    split = nardy.perft_by_play(position, depth)
    assert sum(count for _, _, count in split) == leaves[-1]
    assert len(split) == leaves[0]
    assert {(tuple(sorted(roll)), play.position, count) for roll, play, count in split} == {
        (roll, play.position, nardy.perft(play.position, depth - 1))
        for roll in reference.ROLLS
        for play in position.plays(roll)
    }


def test_owed_dice_are_one_ply_with_no_roll():
    position = nardy.Position.parse("gulbar 17/23,22 w").play("17/13", "2-2")
    # Black owes two twos: both with one checker or the other, or one with each. Then he has 21 rolls.
    assert nardy.perft(position, 1) == 3
    assert [(roll, count) for roll, _, count in nardy.perft_by_play(position, 1)] == [(None, 1)] * 3


def test_a_finished_game_is_one_leaf():
    assert nardy.perft(nardy.Position.parse("classic -/5 b"), 3) == 1
