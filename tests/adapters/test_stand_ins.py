"""The stand-ins for gnubg_nn and bgsage, alone and against those packages."""

import random
from collections import Counter

import numpy as np
import pytest

import nardy_core as nardy
from nardy_core import ids
from nardy_core.adapters import bgsage, gnubg_nn
from nardy_core.cli._workload import random_stages


def two_rows(mover, waiter):
    return [[side.get(point, 0) for point in range(1, 26)] for side in (waiter, mover)]


def signed_row(mover, waiter):
    points = [mover.get(point, 0) - waiter.get(25 - point, 0) for point in range(1, 25)]
    return [waiter.get(25, 0), *points, mover.get(25, 0)]


def scattered(rng):
    """Few checkers, with contact in the bear-off and on the bar, which random games seldom have."""
    mover = Counter(rng.choices([*range(1, rng.choice([4, 7, 9])), *[25] * rng.randint(0, 1)], k=rng.randint(1, 8)))
    free = [point for point in (*range(1, 7), *range(18, 26)) if 25 - point not in mover]
    return mover, Counter(rng.choices(free, k=rng.randint(0, 15))), (rng.randint(1, 6), rng.randint(1, 6))


@pytest.fixture(scope="module")
def cases():
    rng, calls = random.Random(1), random_stages("short", 30, seed=2).calls()
    played = [(at.checkers(at.turn), at.checkers(at.turn.opponent), roll) for at, roll in calls]
    closed = dict.fromkeys(range(1, 7), 2) | {25: 1}
    odd = [(closed, closed, (6, 5)), ({3: 1}, {}, (6, 1)), ({25: 15}, {25: 15}, (1, 1))]
    return [*played, *(scattered(rng) for _ in range(4000)), *odd]


def test_moves_gives_the_keys_of_gnubg_nn(cases):
    peer = pytest.importorskip("gnubg_nn")
    for mover, waiter, roll in cases:
        board = two_rows(mover, waiter)
        keys = gnubg_nn.moves(board, *roll)
        assert type(keys) is tuple
        assert sorted(keys) == sorted(peer.moves(board, *roll)), (mover, waiter, roll)
        for key in keys[:3]:
            after = peer.board_from_position_key(key)
            assert gnubg_nn.board_from_position_key(key) == after
            assert gnubg_nn.board_from_position_key(peer.position_id([*map(list, after)])) == after


def test_a_position_id_serves_as_a_key():
    for position, _ in random_stages("short", 3, seed=2).calls():
        board = two_rows(position.checkers(position.turn), position.checkers(position.turn.opponent))
        assert list(map(list, gnubg_nn.board_from_position_key(ids.position_id(position)))) == board


def test_verbose_moves_have_as_many_steps_as_gnubg_nns(cases):
    peer = pytest.importorskip("gnubg_nn")
    for mover, waiter, roll in cases[::3]:
        ours, theirs = (dict(engine.moves(two_rows(mover, waiter), *roll, 1)) for engine in (gnubg_nn, peer))
        assert {key: len(steps) for key, steps in ours.items()} == {key: len(steps) for key, steps in theirs.items()}


def test_verbose_steps_make_the_board_of_their_key(cases):
    for mover, waiter, roll in cases[::10]:
        for key, steps in gnubg_nn.moves(two_rows(mover, waiter), *roll, True):
            mine, theirs = Counter(mover), Counter(waiter)
            for source, target in steps:
                mine[source] -= 1
                mine[target] += 1
                if target and theirs.pop(25 - target, 0):
                    theirs[25] += 1
            assert list(map(list, gnubg_nn.board_from_position_key(key))) == two_rows(mine, theirs)


def test_possible_moves_gives_the_boards_of_bgsage_but_for_one_bear_off(cases):
    peer = pytest.importorskip("bgsage")
    differences = 0
    for mover, waiter, roll in cases:
        board = signed_row(mover, waiter)
        ours, theirs = bgsage.possible_moves(board, *roll), peer.possible_moves(board, *roll)
        if sorted(ours) != sorted(theirs):
            differences += 1
            last_checker_off_without_a_hit = [min(count, 0) if point else count for point, count in enumerate(board)]
            assert sum(mover.values()) == 1
            assert sorted(theirs) == sorted([*ours, last_checker_off_without_a_hit]), (mover, waiter, roll)
    assert differences < len(cases) / 100


