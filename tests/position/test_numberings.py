"""Points, steps, plays and boards in every numbering, and the moves of a user interface."""

import random

import pytest

from nardy_core import BAR, OFF, RULE_SETS, IllegalPlayError, NotationError, Position, Side, Step

NUMBERINGS = ["own", "descending", "ascending", Side.WHITE, Side.BLACK]
parse = Position.parse


def stages(rules, seed=1):
    position, rng = Position.start(rules), random.Random(seed)
    while not position.outcome():
        roll = None if position.owed else (rng.randint(1, 6), rng.randint(1, 6))
        play = rng.choice(position.plays(roll))
        yield position, roll, play
        position = play.position


@pytest.mark.parametrize(
    ("rules", "side", "numbering", "numbers"),
    [
        ("classic", 0, "descending", [24, 13, 12, 1]),
        ("classic", 1, "descending", [12, 1, 24, 13]),
        ("classic", 0, "ascending", [1, 12, 13, 24]),
        ("classic", 1, "ascending", [13, 24, 1, 12]),
        ("classic", 0, Side.BLACK, [12, 1, 24, 13]),
        ("short", 1, "descending", [1, 12, 13, 24]),
        ("short", 1, "ascending", [24, 13, 12, 1]),
        ("short", 1, Side.BLACK, [24, 13, 12, 1]),
    ],
)
def test_the_numbers_along_a_route(rules, side, numbering, numbers):
    renumber = Position.start(rules).renumber
    assert [renumber(point, numbering, side=side) for point in (BAR, 24, 13, 12, 1, OFF)] == [BAR, *numbers, OFF]


def test_the_converter_keeps_all_but_the_points():
    position = Position.start("short")
    assert position.renumber("bar/22* 13/7(2) 6/off", "ascending") == "bar/3* 12/18(2) 19/off"
    assert position.renumber(Step(6, 0, 6), "ascending") == Step(19, 0, 6)
    assert position.renumber({1: 2}, "descending", source="ascending") == {24: 2}
    assert position.renumber([[24, 18, 6, False]], "ascending") == (Step(1, 7, 6),)
    assert position.renumber("pass", "ascending") == "pass"


@pytest.mark.parametrize(
    ("value", "error"), [(26, NotationError), ("24/99", NotationError), (1.5, TypeError), ((24, 18), TypeError)]
)
def test_the_converter_refuses_what_is_no_point(value, error):
    with pytest.raises(error):
        Position.start().renumber(value, "ascending")


@pytest.mark.parametrize("rules", [rules.name for rules in RULE_SETS])
def test_whatever_is_given_in_a_numbering_is_accepted_in_it(rules):
    for number, (position, roll, play) in enumerate(stages(rules)):
        numbering = NUMBERINGS[number % len(NUMBERINGS)]
        assert position.play(play.notation(numbering), roll, numbering=numbering) == play.position
        assert position.renumber(play.notation(numbering), source=numbering) == str(play)
        draft = position.begin(roll)
        for step in position.renumber(play.steps, numbering):
            draft = draft.step(list(step), numbering=numbering)
        assert draft.finish() == play.position
        white, black = (draft.checkers(side, numbering) for side in Side)
        assert numbering == "own" or not white.keys() & black.keys() - {BAR}
        if not play.position.outcome():
            rebuilt = Position(white, black, rules=rules, turn=play.position.turn, numbering=numbering)
            assert all(rebuilt.checkers(side) == play.position.checkers(side) for side in Side)


def test_errors_are_in_the_numbering_that_was_used():
    position = Position.start()
    with pytest.raises(IllegalPlayError, match=r"'1/7 1/6' is illegal with 6-5: .* leave the head \(1/6\)"):
        position.play("1/7 1/6", "65", numbering="ascending")
    with pytest.raises(IllegalPlayError, match=r"moves only forwards$"):
        position.play("7/1", "65", numbering="ascending")
    with pytest.raises(IllegalPlayError, match="the step 2/8 is illegal: there is no checker"):
        position.begin("65").step((2, 8), numbering="ascending")


@pytest.mark.parametrize(
    ("text", "roll", "move", "route"),
    [
        ("classic 24:15/24:15 w", "65", "24/13", [(24, 18), (18, 13)]),
        ("classic 24:15/24:14,6 w", "65", (24, 13), [(24, 19), (19, 13)]),
        ("classic 24:14,20/24:15 w", "22", [20, 14], [(20, 18), (18, 16), (16, 14)]),
        ("short bar/6:5 w", "21", "bar/22", [(25, 23), (23, 22)]),
        ("short 13/18,6:5 w", "65", "13/2", [(13, 8), (8, 2)]),
        ("short 13/18,17 w", "65", "13/7*/2", [(13, 7), (7, 2)]),
        ("classic 8,1/24:15 w", "33", "8/off", [(8, 5), (5, 2), (2, 0)]),
        ("classic 3,1/24:15 w", "63", (3, 0), [(3, 0)]),
    ],
)
def test_a_drag_over_several_dice(text, roll, move, route):
    assert [step[:2] for step in parse(text).begin(roll).step(move).steps] == route


@pytest.mark.parametrize(
    ("text", "roll", "move", "code"),
    [
        ("short 13/18,17 w", "65", "13/2", "ambiguous_hit"),
        ("classic 24:14,10/24:13,7,6 w", "65", "24/13", "point_closed"),
        ("classic 24:14,20/24:15 w", "44", "20/8", "point_closed"),
        ("classic 24:15/24:15 w", "11", "24/19", "wrong_distance"),
        ("classic 24:15/24:15 w", "65", (18, 24), "backwards"),
    ],
)
def test_a_drag_that_is_refused(text, roll, move, code):
    with pytest.raises(IllegalPlayError) as caught:
        parse(text).begin(roll).step(move)
    assert caught.value.code == code


def reached(draft, point):
    """By following one checker through `next_steps`."""
    for step in (step for step in draft.next_steps if step.source == point):
        yield step.target
        yield from reached(draft.step(step), step.target)


@pytest.mark.parametrize("rules", [rules.name for rules in RULE_SETS])
def test_destinations_are_where_single_steps_lead_and_where_a_drag_may_end(rules):
    for position, roll, _ in stages(rules, seed=2):
        draft = position.begin(roll)
        for point in position.checkers(position.turn):
            targets = draft.destinations(point)
            assert all(draft.step((point, target)).steps[-1].target == target for target in targets)
            for target in set(reached(draft, point)) ^ set(targets):
                with pytest.raises(IllegalPlayError, match="the point between must be written"):
                    draft.step((point, target))


def test_destinations_in_a_numbering():
    draft = Position.start().begin("65")
    assert (draft.destinations(24), draft.destinations(1, "ascending"), draft.destinations(5)) == (
        (19, 18, 13),
        (6, 7, 12),
        (),
    )
