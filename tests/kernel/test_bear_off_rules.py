"""Bearing off, and steps inside home."""

import pytest

from .helpers import boards, results

ORDINARY = ["classic", "sport", "tbilisi", "gulbar", "khachapuri", "fevga", "giul", "short"]
EXACT = ["crazy", "crazy-gulbar"]


@pytest.mark.parametrize("rules", ORDINARY)
class TestOrdinaryBearOff:
    def test_all_must_be_home(self, rules):
        assert results(f"{rules} 20,2,1/1 w", "2-1") == {"17,2,1", "18,1:2"}

    def test_home_is_tested_again_after_each_step(self, rules):
        assert results(f"{rules} 8,1/1 w", "6-1") == {"2", "1:2"}

    def test_a_die_takes_a_checker_off_its_own_point_or_moves_inside_home(self, rules):
        assert results(f"{rules} 6,2,1/1 w", "6-2") == {"1", "2,1"}

    def test_a_larger_die_takes_only_the_highest(self, rules):
        assert results(f"{rules} 4,3,1/1 w", "6-5") == {"1"}

    def test_a_die_for_an_empty_point_moves_a_higher_checker(self, rules):
        assert results(f"{rules} 6:2,2/1 w", "5-4") == {"2:2,1"}


def test_a_blocked_higher_checker_still_counts_as_higher():
    # Black's 14 and 13 are White's 2 and 1.
    assert results("classic 6,3/14,13 w", "5-4") == {"6,3"}


def test_dice_count_and_not_pips():
    # 4/off would end the game with the six alone, but both dice can be played, by way of the blot.
    assert boards("short 4/23,1 w", "6-2") == {"-/bar,1"}


@pytest.mark.parametrize("rules", EXACT)
class TestExactBearOff:
    def test_only_the_exact_die_takes_a_checker_off(self, rules):
        assert results(f"{rules} 4,3/1 w", "6-3") == {"4"}

    def test_no_step_inside_home_once_all_are_home(self, rules):
        assert results(f"{rules} 6,5/1 w", "2-1") == {"6,5"}


def test_crazy_never_steps_inside_home():
    assert results("crazy 20,6/1 w", "2-1") == {"17,6"}


def test_crazy_gulbar_steps_inside_home_until_all_are_home():
    assert results("crazy-gulbar 20,6/1 w", "2-1") == {"17,6", "18,5", "19,4", "20,3"}


def test_in_crazy_gulbar_the_step_inside_home_comes_before_the_last_checker_enters():
    # 7/5 6/5 is legal as 6/5 7/5, and 7/6 6/4 as 6/4 7/6.
    assert results("crazy-gulbar 7,6/1 w", "2-1") == {"5:2", "6,4", "7,3"}
    assert results("crazy-gulbar 7/1 w", "2-1") == {"5"}
