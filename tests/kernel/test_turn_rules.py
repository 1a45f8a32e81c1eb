"""Re-rolls, progressions and leftovers."""

import pytest

from nardy_core import InvalidRollError, Position

from .helpers import BLACK, WHITE, after, due, results

REROLL = ["gulbar", "khachapuri"]
PROGRESSION = ["crazy", "crazy-gulbar", "giul"]


@pytest.mark.parametrize("rules", REROLL)
class TestReroll:
    def test_a_double_played_in_full_rolls_again(self, rules):
        position = after(f"{rules} 23/23 w", "1-1: 23/19")
        assert due(position) == (WHITE, ())
        assert position.is_reroll

    def test_at_most_once_in_a_turn(self, rules):
        assert due(after(f"{rules} 23/23 w", "1-1: 23/19", "1-1: 19/15")) == (BLACK, ())

    def test_the_next_turn_can_earn_another(self, rules):
        assert after(f"{rules} 23/22 w", "1-1: 23/19", "2-1: 19/16", "2-1: 22/19", "1-1: 16/12").is_reroll

    def test_a_rerolled_double_has_leftovers_too(self, rules):
        assert due(after(f"{rules} 23/23 w", "1-1: 23/19", "4-4: 19/15")) == (BLACK, (4, 4, 4))

    def test_leftovers_earn_no_reroll(self, rules):
        position = after(f"{rules} 13/23 w", "2-2: pass", "23/15")
        assert due(position) == (BLACK, ())
        assert not position.is_reroll
        assert after(position, "1-1: 15/11").is_reroll


@pytest.mark.parametrize("rules", PROGRESSION)
class TestProgression:
    def test_a_double_runs_up_to_sixes(self, rules):
        position = after(f"{rules} 23:8/1 w", "4-4: 23/19(4)")
        assert due(position) == (WHITE, (5, 5, 5, 5))
        position = after(position, "19/14(4)")
        assert due(position) == (WHITE, (6, 6, 6, 6))
        assert due(after(position, "14/8(4)")) == (BLACK, ())

    def test_it_is_cancelled_when_all_are_home(self, rules):
        assert due(after(f"{rules} 2:9/23 w", "2-2: 2/off(4)")) == (BLACK, ())

    def test_leftovers_bring_the_higher_dice_with_them(self, rules):
        position = after(f"{rules} 21/23:6 w", "5-5: 21/16")
        assert due(position) == (BLACK, (5, 5, 5))
        position = after(position, "23/18(3)")
        assert due(position) == (BLACK, (6, 6, 6, 6))
        assert position.is_inherited

    def test_a_cancelled_progression_leaves_only_its_unplayed_steps(self, rules):
        # Black's 13 is White's 1, so nothing moves once the checker is home.
        position = after(f"{rules} 7/23:6,13 w", "3-3: 7/4")
        assert due(position) == (BLACK, (3, 3, 3))
        assert due(after(position, "23/20(3)")) == (BLACK, ())

    def test_an_owed_stage_with_no_step_passes_whole(self, rules):
        assert due(after(f"{rules} 17/23:6 w", "1-1: 17/13", "pass")) == (BLACK, (2, 2, 2, 2))

    def test_the_heirs_progression_is_cancelled_when_he_is_home(self, rules):
        assert due(after(f"{rules} 20/2:9 w", "2-2: 20/16", "2/off(2)")) == (BLACK, ())


@pytest.mark.parametrize("rules", ["crazy", "giul"])
def test_coming_home_on_the_last_step_cancels_the_progression(rules):
    assert due(after(f"{rules} 10,2/23 w", "1-1: 10/6")) == (BLACK, ())


def test_in_crazy_gulbar_it_earns_one_more_die():
    position = after("crazy-gulbar 10,2:5/23 w", "1-1: 10/6")
    assert due(position) == (WHITE, (2, 2, 2, 2))
    assert due(after(position, "2/off(4)")) == (BLACK, ())


def test_coming_home_before_the_last_step_earns_no_more():
    assert due(after("crazy-gulbar 9,1:5/23 w", "1-1: 9/6 1/off")) == (BLACK, ())


def test_what_is_left_of_the_extra_die_passes_without_higher_dice():
    position = after("crazy-gulbar 10,2/23 w", "1-1: 10/6", "2/off")
    assert due(position) == (BLACK, (2, 2, 2))
    assert due(after(position, "23/17")) == (BLACK, ())


def test_crazy_begins_with_the_sixth_own_roll():
    position = Position.start("crazy")
    for _ in range(5):
        for side in (WHITE, BLACK):
            assert due(position) == (side, ())
            position = max(position.plays("1-1"), key=lambda play: min(play.position.checkers(side))).position
    assert due(position.plays("1-1")[0].position) == (WHITE, (2, 2, 2, 2))


def test_before_that_what_is_left_of_a_double_burns():
    assert due(after(Position.start("crazy"), "6-6: 24/18(2)")) == (BLACK, ())


def test_a_passed_roll_counts_towards_the_sixth():
    position = Position.parse("crazy 23:13,11,10/24:15 b")
    for _ in range(5):
        position = after(position, "2-1: pass", "2-1: 23/21 23/22")
    assert due(after(position, "5-5: 24/14")) == (WHITE, (5, 5))


@pytest.mark.parametrize("rules", REROLL + PROGRESSION)
class TestLeftovers:
    @pytest.mark.parametrize(("start", "unplayed"), [(19, 1), (17, 2), (15, 3)])
    def test_the_opponent_owes_the_unplayed_steps(self, rules, start, unplayed):
        position = after(f"{rules} {start}/23 w", f"2-2: {start}/13")
        assert due(position) == (BLACK, (2,) * unplayed)
        assert position.is_inherited
        assert results(position) == {str(23 - 2 * unplayed)}

    def test_they_never_come_back_and_he_then_rolls(self, rules):
        # Each side's second step would land on an opposing checker.
        position = after(f"{rules} 17,1/21 w", "4-4: 17/13", "21/17")
        assert due(position) == (BLACK, ())
        assert not position.is_inherited

    def test_the_dice_of_another_roll_burn(self, rules):
        assert due(after(f"{rules} 16/23 w", "4-1: 16/12")) == (BLACK, ())

    def test_owed_dice_take_no_roll(self, rules):
        position = after(f"{rules} 17/23 w", "2-2: 17/13")
        with pytest.raises(InvalidRollError):
            position.plays("2-2")


@pytest.mark.parametrize("rules", ["crazy", "giul"])
def test_a_rolled_double_with_no_step_burns(rules):
    assert due(after(f"{rules} 13/23 w", "2-2: pass")) == (BLACK, ())


@pytest.mark.parametrize("rules", [*REROLL, "crazy-gulbar"])
def test_a_rolled_double_with_no_step_passes_whole(rules):
    assert due(after(f"{rules} 13/23 w", "2-2: pass")) == (BLACK, (2, 2, 2, 2))
