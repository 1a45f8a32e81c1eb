"""`choose`, `chances`, pruned rankings and policies."""

from functools import partial

import numpy as np
import pytest

from bots.samples import POINTS, RULES, STALEMATE, pip_lead, played, rows_of
from nardy_core import (
    IllegalPlayError,
    InvalidPositionError,
    InvalidRollError,
    NardyError,
    Position,
    batch,
    bots,
    records,
)


def stages(rules, step=1):
    rows = played(rules)[::step]
    rows = rows[~batch.outcomes(rows).finished]
    return rows, np.random.default_rng(1).integers(1, 7, (len(rows), 2))


def best_children(rows, rolls, values_of):
    children, offsets = batch.successors(rows, rolls)
    return children[batch.best(rows, values_of(children), offsets)]


def plain_chances(rows, bot, depth):
    """The pruned search, stated plainly: each roll is played at depth 0, and the result searched one stage less."""
    chances = bots.chances(rows, bot).astype(float)
    for at in np.flatnonzero(~batch.outcomes(rows).finished) if depth else ():
        if bot != "network" or not bots.bearoff.covers(rows[at : at + 1])[0]:
            rolls = [(large, small) for large in range(1, 7) for small in range(1, large + 1)]
            children = bots.choose(np.repeat(rows[at : at + 1], 21), rolls, bot)
            weights = [(1 if large == small else 2) / 36 for large, small in rolls]
            chances[at] = weights @ plain_chances(children, bot, depth - 1)
    return chances


@pytest.mark.parametrize("bot", ["heuristic", pip_lead])
@pytest.mark.parametrize("rules", RULES)
def test_an_evaluator_plays_to_its_best_child(rules, bot):
    rows, rolls = stages(rules)
    wanted = best_children(rows, rolls, partial(bots.search, evaluator=bot, depth=0))
    assert np.array_equal(bots.choose(rows, rolls, bot, threads=2), wanted)


@pytest.mark.parametrize("rules", RULES)
def test_the_scouts_cost_the_network_little(rules):
    rows, rolls = stages(rules)
    chosen, (children, offsets) = bots.choose(rows, rolls), batch.successors(rows, rolls)
    assert np.add.reduceat(children == np.repeat(chosen, np.diff(offsets)), offsets[:-1]).all()
    assert np.abs(bots.network(chosen) - bots.network(best_children(rows, rolls, bots.network))).mean() < 0.01
    pool = bots.Pool(rows, len(rows), seed=1)
    assert np.array_equal(pool.candidates()[0][pool.choose("network")], bots.choose(pool.rows, pool.rolls))


