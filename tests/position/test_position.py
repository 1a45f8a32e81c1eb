import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

import nardy_core as nardy
from nardy_core import InvalidPositionError, InvalidRollError, NardyError, NotationError, Position, Side

parse = Position.parse


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("long", "classic"),
        ("Long Narde", "classic"),
        ("BACKGAMMON", "short"),
        ("ShortNarde", "short"),
        ("Nardgammon", "sport"),
        ("crazy_gulbar", "crazy-gulbar"),
        ("Crazy Fevga", "giul"),
        ("ДЛИННЫЕ НАРДЫ", "classic"),
    ],
)
def test_rule_sets_are_found_by_alias_in_any_case(alias, name):
    assert Position.start(alias).rules == nardy.rule_set(alias).name == name


def test_unknown_names_list_the_choices():
    with pytest.raises(NotationError, match="unknown rule set 'chess': choose from classic, sport"):
        Position.start("chess")
    with pytest.raises(NotationError, match="unknown ending 'sudden': choose from normal, draw, giveaway"):
        Position.start(ending="sudden")


def test_a_position_is_built_from_two_mappings():
    built = Position({24: 14, 18: np.int8(1), 3: 0}, {24: 15}, rules="fevga", turn=Side.BLACK, ending="draw")
    assert str(built) == "fevga 24:14,18/24:15 b ending=draw"
    assert (built.checkers(Side.WHITE), built.turn, built.ending) == ({24: 14, 18: 1}, Side.BLACK, nardy.Ending.DRAW)


