"""How the dice are used, in every game."""

import pytest

from nardy_core import RULE_SETS, Position

from .helpers import BLACK, after, due, results


def test_two_dice_move_two_checkers_or_one():
    assert results("classic 22,15/1 w", "4-1") == {"18,14", "21,11", "17,15", "22,10"}


def test_a_double_is_four_steps():
    assert results("classic 22/1 w", "2-2") == {"14"}


def test_plays_that_leave_one_position_are_one_play():
    assert len(Position.parse("classic 22/1 w").plays("4-1")) == 1


def test_one_opposing_checker_closes_a_point():
    # Black's 6 is White's 18.
    assert results("classic 22,15/6 w", "4-1") == {"21,11", "17,15", "22,10"}


def test_the_point_between_must_be_open():
    # Black's 9 and 6 are White's 21 and 18, so the way to 17 is shut.
    assert results("classic 22/9,6 w", "4-1") == {"22"}


def test_both_dice_must_be_played_if_they_can_be():
    # After 22/16 no three could be played: White's 19, 13 and 7 are closed.
    assert results("classic 22,10/19,7,1 w", "6-3") == {"22,1"}


def test_of_two_dice_that_exclude_each_other_the_larger_is_played():
    assert results("classic 22/5 w", "4-1") == {"18"}


def test_the_smaller_die_is_played_if_the_larger_cannot_be():
    assert results("classic 22/6,5 w", "4-1") == {"21"}


def test_a_double_is_played_as_far_as_it_goes():
    assert results("classic 22/4 w", "2-2") == {"18"}


def test_a_pass_is_the_one_play_when_nothing_moves():
    (play,) = Position.parse("classic 22/9,6 w").plays("4-1")
    assert play.steps == ()
    assert due(play.position) == (BLACK, ())


@pytest.mark.parametrize("rules", ["classic", "sport", "tbilisi", "fevga"])
def test_what_is_left_of_a_double_burns(rules):
    assert due(after(f"{rules} 22/4 w", "2-2: 22/18")) == (BLACK, ())


@pytest.mark.parametrize("rules", [rules.name for rules in RULE_SETS])
def test_a_position_accepts_an_opening_double(rules):
    assert all(len(play.steps) == 4 for play in Position.start(rules).plays("2-2"))
