"""The stand-in for gnubg_nn, against that package."""

import numpy as np
import pytest

from nardy_core import NardyError, Position, Side, bots
from nardy_core.adapters import gnubg_nn as ours
from nardy_core.cli._workload import random_stages
from nardy_core.table import MatchState


def board_of(position):
    return [position.counts(side)[1:] for side in (position.turn.opponent, position.turn)]


START = board_of(Position.start("short"))
AHEAD = Position.parse("short 13:2,9:3,8:3,6:3,5:2,4:2/24:2,13:4,8:3,6:4,5:2 w")
KEY = ours.key_of_board(board_of(AHEAD))


@pytest.fixture
def theirs():
    return pytest.importorskip("gnubg_nn")


@pytest.fixture
def both(theirs):
    """Each is left as it was found."""
    yield ours, theirs
    for engine in (ours, theirs):
        engine.set.score(0, 0)
        engine.set.cube(1)


def test_every_name_and_constant_is_there(theirs):
    assert sorted(ours.__all__) == sorted(theirs.__all__)
    assert {name for name in dir(theirs.set) if name[0] != "_"} == {name for name in dir(ours.set) if name[0] != "_"}
    constants = [name for name in theirs.__all__ if isinstance(getattr(theirs, name), int)]
    assert [getattr(ours, name) for name in constants] == [getattr(theirs, name) for name in constants]


def test_boards_and_their_classes(theirs):
    boards = [board_of(position) for position, _ in random_stages("short", 60, seed=1).calls()]
    for board in [*boards, [START[0], [0] * 25]]:
        for name in ("position_id", "key_of_board", "classify"):
            assert getattr(ours, name)(board) == getattr(theirs, name)(board), (name, board)
        assert ours.board_from_position_id(ours.position_id(board)) == board
    assert {*map(ours.classify, boards)} == {1, 2, 3, 4, 5}


def test_races(theirs):
    for number in (*range(1, 54264, 487), 54263):
        home = ours.bearoff_id_2_pos(number)
        assert home == theirs.bearoff_id_2_pos(number)
        own, other = ours.bearoff_probabilities(home), theirs.bearoff_probabilities(number)
        assert own[: len(other)] == pytest.approx(other[: len(own)], abs=0.002)
    for pips in (1, 4, 10, 17, 60, 399):
        assert ours.one_checker_race(pips) == pytest.approx(theirs.one_checker_race(pips), abs=0.04)
    assert ours.one_checker_race(4) == pytest.approx((1 + 2 / 36, (2 * 34) ** 0.5 / 36))


@pytest.mark.parametrize("depth", [0, 1, ours.p_prune])
def test_chances_are_the_movers(theirs, depth):
    own, other = (each.probabilities(board_of(AHEAD), depth) for each in (ours, theirs))
    assert (type(own), own) == (tuple, pytest.approx(other, abs=0.03))


@pytest.mark.parametrize(("score", "side"), [((0, 0), b"O"), ((3, 5), b"O"), ((3, 5), b"X"), ((1, 4, 1), b"X")])
def test_best_move(both, score, side):
    for engine in both:
        engine.set.score(*score)
    own, other = (each.best_move(START, 3, 1, 0, side, 1, 1, 1) for each in both)
    assert (sorted(own[0]), *own[1:3]) == (sorted(other[0]), *other[1:3])
    assert sorted(key for key, *_ in own[3]) == sorted(key for key, *_ in other[3])
    (key, steps, chances, equity), (its_key, its_steps, its_chances, its_equity) = own[3][0], other[3][0]
    assert (key, sorted(steps), chances) == (its_key, sorted(its_steps), pytest.approx(its_chances, abs=0.02))
    assert equity == pytest.approx(its_equity, abs=0.06)
    assert ours.bestmove(pos=START, dice1=3, dice2=1, s=side.decode()) == own[0]


