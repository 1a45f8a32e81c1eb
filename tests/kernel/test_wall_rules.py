"""Six points in a row. Black's route runs along White's 12 to 1, and then along White's 24 to 13."""

import pytest

from nardy_core import InvalidPositionError, Position

from .helpers import results

ALL_BEHIND = ["classic", "sport", "tbilisi", "gulbar", "khachapuri", "crazy", "crazy-gulbar"]


@pytest.mark.parametrize("rules", ALL_BEHIND)
def test_a_play_may_not_end_with_a_wall_before_all_fifteen(rules):
    found = results(f"{rules} 23,20,19,18,17,16/24:15 w", "6-2")
    assert "21,20,19,18,17,10" in found
    assert "20,19,18,17,16,15" not in found


@pytest.mark.parametrize("opponent", ["24:14,2", "24:14"], ids=["on the board", "borne off"])
def test_one_checker_ahead_allows_the_wall(opponent):
    assert "20,19,18,17,16,15" in results(f"classic 23,20,19,18,17,16/{opponent} w", "6-2")


def test_a_wall_may_cross_from_the_movers_1_to_his_24():
    with pytest.raises(InvalidPositionError):
        Position.parse("classic 24,23,22,3,2,1/24:15 w")


def test_no_wall_crosses_the_end_of_the_opponents_route():
    assert "15,14,13,12,11,10" in results("classic 18,14,13,12,11,10/21:15 w", "2-1")


@pytest.mark.parametrize("rules", ALL_BEHIND)
@pytest.mark.parametrize("turn", "wb")
def test_a_standing_banned_wall_is_invalid(rules, turn):
    with pytest.raises(InvalidPositionError):
        Position.parse(f"{rules} 10,9,8,7,6,5/24:15 {turn}")


def test_a_wall_may_come_and_go_within_a_play():
    # The only six, 12/6, closes the wall, and the next bears that checker off.
    assert results("classic 12,5,4,3,2,1/19:15 w", "6-6") == {"3,2,1"}


def test_sport_bans_the_wall_even_in_passing():
    assert results("sport 12,5,4,3,2,1/19:15 w", "6-6") == {"12,5,4,3,2,1"}


def test_in_sport_one_clean_order_is_enough():
    # 9/6 would close the wall, but 9/8/5 does not.
    assert "5:2,4,3,2,1" in results("sport 9,5,4,3,2,1/19:15 w", "3-1")


def test_a_ban_can_burn_a_die():
    # The second six would close the wall, and with the straggler stuck on 13 no third could open it.
    assert results("classic 18,13,5,4,3,2,1/19:15 w", "6-6") == {"13,12,5,4,3,2,1"}


def test_a_ban_can_make_the_smaller_die_legal():
    # Black closes White's 12 to 7. The only six, 20/14, makes a wall that no five can open.
    found = results("classic 20,18:2,17,16,15,13/24:10,23,22,21,20,19 w", "6-5")
    assert found == {"18:2,17,16,15:2,13", "20,18,17,16,15,13:2"}


@pytest.mark.parametrize("rules", ["fevga", "giul"])
class TestFevgasWalls:
    def test_a_wall_before_all_fifteen_is_free(self, rules):
        assert "20,19,18,17,16,15" in results(f"{rules} 23,20,19,18,17,16/24:15 w", "6-2")

    def test_the_starting_quarter_may_not_be_closed(self, rules):
        found = results(f"{rules} 24:2,23,22,21,20/1 w", "3-2")
        assert "24,23,22:2,21,17" in found
        assert "24,23,22,21,20,19" not in found

    def test_a_closed_starting_quarter_is_invalid(self, rules):
        with pytest.raises(InvalidPositionError):
            Position.parse(f"{rules} 24,23,22,21,20,19/1 b")

    def test_the_starting_quarter_may_be_closed_in_passing(self, rules):
        assert "24,23,22,21,20,4" in results(f"{rules} 24:2,23,22,21,20/1 w", "5-5")

    def test_a_stack_of_all_fifteen_may_not_be_walled_in(self, rules):
        assert "11,10,9,8,7,6" not in results(f"{rules} 14,10,9,8,7,6/24:15 w", "2-1")

    def test_a_stack_of_fourteen_may(self, rules):
        assert "11,10,9,8,7,6" in results(f"{rules} 14,10,9,8,7,6/24:14,3 w", "2-1")

    def test_a_stack_at_home_has_no_six_points_before_it(self, rules):
        assert "17,16,15,14,13,12" in results(f"{rules} 20,16,15,14,13,12/6:15 w", "2-1")

    def test_a_standing_wall_must_be_opened(self, rules):
        found = results(f"{rules} 20,11:2,10:2,9:2,8:2,7:2,6/24:15 w", "6-5")
        assert "14,11:2,10:2,9:2,8:2,7:2,1" in found
        assert "11:2,10:2,9:3,8:2,7:2,6" not in found

    def test_it_must_be_opened_even_at_the_cost_of_a_die(self, rules):
        # 13/8/2 would use both dice. After 6/1 there is no six, for Black stands on White's 7.
        assert results(f"{rules} 13:2,6,5:2,4:2,3:2,2:2,1:2/19:15 w", "6-5") == {"13:2,5:2,4:2,3:2,2:2,1:3"}

    def test_the_ban_lapses_if_no_play_opens_the_wall(self, rules):
        found = results(f"{rules} 20,6:2,5:2,4:2,3:2,2:2,1:2/19:15 w", "6-5")
        assert found == {"9,6:2,5:2,4:2,3:2,2:2,1:2", "14,6,5:2,4:2,3:2,2:2,1:3"}
