"""The fixed action space: its mask reaches exactly the legal plays."""

import random

import numpy as np
import pytest

import nardy_core as nardy
from differential import games
from nardy_core import actions, batch
from nardy_core.cli._workload import random_stages

RULES = [rules.name for rules in nardy.RULE_SETS]
START = batch.pack([nardy.Position.start()])
STALEMATE = "crazy 19:9,6,5,4,3,2,1/19:9,6,5,4,3,2,1 w"


def plays_through_the_mask(rows, rolls):
    """Take every allowed action in every order, and return the distinct (row number, resulting position) pairs."""
    origins, steps, reached = np.arange(len(rows)), np.full((len(rows), 3), -1), set()
    while len(rows):
        allowed = actions.mask(rows, rolls, steps)
        assert allowed.any(axis=1).all(), "an allowed step led to a dead end"
        parents, chosen = np.nonzero(allowed)
        rows, steps, whole = actions.step(rows[parents], rolls[parents], steps[parents], chosen)
        origins, rolls = origins[parents], rolls[parents]
        reached.update(zip(origins[whole].tolist(), rows[whole].tolist(), strict=True))
        rows, rolls, steps, origins = rows[~whole], rolls[~whole], steps[~whole], origins[~whole]
    return reached


def assert_mask_reaches_the_plays(rows, rolls):
    children, offsets = batch.successors(rows, rolls)
    origins = np.repeat(np.arange(len(rows)), np.diff(offsets))
    assert plays_through_the_mask(rows, rolls) == set(zip(origins.tolist(), children.tolist(), strict=True))


@pytest.mark.parametrize("rules", RULES)
def test_the_mask_reaches_exactly_the_plays_of_random_games(rules):
    rows, rolls = random_stages(rules, 8, seed=3)
    unfinished = batch.count(rows, rolls) > 0
    assert_mask_reaches_the_plays(rows[unfinished], rolls[unfinished])


@pytest.mark.parametrize("rules", RULES)
def test_the_mask_reaches_exactly_the_plays_near_walls_and_the_bear_off(rules):
    visits = games.stages(random.Random(rules), rules, "built", 80)
    rows = batch.pack([visit.pair.position for visit in visits if visit.children])
    rolls = np.array([(first, second) for first in range(1, 7) for second in range(first, 7)])
    assert_mask_reaches_the_plays(np.repeat(rows, len(rolls)), np.tile(rolls, (len(rows), 1)))


@pytest.mark.parametrize("rules", RULES)
def test_the_mask_allows_the_steps_that_a_draft_offers(rules):
    rng = random.Random(rules)
    built = [(visit.pair.position, visit.roll) for visit in games.stages(rng, rules, "built", 150) if visit.children]
    for position, roll in [*built, *random_stages(rules, 2, seed=6).calls()]:
        rows, dice, steps = batch.pack([position]), roll or position.owed[:1] * 2, None
        draft = position.begin(roll)
        while draft.next_steps:
            allowed = {actions.decode(at, dice): at for at in np.flatnonzero(actions.mask(rows, [dice], steps))}
            assert set(allowed) == {step._replace(hit=False) for step in draft.next_steps}
            step = rng.choice(draft.next_steps)
            draft, steps = draft.step(step), actions.step(rows, [dice], steps, [allowed[step._replace(hit=False)]])[1]


@pytest.mark.parametrize("rules", RULES)
def test_a_plays_actions_stand_for_its_steps_and_make_it(rules):
    for position, roll in random_stages(rules, 1, seed=5).calls():
        dice = roll or position.owed[:1] * 2
        for play in position.plays(roll)[-2:]:
            rows, steps = batch.pack([position]), None
            for action in actions.encode(play, roll):
                rows, steps, whole = actions.step(rows, [dice], steps, [action])
            assert whole[0]
            assert batch.unpack(rows) == [play.position]
            meant = [actions.decode(action, dice) for action in actions.encode(play, roll)]
            assert meant == ([step._replace(hit=False) for step in play.steps] or [None])


def test_the_numbering_is_fixed():
    assert (actions.COUNT, actions.PASS) == (51, 50)
    entering = batch.pack([nardy.Position.parse("short bar/6:2 w")])
    assert np.flatnonzero(actions.mask(START, [(2, 6)])).tolist() == [23, 48]
    assert np.flatnonzero(actions.mask(entering, [(2, 1)])).tolist() == [24, 49]
    assert np.flatnonzero(actions.mask(entering, [(2, 2)])).tolist() == [24]
    assert np.flatnonzero(actions.mask(entering, [(6, 6)])).tolist() == [50]


def test_a_half_made_play_keeps_its_row_and_lists_its_actions():
    rows, steps, whole = actions.step(START, [(6, 5)], None, [23])
    assert (rows.tolist(), steps.tolist(), whole.tolist()) == (START.tolist(), [[23, -1, -1]], [False])


@pytest.mark.parametrize("text", ["classic -/24:15 b", STALEMATE])
def test_a_finished_game_allows_nothing_and_ignores_its_action(text):
    finished = batch.pack([nardy.Position.parse(text)])
    assert not actions.mask(finished, [(6, 5)]).any()
    rows, steps, whole = actions.step(finished, [(6, 5)], None, [7])
    assert (rows.tolist(), steps.tolist(), whole.tolist()) == (finished.tolist(), [[-1] * 3], [False])


