"""In and out in another program's numbers."""

import numpy as np
import pytest

from nardy_core import InvalidPositionError, NotationError, Position, Side

NUMBERINGS = ["own", "descending", "ascending", Side.WHITE, Side.BLACK]


@pytest.mark.parametrize("numbering", NUMBERINGS)
def test_every_form_agrees_with_renumber(situations, numbering):
    for position, roll in situations[:300]:
        plain = Position(*map(position.checkers, Side), rules=position.rules, turn=position.turn)
        mapped = [position.renumber(position.checkers(side), numbering, side=side) for side in Side]
        listed = [[position.borne_off(side), *(mapped[side].get(at, 0) for at in range(1, 26))] for side in Side]
        assert [position.checkers(side, numbering) for side in Side] == mapped
        assert [position.counts(side, numbering) for side in Side] == listed
        forms = [mapped, listed, np.array(listed, np.int8), [(0, *side[1:]) for side in listed]]
        forms += [[side[1:25] for side in listed]] * (not any(side[25] for side in listed))
        for form in forms:
            assert Position(*form, rules=position.rules, turn=position.turn, numbering=numbering) == plain
        for play in position.plays(roll)[:9]:
            assert play.steps_in(numbering) == position.renumber(play.steps, numbering)


def test_the_steps_of_different_rolls_may_be_asked_for_in_any_order(situations):
    plays = [(position, roll, play) for position, roll in situations[:40] for play in position.plays(roll)[:4]]
    plays += [(Position.start(), roll, *Position.start().plays(roll)) for roll in ((6, 5), (6, 6), (5, 5), (6, 1))]
    for place in np.random.default_rng(1).permutation(len(plays)):
        position, roll, play = plays[place]
        draft = position.begin(roll)
        for step in play.steps:
            draft = draft.step(step)
        assert draft.finish() == play.position
        assert [draft.counts(side, "ascending") for side in Side] == [
            play.position.counts(side, "ascending") for side in Side
        ]


@pytest.mark.parametrize(
    ("counts", "error", "message"),
    [
        ([0] * 25, InvalidPositionError, "24 counts, or 26"),
        (range(10**12), InvalidPositionError, "24 counts, or 26"),
        ([2, 1, *[0] * 24], InvalidPositionError, "counts 2 off, but lacks 14"),
        ([16, *[0] * 23], InvalidPositionError, "at most 15"),
        ([2**70, *[0] * 23], InvalidPositionError, "at most 15"),
        ([-1, *[0] * 23], InvalidPositionError, "cannot be negative"),
        ([0.5] * 24, TypeError, "not a pair of integers"),
        ("0" * 24, TypeError, "a mapping of point to count or a list"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_lists(counts, error, message):
    with pytest.raises(error, match=message):
        Position(counts, {1: 1})


@pytest.mark.parametrize(("numbering", "error"), [("backwards", NotationError), (0, TypeError), ([], TypeError)])
def test_bad_numberings(numbering, error):
    start = Position.start()
    start.counts(0, Side.WHITE)
    for use in (
        start.plays("65")[0].steps_in,
        lambda one: start.counts(0, one),
        lambda one: Position({1: 1}, {}, numbering=one),
    ):
        with pytest.raises(error, match="numbering"):
            use(numbering)
