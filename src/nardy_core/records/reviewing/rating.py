"""Rates one decision against the other choices that the player had."""

from dataclasses import replace

from nardy_core import Position, Side
from nardy_core.bots.internal import Grader
from nardy_core.records.reviewing.decision import NO_DOUBLE, Decision, Option
from nardy_core.table import Action

_CLOSE_CUBE = 0.16
_NO_DIFFERENCE = 0.001
_LISTED_PLAYS = 4
_DIGITS = 6  # Choices that are equal but for rounding errors should come out equal.


def rated_play(shown: Decision, position: Position, after: Position, grader: Grader) -> Decision:
    plays = grader.plays(position, shown.roll, after)
    options = {
        play.position: Option(str(play), rounded(value), depth, play.steps)
        for place, (play, value, depth) in enumerate(plays)
        if place < _LISTED_PLAYS or play.position == after
    }
    made, chance = options[after], chance_of(position.turn, after, grader)
    shown = replace(shown, made=made.choice, chance=chance)
    return _rated(shown, [*options.values()], len(plays) > 1, plays[0].value - plays[-1].value)


def rated_doubling(shown: Decision, position: Position, grader: Grader) -> Decision | None:
    """None if there was nothing to decide."""
    is_held = shown.made == NO_DOUBLE
    if grader.stakes.why_no_double(position) or (is_held and not grader.gains_by_doubling(position)):
        return None
    no_double, answers = grader.cube(position)
    doubled = min(answers.values())
    values = {NO_DOUBLE: no_double, str(Action.DOUBLE): doubled}
    options = [Option(choice, rounded(value), grader.depth) for choice, value in values.items()]
    shown = replace(shown, chance=chance_of(position.turn, position, grader))
    return _rated(shown, options, not is_held or no_double - doubled < _CLOSE_CUBE, abs(no_double - doubled))


def rated_answer(shown: Decision, position: Position, grader: Grader) -> Decision:
    _, answers = grader.cube(position)
    options = [Option(str(answer), rounded(-value), grader.depth) for answer, value in answers.items()]
    shown = replace(shown, chance=chance_of(position.turn.opponent, position, grader))
    return _rated(shown, options, True, max(answers.values()) - min(answers.values()))


def _rated(shown: Decision, options: list[Option], is_counted: bool, spread: float) -> Decision:
    """`spread` is the distance from the best choice to the worst. Of equal choices, the one made comes first."""
    made = next(option for option in options if option.choice == shown.made)
    ranked = tuple(sorted(options, key=lambda option: (-option.value, option is not made)))
    loss, is_obvious = rounded(ranked[0].value - made.value), not is_counted or spread < _NO_DIFFERENCE
    return replace(shown, options=ranked, loss=loss, is_counted=is_counted, is_obvious=is_obvious)


def chance_of(side: Side, position: Position, grader: Grader) -> float:
    whites = grader.chance(position)
    return rounded(whites if side == Side.WHITE else 1 - whites)


def rounded(value: float) -> float:
    return round(value, _DIGITS) + 0.0  # The sum has no minus zero.
