"""Hits and the bar. White's point p is Black's 25 - p."""

from nardy_core import Position

from .helpers import boards, results


def test_the_start():
    assert str(Position.start("short")) == "short 24:2,13:5,8:3,6:5/24:2,13:5,8:3,6:5 w"


def test_two_opposing_checkers_close_a_point():
    assert results("short 20/10:2,9:2 w", "5-4") == {"20"}


def test_landing_on_a_blot_sends_it_to_the_bar():
    assert boards("short 20/14,1 w", "5-4") == {"11/bar,1"}


def test_a_blot_is_hit_in_passing():
    assert boards("short 20/10,1 w", "5-4") == {"11/bar,1", "11/10,1"}


def test_a_double_can_hit_four_times():
    assert boards("short 20/13,11,9,7 w", "2-2") == {"12/bar:4"}


def test_the_bar_is_entered_before_any_other_step():
    assert results("short bar,10/12 w", "4-2") == {"19,10", "21,8", "23,6"}


def test_nothing_moves_while_a_checker_cannot_enter():
    assert results("short bar,10/4:2,2:2 w", "4-2") == {"bar,10"}


def test_a_second_checker_on_the_bar_burns_the_die_that_cannot_enter():
    assert results("short bar:2,10/4:2 w", "4-2") == {"bar,23,10"}


def test_a_checker_on_the_bar_stops_the_bear_off():
    assert results("short bar,2,1/12 w", "2-1") == {"22,2,1", "23,1:2"}


def test_there_is_no_head():
    assert "18:4" in results("short 24:4/12 w", "6-6")


def test_there_is_no_ban_on_walls():
    assert "9,8,7,6,5,4" in results("short 12,8,7,6,5,4/24:15 w", "2-1")
