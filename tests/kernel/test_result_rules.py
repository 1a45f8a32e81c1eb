"""How a game ends, under each ending."""

import pytest

from nardy_core import RULE_SETS, Position

from .helpers import BLACK, WHITE, after, due


@pytest.mark.parametrize("rules", [rules.name for rules in RULE_SETS])
class TestEveryRuleSet:
    def test_oin(self, rules):
        assert after(f"{rules} 2,1/3:14 w", "2-1: 2/off 1/off").outcome() == (WHITE, "oin", 1)

    def test_mars(self, rules):
        assert after(f"{rules} 3:15/2,1 b", "2-1: 2/off 1/off").outcome() == (BLACK, "mars", 2)

    def test_a_finished_game_has_no_plays(self, rules):
        assert after(f"{rules} 1:4/3 w", "1-1: 1/off(4)").plays("2-1") == []

    def test_giveaway_is_lost_by_finishing_and_always_for_one_point(self, rules):
        assert after(f"{rules} 1/3:15 w ending=giveaway", "1-1: 1/off").outcome() == (BLACK, "giveaway", 1)

    def test_under_the_draw_ending_black_gets_a_last_roll(self, rules):
        position = after(f"{rules} 1/3,2 w ending=draw", "1-1: 1/off")
        assert position.outcome() is None
        assert position.is_last_roll
        assert due(position) == (BLACK, ())
        assert after(position, "3-2: 3/off 2/off").outcome() == (None, "draw", 0)

    def test_white_gets_none(self, rules):
        assert after(f"{rules} 1/1 b ending=draw", "1-1: 1/off").outcome() == (BLACK, "oin", 1)

    def test_the_last_roll_is_a_single_stage(self, rules):
        assert after(f"{rules} -/20 b ending=draw", "1-1: 20/16").outcome() == (WHITE, "oin", 1)

    def test_mars_is_judged_after_the_last_roll(self, rules):
        position = f"{rules} -/7,6:14 b ending=draw"
        assert after(position, "6-1: 7/6 6/off").outcome() == (WHITE, "oin", 1)
        assert after(f"{rules} -/10,6:14 b ending=draw", "2-1: 10/7").outcome() == (WHITE, "mars", 2)


@pytest.mark.parametrize(
    ("loser", "kind", "points"),
    [("bar,3:14", "koks", 3), ("24,3:14", "koks", 3), ("19,3:14", "koks", 3), ("18:15", "mars", 2), ("bar", "oin", 1)],
)
def test_koks_needs_a_checker_on_the_bar_or_in_the_winners_home(loser, kind, points):
    assert Position.parse(f"short -/{loser} b").outcome() == (WHITE, kind, points)


def test_long_games_have_no_koks():
    assert Position.parse("classic -/24:15 b").outcome() == (WHITE, "mars", 2)


def test_a_game_can_be_won_on_inherited_dice():
    assert after("gulbar 20/2:2 w", "2-2: 20/16", "2/off(2)").outcome() == (BLACK, "oin", 1)


def test_finishing_on_inherited_dice_gives_black_his_last_roll():
    position = after("gulbar 2:2/20 b ending=draw", "2-2: 20/16", "2/off(2)")
    assert position.is_last_roll
    assert due(position) == (BLACK, ())


@pytest.mark.parametrize("ending", ["normal", "draw", "giveaway"])
def test_stalemate_is_a_draw(ending):
    stuck = {19: 2, 6: 1, 5: 1, 4: 1, 3: 1, 2: 1, 1: 1}
    assert Position(stuck, stuck, rules="crazy", ending=ending).outcome() == (None, "stalemate", 0)


def test_one_stuck_side_is_no_stalemate():
    assert Position.parse("crazy 19,9,6,5,4,3,2,1/19,6,5,4,3,2,1 b").outcome() is None


def test_stalemate_ends_the_game_even_with_dice_owed():
    position = after("crazy 19,9,6,5,4,3,2,1/19,6,5,4,3,2,1 w", "3-3: 9/6")
    assert position.outcome() == (None, "stalemate", 0)


def test_two_closed_boards_are_a_stalemate():
    side = "bar:3,6:2,5:2,4:2,3:2,2:2,1:2"
    assert Position.parse(f"short {side}/{side} b").outcome() == (None, "stalemate", 0)