@pytest.mark.parametrize("dtype", ["i1", "i2", ">i4", "i8"])
def test_steps_and_actions_may_be_of_any_width_and_strided(dtype):
    steps = np.array([[23, 0, -1, 0, -1, 0]], dtype)[:, ::2]
    rows, _, _ = actions.step(START, [(6, 5)], steps, np.array([42], dtype))
    assert str(*batch.unpack(rows)) == "classic 24:14,13/24:15 b"


def test_results_do_not_depend_on_threads():
    rows, rolls = random_stages("giul", 150)
    allowed = actions.mask(rows, rolls)
    assert len(rows) > 10_000
    assert np.array_equal(allowed, actions.mask(rows, rolls, threads=3))
    alone, shared = (actions.step(rows, rolls, None, allowed.argmax(axis=1), threads=threads) for threads in (1, 3))
    assert all(map(np.array_equal, alone, shared))


def test_no_rows_give_empty_results():
    assert actions.mask(START[:0], [], []).shape == (0, actions.COUNT)
    assert [result.shape for result in actions.step(START[:0], [], None, [])] == [(0,), (0, 3), (0,)]


@pytest.mark.parametrize(
    ("roll", "steps", "action", "message"),
    [
        ((6, 5), [23, -1, -1], 48, "only one checker may leave the head"),
        ((6, 5), [23, -1, -1], 17, "does not fit a die that is left"),
        ((6, 5), [-1, -1, -1], 3, "no checker to move"),
        ((6, 5), [-1, -1, -1], 50, "may pass only when"),
        ((5, 5), [-1, -1, -1], 48, "no smaller die"),
        ((6, 5), [-1, -1, -1], 51, "from 0 to 50, not 51"),
        ((6, 5), [-1, -1, -1], -1, "from 0 to 50, not -1"),
        ((6, 5), [-1, -1, -1], 2**32 + 23, "from 0 to 50"),
        ((6, 5), [255, -1, -1], 23, "from 0 to 50, not 255"),
        ((6, 5), [3, -1, -1], 23, "action 3: .*no checker to move"),
        ((6, 5), [-1, 23, -1], 42, "after the padding"),
        ((6, 5), [23, 42, -1], 0, "a whole play"),
        ((6, 7), [-1, -1, -1], 23, "a die shows 1 to 6"),
    ],
)
def test_a_refusal_names_the_row_and_the_cause(roll, steps, action, message):
    with pytest.raises(nardy.NardyError, match=f"row 1: .*{message}"):
        actions.step(np.repeat(START, 2), [(2, 1), roll], [[-1] * 3, steps], [23, action])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: actions.mask(np.zeros(1, batch.POSITION), [(6, 5)]), nardy.InvalidPositionError, "row 0"),
        (lambda: actions.mask(START, [(6, 5)], [[-1] * 4]), nardy.NardyError, r"shape \(1, 3\)"),
        (lambda: actions.mask(START, [(6, 5)], [[1], [1, 2]]), nardy.NardyError, r"shape \(1, 3\)"),
        (lambda: actions.mask(START, [(6, 5)], np.zeros((1, 3), "u1")), TypeError, "signed"),
        (lambda: actions.step(START, [(6, 5)], None, [23.0]), TypeError, "integer dtype"),
        (lambda: actions.step(START, [(6, 5)], None, 23), nardy.NardyError, r"shape \(1,\)"),
        (lambda: actions.encode("24/13", (6, 5)), TypeError, "a Play"),
        (lambda: actions.encode(nardy.Position.start().plays((6, 5))[0]), nardy.IllegalPlayError, "owed dice"),
        (lambda: actions.decode(51, (6, 5)), nardy.IllegalPlayError, "0 to 50"),
    ],
)
def test_bad_arguments_are_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_an_observation_is_the_board_so_far_and_then_the_dice():
    position = nardy.Position.parse("short 24,23,6/7,3:2 b")
    observation = actions.observe(batch.pack([position]), [(1, 6)], [[6, -1, -1]])[0]
    hit = batch.pack([nardy.Position.parse("short bar,23,6/3:2,1 b")])
    assert observation.shape == (actions.observation_size("short"),) == (214,)
    assert observation[:198].tolist() == batch.features(hit, side=1)[0].tolist()
    assert observation[198:].tolist() == [0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0.25, 0, 1]


def test_an_observation_counts_a_doubles_steps_and_the_checkers_taken_from_the_head():
    observation = actions.observe(START, [(3, 3)], [[23, 23, 20]])[0]
    assert observation.shape == (actions.observation_size(),) == (230,)
    assert observation[214:].tolist() == [0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.25, 0, 0.5, 0]


def test_short_and_long_games_are_not_observed_together():
    with pytest.raises(nardy.NardyError, match=r"row 1: .*different sizes"):
        actions.observe(batch.pack([nardy.Position.start("short"), nardy.Position.start()]), [(6, 5)] * 2)
