"""How many checkers may leave the head."""

import pytest

from nardy_core import Position

from .helpers import after, results


@pytest.mark.parametrize("rules", ["classic", "sport", "gulbar", "crazy", "crazy-gulbar"])
def test_one_checker_leaves_the_head(rules):
    assert results(Position.start(rules), "4-1") == {"24:14,19"}


@pytest.mark.parametrize("rules", ["tbilisi", "khachapuri"])
def test_any_number_leave_the_head_in_tbilisi(rules):
    assert results(f"{rules} 24:4/24:4 w", "6-6") == {"18:4"}


@pytest.mark.parametrize("rules", ["classic", "gulbar", "crazy", "crazy-gulbar"])
@pytest.mark.parametrize(
    ("roll", "expected"),
    [("3-3", {"24:13,18:2", "24:13,21,15"}), ("4-4", {"24:13,16:2"}), ("6-6", {"24:13,18:2"})],
)
def test_first_threes_fours_and_sixes_take_two(rules, roll, expected):
    assert results(Position.start(rules), roll) == expected


@pytest.mark.parametrize(("roll", "expected"), [("1-1", "24:14,20"), ("2-2", "24:14,16"), ("5-5", "24:14,4")])
def test_other_first_doubles_take_one(roll, expected):
    assert results(Position.start("classic"), roll) == {expected}


def test_the_exception_holds_whatever_else_is_in_the_way():
    # White's 6 is Black's 18.
    assert results("classic 24:14,6/24:15 b", "3-3") == {"24:13,21:2"}


def test_there_is_no_exception_once_a_checker_has_left():
    assert results("classic 24:14,13/24:15 w", "6-6") == {"24:13,18,1"}


def test_a_first_roll_that_is_passed_uses_up_the_exception():
    position = after("classic 24:13,11,10/24:15 b", "2-1: pass", "6-5: 24/13")
    assert results(position, "6-6") == {"24:14,18"}


@pytest.mark.parametrize("rules", ["classic", "crazy"])
def test_first_fives_take_two_after_the_opponents_threes(rules):
    assert results(after(Position.start(rules), "3-3: 24/21 24/15"), "5-5") == {"24:13,14:2"}


def test_first_fives_take_one_against_another_board_that_closes_the_same_point():
    assert results(after(Position.start("classic"), "2-1: 24/21"), "5-5") == {"24:14,14"}


@pytest.mark.parametrize("rules", ["sport", "gulbar", "crazy-gulbar"])
def test_the_other_games_have_no_exception_for_fives(rules):
    assert results(f"{rules} 24:13,21,15/24:15 b", "5-5") == {"24:14,14"}


def test_only_black_has_the_exception_in_sport():
    assert results(Position.start("sport"), "4-4") == {"24:14,16"}
    assert results(after(Position.start("sport"), "6-5: 24/13"), "4-4") == {"24:13,16:2"}


def test_first_ones_take_two_in_crazy_gulbar():
    assert results(Position.start("crazy-gulbar"), "1-1") == {"24:14,20", "24:13,23,21", "24:13,22:2"}


def test_the_two_of_crazy_gulbar_last_the_run():
    one_taken = after(Position.start("crazy-gulbar"), "1-1: 24/20")
    assert results(one_taken) == {"24:13,22,14", "24:13,20,16", "24:13,18:2"}
    both_taken = after(Position.start("crazy-gulbar"), "1-1: 24/22(2)")
    assert results(both_taken) == {"24:13,22,14", "24:13,20,16", "24:13,18:2"}


def test_crazy_gulbar_takes_one_in_a_whole_run():
    assert results(after("crazy-gulbar 24:3/2 w", "1-1: 24/20")) == {"24:2,16"}


def test_crazy_takes_one_in_each_stage_of_a_run():
    assert results(after("crazy 24:3/2 w", "1-1: 24/20")) == {"24,20,16", "24,18:2"}


def test_a_reroll_has_its_own_allowance():
    assert results(after("gulbar 24:3/3 w", "1-1: 24/20"), "6-4") == {"24:2,10", "24,20,14", "24,18,16"}


def test_leftovers_have_their_own_allowance_and_are_no_first_roll():
    position = after(Position.start("gulbar"), "6-6: 24/18(2)")
    assert results(position) == {"24:14,18"}


@pytest.mark.parametrize("rules", ["fevga", "giul"])
class TestFevgasHead:
    def test_the_second_checker_waits_for_the_first(self, rules):
        assert results(f"{rules} 24:14,20/24:15 w", "2-1") == {"24:14,17"}

    def test_standing_on_the_opponents_head_is_not_passing_it(self, rules):
        assert results(f"{rules} 24:14,15/22:15 w", "2-1") == {"24:14,12"}

    def test_the_head_opens_from_the_step_that_passes(self, rules):
        assert results(f"{rules} 24:14,13/24:15 w", "2-1") == {"24:14,10", "24:13,23,11"}

    def test_then_any_number_may_leave(self, rules):
        assert results(f"{rules} 24:14,1/24:15 w", "6-6") == {"24:10,18:4,1"}

    def test_there_is_no_first_roll_exception(self, rules):
        assert results(Position.start(rules), "4-4") == {"24:14,16"}