@pytest.mark.parametrize(("bot", "depth"), [("network", 1), ("network", 2), ("heuristic", 3), (pip_lead, 2)])
@pytest.mark.parametrize("rules", ["short", "giul"])
def test_chances_are_carried_through_the_search(rules, bot, depth):
    rows = played(rules)[:: -len(played(rules)) // (9 - 2 * depth)]
    np.testing.assert_allclose(bots.chances(rows, bot, depth=depth), plain_chances(rows, bot, depth), atol=1e-6)


def test_a_search_judges_equal_positions_once():
    """White cannot enter, so all 21 rolls leave one position, and a second stage costs what a first would."""
    shut_out, seen = "short bar,6:14/13:3,6:2,5:2,4:2,3:2,2:2,1:2", []

    def leaves(text, depth):
        seen.clear()
        bots.chances(rows_of(text), lambda rows: seen.extend(rows) or pip_lead(rows), depth=depth)
        return len(seen)

    assert leaves(f"{shut_out} w", 2) == 21 + leaves(f"{shut_out} b", 1)


def test_the_exact_search_uses_no_scout():
    rows = stages("short", 60)[0]
    rows = rows[~bots.bearoff.covers(rows)]
    wanted = bots.search(rows, lambda leaves: bots.network(leaves), depth=1)
    np.testing.assert_allclose(bots.search(rows, "network", depth=1), wanted, atol=1e-6)


@pytest.mark.parametrize(("bot", "depth"), [("network", 1), ("network", 2), (pip_lead, 1)])
@pytest.mark.parametrize("rules", ["short", "gulbar"])
def test_a_pruned_ranking_agrees_with_choose(rules, bot, depth):
    rows, rolls = stages(rules, 50 * depth)
    for position, roll, chosen in zip(
        batch.unpack(rows), rolls, bots.choose(rows, rolls, bot, depth=depth), strict=True
    ):
        roll = None if position.owed else roll
        plays, values = zip(*bots.rank_plays(position, roll, bot, depth=depth, prune=True), strict=True)
        assert sorted(map(str, plays)) == sorted(map(str, position.plays(roll)))
        assert list(values) == sorted(values, reverse=position.turn == 0)
        assert plays[0].position.to_bytes() == chosen.tobytes()
        best = bots.chances(batch.pack([plays[0].position]), bot, depth=depth)
        assert values[0] == pytest.approx(best[0] @ POINTS, abs=1e-5)


@pytest.mark.parametrize(("depth", "step"), [(0, 1), (1, 5), (1, 100), (2, 150)])
def test_threads_change_nothing(depth, step):
    rows, rolls = stages("khachapuri", step)
    assert np.array_equal(bots.choose(rows, rolls, depth=depth, threads=2), bots.choose(rows, rolls, depth=depth))
    assert np.array_equal(bots.chances(rows, depth=depth, threads=2), bots.chances(rows, depth=depth))


@pytest.mark.parametrize("bot", ["network", "heuristic", "random", pip_lead, bots.Policy(bots.choose)])
def test_a_finished_row_stays_and_no_rows_give_none(bot):
    rows = rows_of("short -/24:15 b", STALEMATE, "classic 24:15/24:15 w")
    wanted = rows_of("short -/24:15 b", STALEMATE, "classic 24:14,13/24:15 b")
    assert np.array_equal(bots.choose(rows, [(6, 5)] * 3, bot), wanted)
    assert bots.choose(rows[:0], [], bot).shape == (0,)


def test_a_finished_game_has_no_plays_to_rank():
    assert bots.rank_plays(Position.parse(STALEMATE), (6, 5), "network", depth=1, prune=True) == []


@pytest.mark.parametrize("depth", [0, 1])
def test_bad_input_is_named(depth):
    rows = np.repeat(rows_of("classic 24:15/24:15 w"), 3)
    with pytest.raises(InvalidRollError, match="row 2: a die shows 1 to 6, not 7"):
        bots.choose(rows, [(1, 2), (1, 2), (7, 1)], depth=depth)
    rows[1] = bytes(32)
    for call in (
        partial(bots.choose, rolls=[(1, 2)] * 3, depth=depth),
        partial(bots.chances, depth=depth),
        bots.network,
    ):
        with pytest.raises(InvalidPositionError, match="row 1: "):
            call(rows)
    with pytest.raises(NardyError, match="depth must be from 0 to 32"):
        bots.chances(rows, depth=-1 - depth)


@pytest.mark.parametrize(("bot", "name"), [("random", "the random bot"), (bots.Policy(bots.choose), "a Policy")])
def test_bots_without_values_cannot_be_searched_with(bot, name):
    rows = rows_of("classic 24:15/24:15 w")
    for call in (bots.chances, bots.search, lambda rows, bot: bots.choose(rows, [(2, 1)], bot, depth=1)):
        with pytest.raises(NardyError, match=f"{name} has no values"):
            call(rows, bot)


@pytest.mark.parametrize("rules", ["short", "crazy"])
def test_a_policy_plays_wherever_a_bot_does(rules):
    def as_the_heuristic(rows, rolls):
        assert len(rows)
        assert not any([rows.flags.writeable, rolls.flags.writeable, *batch.outcomes(rows).finished])
        assert np.array_equal(rolls.any(1), [not position.owed for position in batch.unpack(rows)])
        return best_children(rows, rolls, bots.heuristic)

    start, policy = Position.start(rules), bots.Policy(as_the_heuristic)
    for call in (
        lambda bot: bots.duel(start, bot, "random", games=40, seed=1, threads=2),
        lambda bot: bots.rollout(start, bot, games=40, seed=1),
        lambda bot: bots.Pool(played(rules)[:30], 30, seed=1).choose("random", bot).tolist(),
        lambda bot: [list(game.turns()) for game in records.selfplay(2, rules=rules, bots=(bot, bot), seed=1)],
    ):
        assert call(policy) == call("heuristic")


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        (lambda rows, rolls: rows, IllegalPlayError, "row 0 is no legal play of [1-6]-[1-6] in classic 24:15/24:15 w"),
        (lambda rows, rolls: np.zeros_like(rows), IllegalPlayError, "row 0 is no legal play"),
        (lambda rows, rolls: rows[1:], bots.EvaluatorError, r"here of shape \(4,\), not one of .* and shape \(3,\)"),
        (lambda rows, rolls: None, bots.EvaluatorError, "not NoneType"),
        (lambda rows, rolls: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_policys_mistakes(function, error, message):
    with pytest.raises(error, match=message):
        bots.rollout(Position.start(), bots.Policy(function), games=4)


def test_a_policy_needs_a_function():
    with pytest.raises(TypeError, match="a Policy needs a function"):
        bots.Policy("network")