@pytest.mark.parametrize("text", ["short 6:5,5:5,4:4/1:2 w", "short bar/6:2,5:2 w", "short 9/6:9 w"])
def test_a_pass_and_a_resignation(theirs, text):
    own, other = (each.best_move(board_of(Position.parse(text)), 6, 5, r=1, list=1) for each in (ours, theirs))
    assert (len(own[0]), own[1], len(own[2])) == (len(other[0]), other[1], len(other[2]))


def test_a_certain_gammon_is_resigned_as_one():
    assert ours.best_move(board_of(Position.parse("short 9:5,8:5,7:5/1:2 w")), 6, 5, r=1)[1] == 2


@pytest.mark.parametrize(("side", "cube"), [(b"O", (1,)), (b"X", (1,)), (b"O", (2, b"O")), (b"X", (2, b"X"))])
def test_the_cube(both, side, cube):
    for engine in both:
        engine.set.score(5, 7)
        engine.set.cube(*cube)
    counts = [AHEAD.counts(Side.WHITE)[25 - at] - AHEAD.counts(Side.BLACK)[at] for at in range(1, 25)]
    own, other = (each.evaluate_cube_decision([0, *counts, 0], s=side, i=1) for each in both)
    assert own[3:] == pytest.approx(other[3:], abs=0.025)
    assert [*map(type, own)] == [*map(type, other)]
    assert own[:3] == other[:3] or side == b"O"  # That one is close.
    assert ours.evaluate_cube_decision(KEY, s=side) == own[0]
    for away in ((3, 5), (2, 1), (0, 1), (1, 1), (9, 4)):
        assert ours.equities.value(*away) == pytest.approx(both[1].equities.value(*away), abs=0.03)


def test_the_cube_for_money_is_the_advisors():
    decision = bots.Advisor().cube(AHEAD, MatchState(cube_limit=4096))
    assert ours.evaluate_cube_decision(KEY, 2, i=1)[3:] == (decision.no_double, decision.take, decision.drop)


def test_a_rollout_with_the_cube(both):
    race = ours.key_of_board(board_of(Position.parse("short 6:3,5:3,4:2/6:2,5:2,4:2,2 w")))
    for engine in both:
        engine.set.score(3, 5)
        engine.set.seed(1)
    own, other = ours.cubeful_rollout(race), both[1].cubeful_rollout(race)
    assert (own[0], own[2::2]) == (pytest.approx(other[0], abs=0.06), pytest.approx(other[2::2], abs=0.15))
    assert (sum(own[2::2]), np.dot(own[1::2], own[2::2])) == pytest.approx((1, own[0]))


@pytest.mark.parametrize("depth", [0, 1])
def test_a_rollout_without_it(depth):
    """The original's refuses every number of games."""
    ours.set.seed(1)
    chances, errors = ours.rollout(KEY, 20, depth, nt=8, std=1)
    assert chances == pytest.approx(ours.probabilities(board_of(AHEAD), 2), abs=0.04)
    assert 0 < errors[0] < 0.02
    ours.set.seed(1)
    assert ours.rollout(KEY, 20, depth, nt=8) == chances
    assert {die for _ in range(99) for die in ours.roll()} == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ours.Trainer([]), "cannot stand in for Trainer: .*`nardy train`"),
        (lambda: ours.pub_best_move(START, 2, 1), "pubeval"),
        (lambda: ours.set.equities("gnur"), "set.equities"),
        (lambda: ours.evaluate_cube_decision(KEY, p=(0.5, 0, 0, 0, 0)), "leave the chances out"),
        (lambda: ours.set.score(3, 5, 1), "Crawford"),
        (lambda: ours.set.score(0, 5), "both sides"),
        (lambda: ours.set.cube(2), "has an owner"),
        (lambda: ours.best_move(START, 2, 1, s="Z"), "'X' or 'O'"),
        (lambda: ours.best_move(START[:1], 2, 1), "two sequences"),
        (lambda: ours.probabilities(START, -1), "depth"),
        (lambda: ours.rollout([0] * 25), "sequence of 26"),
        (lambda: ours.bearoff_id_2_pos(54264), "bear-off id"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(NardyError, match=message):
        call()
