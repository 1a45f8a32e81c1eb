from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
import pytest

from bots.samples import RULES, STALEMATE, pip_lead
from nardy_core import IllegalPlayError, NardyError, Position, batch, bots

START = Position.start("classic")


def histories(pool, *players):
    """For each game's number, its (position, roll) pairs and then its final position."""
    games = defaultdict(list)
    while pool:
        numbers = pool.numbers
        for number, position, roll in zip(numbers, batch.unpack(pool.rows), pool.rolls.tolist(), strict=True):
            games[number].append((position, tuple(roll)))
        finished = pool.step(pool.choose(*players))
        assert (numbers[finished.slots] == finished.numbers).all()
        for number, position in zip(finished.numbers, batch.unpack(finished.rows), strict=True):
            games[number].append((position, None))
    return games


@pytest.mark.parametrize("rules", RULES)
def test_games_are_legal_and_whole(rules):
    start = Position.start(rules, "draw")
    games = histories(bots.Pool(start, 2, games=5, seed=1), "random", "heuristic")
    assert sorted(games) == list(range(5))
    for stages in games.values():
        assert stages[0][0] == start
        assert stages[-1][0].outcome()
        for (position, roll), (after, _) in pairwise(stages):
            assert (roll == (0, 0)) == bool(position.owed)
            assert after in [play.position for play in position.plays(None if position.owed else roll)]


@pytest.mark.parametrize("bot", ["random", "heuristic", pip_lead])
def test_a_game_depends_only_on_the_seed_and_its_number(bot):
    def games(size, **options):
        return histories(bots.Pool(Position.start("giul"), size, games=6, **options), bot)

    assert games(1, seed=5) == games(4, seed=5, threads=2) == games(50, seed=5)
    assert games(6, seed=5) != games(6, seed=6)
    assert games(6) != games(6)


def test_a_pool_large_enough_for_threads():
    def rows(threads):
        pool = bots.Pool(Position.start("short"), 20_000, seed=1, threads=threads)
        for _ in range(2):
            pool.step(pool.choose("heuristic"))
        return pool.rows

    assert (rows(1) == rows(3)).all()


def test_a_sides_dice_do_not_depend_on_the_play():
    def whites_rolls(bot):
        stages = histories(bots.Pool(Position.start("gulbar"), 1, games=1, seed=2), bot)[0]
        return [roll for position, roll in stages if position.turn == 0 and not position.owed][:20]

    assert whites_rolls("random") == whites_rolls("heuristic")


def test_an_endless_pool_restarts_games_in_their_slots():
    start = Position.parse("classic 1/1 w")
    pool = bots.Pool(start, 3, seed=1)
    finished = pool.step([0, 1, 2])
    assert (finished.slots.tolist(), finished.outcomes.values.tolist()) == ([0, 1, 2], [1, 1, 1])
    assert (batch.unpack(pool.rows), pool.numbers.tolist()) == ([start] * 3, [3, 4, 5])


@pytest.mark.parametrize(("rules", "rolls"), [("classic", 36), ("short", 30), ("sport", 30)])
def test_opening_dice_are_fair_and_no_double_where_the_lot_is_played(rules, rolls):
    counts = Counter(map(tuple, bots.Pool(Position.start(rules), 1000 * rolls, seed=1).rolls.tolist()))
    assert len(counts) == rolls
    assert all(abs(count - 1000) < 130 for count in counts.values())


def test_the_random_bot_is_uniform():
    pool = bots.Pool(Position.start("short"), 60_000, seed=1)
    picks = (pool.choose("random") - pool.candidates()[1][:-1])[(pool.rolls == (6, 5)).all(axis=1)]
    counts = np.bincount(picks)
    assert len(counts) == len(Position.start("short").plays((6, 5)))
    assert np.abs(counts - counts.mean()).max() < 4 * counts.mean() ** 0.5


def test_each_bot_sees_only_its_own_candidates():
    seen = []
    histories(
        bots.Pool(START, 3, games=5, seed=1), "random", lambda rows: seen.extend(batch.turns(rows)) or pip_lead(rows)
    )
    assert set(seen) == {0}


@pytest.mark.parametrize(
    ("choices", "error", "message"),
    [
        ([0, 0], IllegalPlayError, "row 1: a choice is an index in children"),
        ([-1, 1], IllegalPlayError, "row 0"),
        ([0, 2**40], IllegalPlayError, "row 1"),
        ([0], NardyError, r"shape \(2,\)"),
        ([0.0, 1.0], TypeError, "integer"),
    ],
)
def test_a_bad_choice_changes_nothing(choices, error, message):
    pool, fresh = bots.Pool(START, 2, seed=1), bots.Pool(START, 2, seed=1)
    with pytest.raises(error, match=message):
        pool.step(choices)
    for each in (pool, fresh):
        each.step(each.choose("random"))
    assert (pool.rows == fresh.rows).all()
    assert (pool.rolls == fresh.rolls).all()


def test_a_pools_arrays_cannot_be_changed():
    pool = bots.Pool(START, 2, seed=1)
    assert not any(array.flags.writeable for array in (pool.rows, pool.rolls, pool.numbers, *pool.candidates()))


def test_an_empty_pool_can_still_step():
    pool = bots.Pool(START, 2, games=0)
    assert len(pool.step(pool.choose(pip_lead)).rows) == len(pool.step([]).rows) == 0


@pytest.mark.parametrize(
    ("position", "options", "error", "message"),
    [
        (START, {"size": 0}, NardyError, "size must be from 1 to 1048576, not 0"),
        (START, {"size": 10**30}, NardyError, "size must be from 1 to 1048576"),
        (START, {"size": 1.5}, TypeError, "size must be an integer"),
        (START, {"size": 1, "games": -1}, NardyError, "games"),
        (START, {"size": 1, "seed": -1}, NardyError, "seed"),
        (START, {"size": 1, "threads": 0}, NardyError, "threads"),
        ("classic", {"size": 1}, TypeError, "must be a Position"),
        (Position.parse(STALEMATE), {"size": 1}, NardyError, "the game is over"),
    ],
)
def test_bad_pools(position, options, error, message):
    with pytest.raises(error, match=message):
        bots.Pool(position, **options)
