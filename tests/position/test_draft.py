import pickle

import pytest

from nardy_core import IllegalPlayError, NotationError, Position, Side, Step

parse = Position.parse


def test_a_play_is_made_step_by_step():
    empty = Position.start().begin("56")
    assert empty.next_steps == (Step(24, 18, 6), Step(24, 19, 5))
    half = empty.step("24/19")
    assert (half.steps, half.dice_left, half.next_steps) == ((Step(24, 19, 5),), (6,), (Step(19, 13, 6),))
    assert half.checkers(Side.WHITE) == {24: 14, 19: 1}
    assert half.step(half.next_steps[0]).finish() == parse("classic 24:14,13/24:15 b")
    assert (empty.steps, empty.dice_left) == ((), (6, 5))


def test_a_draft_may_stand_on_a_banned_wall_and_be_drawn():
    draft = parse("classic 24:11,23,22,21,20/24:15 w").begin("55").step("24/19")
    assert set(range(19, 25)) == set(draft.checkers(Side.WHITE))
    assert draft.diagram() != draft.step("19/14").diagram()
    assert draft.svg().startswith("<svg")


def test_a_pass_is_whole_at_once():
    draft = Position.start("tbilisi").begin("66")
    assert (draft.next_steps, draft.finish().turn) == ((), Side.BLACK)


def test_drafts_are_values():
    draft = Position.start("short").begin("31").step("8/5")
    assert {draft, pickle.loads(pickle.dumps(draft)), Position.start("short").begin("13").step("8/5")} == {draft}
    assert draft != draft.step("6/5")


@pytest.mark.parametrize(
    ("text", "roll", "steps", "cause"),
    [
        ("classic 24:15/24:15 w", "65", ["24/18", "24/19"], "24/19 is illegal: only one checker may leave the head"),
        ("classic 24:15/24:15 w", "65", ["24/14"], r"does not fit a die that is left \(6-5\)"),
        ("classic 24:15/24:15 w", "65", [Step(24, 18, 5)], "does not fit a die"),
        ("classic 24:15/24:15 w", "65", [Step(-1, 0, 5)], "does not fit a die"),
        ("classic 24:15/24:15 w", "65", [Step(10**5000, 0, 5)], "does not fit a die"),
        ("classic 24:15/24:15 w", "66", ["24/18", "24/18", "18/12"], "already whole"),
        ("classic 24:15/24:14,4 w", "53", ["24/21"], "must be the larger"),
        ("classic 24:11,23,22,21,20/24:15 w", "41", ["24/20", "20/19"], "wall of six points"),
        ("short 3/23,6:5 w", "61", [Step(3, 0, 6)], "as many dice as possible"),
    ],
)
def test_a_step_that_is_not_offered_says_why(text, roll, steps, cause):
    draft = parse(text).begin(roll)
    for step in steps[:-1]:
        draft = draft.step(step)
    with pytest.raises(IllegalPlayError, match=cause):
        draft.step(steps[-1])


def test_misuse_is_refused():
    draft = Position.start().begin("65")
    with pytest.raises(IllegalPlayError, match="not whole"):
        draft.finish()
    with pytest.raises(NotationError, match="not a single step"):
        draft.step("24/18 24/19")
    with pytest.raises(TypeError, match="a step is a Step or text"):
        draft.step(24)