@pytest.mark.parametrize(
    ("white", "error", "cause"),
    [
        ({24: 16}, InvalidPositionError, r"at most 15 checkers \(White\)"),
        ({24: 15, 3: 1}, InvalidPositionError, r"at most 15 checkers \(White\)"),
        ({24: 10**5000}, InvalidPositionError, "at most 15 checkers"),
        ({24: -1}, InvalidPositionError, r"negative \(White's 24\)"),
        ({0: 1}, InvalidPositionError, r"from 1 to 24.*White's 0"),
        ({26: 1}, InvalidPositionError, r"from 1 to 24.*White's 26"),
        ({25: 1}, InvalidPositionError, r"long games have no bar \(White\)"),
        ({12: 1}, InvalidPositionError, r"held by both sides \(White's 12\)"),
        (dict.fromkeys(range(19, 25), 1), InvalidPositionError, r"wall.*\(White's 24, 23, 22, 21, 20, 19\)"),
        ({24: 1.5}, TypeError, "not a pair of integers"),
        (24, TypeError, "a mapping of point to count"),
        ([24], nardy.InvalidPositionError, "an array has 24 counts"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause_and_place(white, error, cause):
    with pytest.raises(error, match=cause):
        Position(white, {24: 15})


@pytest.mark.parametrize("turn", "wb")
@pytest.mark.parametrize(
    ("board", "cause"),
    [("24:15/bar", r"no bar \(Black\)"), ("24:15/24,23,22,21,20,19", r"wall.*\(Black's 24, 23, 22, 21, 20, 19\)")],
)
def test_the_side_at_fault_is_named_whoever_is_on_turn(board, cause, turn):
    with pytest.raises(InvalidPositionError, match=cause):
        parse(f"classic {board} {turn}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not position text"),
        ("classic 24:15 w", "is not position text"),
        ("classic 24:15/24:15 x", "w or b, not 'x'"),
        ("classic 24:15,/24:15 w", "'' in position text is not a point"),
        ("classic 24:x/24:15 w", "'24:x' in position text"),
        ("classic 24:14,24/24:15 w", "point 24 is listed twice"),
        ("classic ٢٤/24:15 w", "is not a point"),
        ("classic 24:15/24:15 w colour=red", "unknown key 'colour'"),
        ("classic 24:15/24:15 w ending=draw ending=draw", "given twice"),
        ("giul 24:15/24:15 w owed=5,4", "one to four equal dice"),
        ("giul 24:15/24:15 w rolls=1", "White's and Black's counts"),
    ],
)
def test_malformed_text_says_what_is_wrong(text, cause):
    with pytest.raises(NotationError, match=cause):
        parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("classic 24:15/24:15 w owed=5 inherited=yes", "never owed"),
        ("classic 24:15/24:15 w reroll=yes", "no re-roll"),
        ("gulbar 24:15/24:15 w owed=5 inherited=yes reroll=yes", "no dice are owed when a re-roll is due"),
        ("gulbar 24:15/24:15 w owed=5,5,5,5", "must be inherited"),
        ("giul 24:15/24:15 w owed=5,5", "must be inherited"),
        ("giul 24:15/24:15 w inherited=yes", "must owe one to four steps"),
        ("giul 24:15/24:15 w owed=6 inherited=yes cancelled=yes", "below sixes"),
        ("giul 24:15/24:15 w owed=5,5,5,5 head-spent=yes", "crazy-gulbar"),
        ("giul -/24:15 b owed=5 inherited=yes ending=draw", "once a side has borne off"),
        ("classic -/- w", "only under the ending 'draw'"),
    ],
)
def test_an_impossible_turn_is_refused(text, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        parse(text)


def test_text_bytes_and_pickles_give_back_every_position(situations):
    for position, _ in situations:
        copies = [parse(str(position)), eval(repr(position)), Position.from_bytes(position.to_bytes())]
        assert {position, pickle.loads(pickle.dumps(position)), *copies} == {position}
    assert len({hash(position) for position, _ in situations}) == len({position for position, _ in situations})


def test_equal_states_are_equal_bytes():
    assert parse(" CLASSIC  18,24:14,3:0/24:15 B ending=normal rolls=7/0") == parse("classic 24:14,18/24:15 b")
    assert parse("classic 24:15/24:15 w rolls=1/0") != Position.start()
    assert Position.start() not in (Position.start("sport"), Position.start(ending="draw"), "classic", None)


def test_a_position_cannot_be_changed():
    position = Position.start()
    with pytest.raises(AttributeError):
        position.turn = Side.BLACK
    with pytest.raises(TypeError, match="immutable"):
        position.__init__({1: 1}, {1: 1})
    position.checkers(Side.WHITE).clear()
    assert copy.deepcopy(position) == position == Position.start()


def test_pips_and_checkers_borne_off(situations):
    for position, _ in situations:
        for side in Side:
            counts = position.checkers(side)
            assert position.pips(side) == sum(point * count for point, count in counts.items())
            assert position.borne_off(side) == 15 - sum(counts.values())
    assert [parse(f"short {point}:15/- w").pips(0) for point in range(1, 26)] == list(range(15, 376, 15))


@pytest.mark.parametrize(
    ("text", "walls", "longest"),
    [
        ("classic 24,23,22,3,2,1/2 w", [(3, 2, 1, 24, 23, 22)], 6),
        ("classic 15,14,13,12,11,10/6 w", [], 3),
        ("classic 23,22,21,20,19,18,17,6,5,4,3,2,1/2 w", [(6, 5, 4, 3, 2, 1), (23, 22, 21, 20, 19, 18, 17)], 7),
        ("short 8:2,7:2,6:2,5:2,4:2,3:2,2/24 w", [(3, 4, 5, 6, 7, 8)], 6),
        ("short bar:2,24:2,23:2,22/6 w", [], 2),
        ("classic -/6 b", [], 0),
    ],
)
def test_walls_and_primes_follow_the_opponents_route(text, walls, longest):
    assert (parse(text).walls(Side.WHITE), parse(text).longest_prime(Side.WHITE)) == (walls, longest)


def test_primes_of_every_length():
    for length in range(1, 12):
        for lowest in range(1, 14 - length):
            points = ",".join(map(str, reversed(range(lowest, lowest + length))))
            assert parse(f"fevga {points}/2 w").longest_prime(Side.WHITE) == length
    assert parse("fevga 24,23,22,12,11,10,9,8,7,6,5,4,3,2,1/2 w").longest_prime(Side.WHITE) == 15


@pytest.mark.parametrize("measure", ["checkers", "borne_off", "pips", "walls", "longest_prime"])
def test_a_side_is_checked(measure):
    for side in (-1, 2, 10**30):
        with pytest.raises(NardyError, match="a side is"):
            getattr(Position.start(), measure)(side)


@pytest.mark.parametrize("roll", [(5, 6), [6, 5], "6-5", "65", " 5 6 ", "6:5", np.array([6, 5], np.uint8)])
def test_a_roll_in_any_form_gives_the_same_list(roll):
    position = Position.start("short")
    assert position.plays(roll) == position.plays((6, 5))


@pytest.mark.parametrize("roll", [(7, 1), (0, 1), (1, 2**64 + 1), (6,), (1, 2, 3), (6.0, 5), "", "6", "655", "70", 65])
def test_a_bad_roll_is_refused(roll):
    with pytest.raises(InvalidRollError, match=r"a die shows 1 to 6|a roll is two dice"):
        Position.start().plays(roll)


@pytest.mark.parametrize("act", [Position.plays, Position.begin, lambda position, roll: position.play("pass", roll)])
def test_the_error_says_what_is_due(act):
    with pytest.raises(InvalidRollError, match="no roll is due: Black owes 5-5"):
        act(parse("gulbar 24:14,4/24:15 b owed=5,5 inherited=yes"), (6, 5))
    with pytest.raises(InvalidRollError, match="a re-roll is due: White"):
        act(parse("gulbar 24:14,4/24:15 w reroll=yes"), None)
    with pytest.raises(InvalidRollError, match="a roll is due: White"):
        act(Position.start(), None)


def test_a_finished_game_has_no_plays():
    finished = parse("classic -/6:15 b")
    assert finished.plays((6, 5)) == finished.plays() == []
    with pytest.raises(nardy.IllegalPlayError, match="the game is over"):
        finished.play("6/off 6/1", (6, 5))


@pytest.mark.parametrize("depth", [-1, 65, 10**30])
def test_perft_checks_its_depth(depth):
    with pytest.raises(NardyError, match="depth must be from 0 to 64"):
        nardy.perft(Position.start(), depth)


def test_importing_the_package_loads_no_dependency():
    code = "import sys, nardy_core; print(sorted({'numpy', 'click', 'tqdm'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