def test_a_last_checker_must_use_both_dice_and_so_hit():
    assert bgsage.possible_moves(signed_row({3: 1}, {23: 1}), die1=6, die2=1) == [signed_row({}, {25: 1})]


@pytest.mark.parametrize(("mover", "waiter"), [({25: 1}, {6: 2, 5: 2}), ({}, {3: 1}), ({}, {})])
def test_where_nothing_moves_each_answers_as_its_model_does(mover, waiter):
    assert gnubg_nn.moves(two_rows(mover, waiter), 6, 5) == gnubg_nn.moves(two_rows(mover, waiter), 6, 5, 1) == ()
    assert bgsage.possible_moves(signed_row(mover, waiter), 6, 5) == [signed_row(mover, waiter)]


@pytest.mark.parametrize("kind", [tuple, np.array, lambda board: np.array(board, np.int8)])
def test_a_board_may_be_any_sequence(kind):
    assert gnubg_nn.moves(kind(two_rows({9: 1}, {5: 2})), np.int64(2), 1) == ("DAAAAAAAABAAAAAAAAAA",)
    assert bgsage.possible_moves(kind(signed_row({9: 1}, {5: 2})), 2, 1) == [signed_row({6: 1}, {5: 2})]


@pytest.mark.parametrize(("call", "board"), [(gnubg_nn.moves, two_rows), (bgsage.possible_moves, signed_row)])
@pytest.mark.parametrize(
    ("mover", "waiter", "die", "error", "message"),
    [
        ({6: 16}, {6: 1}, 1, nardy.InvalidPositionError, "0 to 15 checkers"),
        ({6: 1}, {6: 10**30}, 1, nardy.InvalidPositionError, "0 to 15 checkers"),
        ({25: -1}, {6: 1}, 1, nardy.InvalidPositionError, "0 to 15 checkers"),
        ({6: 1}, {25: -1}, 1, nardy.InvalidPositionError, "0 to 15 checkers"),
        ({6: 8, 5: 8}, {6: 1}, 1, nardy.InvalidPositionError, "at most 15"),
        ({6: 1}, dict.fromkeys(range(1, 19), 15), 1, nardy.InvalidPositionError, "at most 15"),
        ({6: 1.0}, {6: 1}, 1, TypeError, "integer"),
        ({6: 1}, {6: 1}, 0, nardy.InvalidRollError, "1 to 6"),
        ({6: 1}, {6: 1}, 2**64 + 1, nardy.InvalidRollError, "1 to 6"),
        ({6: 1}, {6: 1}, "3", TypeError, "integer"),
    ],
)
def test_bad_counts_and_dice_are_refused(call, board, mover, waiter, die, error, message):
    with pytest.raises(error, match=message):
        call(board(mover, waiter), 2, die)


def test_bad_boards_are_refused():
    with pytest.raises(nardy.InvalidPositionError, match="held by both sides"):
        gnubg_nn.moves(two_rows({6: 1}, {19: 1}), 2, 1, 1)
    with pytest.raises(nardy.InvalidPositionError, match="sequence of 25, not of 24"):
        gnubg_nn.moves([[0] * 25, [0] * 24], 2, 1)
    with pytest.raises(TypeError, match="sequence of 26, not NoneType"):
        bgsage.possible_moves(None, 2, 1)


@pytest.mark.parametrize(
    "key",
    [
        *["", "A" * 21, "a" * 20, "Q" * 20, "А" * 20, "P" * 20, "A" * 19 + "B", "PPPP" + "A" * 16],
        *["A" * 13, "A" * 15, "A" * 18, "А" * 14, "/" * 14, "4HPwATDgc/ABM!", "4HPwATDgc/ABMA==", "4HPwATDgc/AB=="],
    ],
)
def test_bad_keys_are_refused(key):
    with pytest.raises(nardy.NotationError, match="position key"):
        gnubg_nn.board_from_position_key(key)
