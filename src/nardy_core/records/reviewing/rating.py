"""Rates one decision against the other choices that the player had. Each function gives fields of a Decision."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from nardy_core import Position, Side
from nardy_core.bots import CubeDecision
from nardy_core.bots.internal import AT_RISK, DIGITS, Grader, Wager, sign_of
from nardy_core.records.replay.moments import Moment
from nardy_core.records.replay.transcribing import steps_text
from nardy_core.records.reviewing.decision import NO_DOUBLE, CubeValues, Option
from nardy_core.table import Action

Fields: TypeAlias = dict[str, Any]

_CLOSE_CUBE = 0.16  # For the error rate, as in GNU Backgammon,
_OBVIOUS_CUBE = 0.2  # and these two for PR, as in eXtreme Gammon.
_NO_DIFFERENCE = 0.001
_LISTED_PLAYS = 4


def rated_play(grader: Grader, nth: int, moment: Moment, wager: Wager, *, is_brief: bool) -> Fields:
    """If it `is_brief`, the only option is the best play, and both plays are written a step at a time."""
    position, after = moment.position, moment.after
    assert position is not None
    assert after is not None
    grade, scale = grader.grade(nth), sign_of(position) / wager.point
    value, loss = rounded(scale * grade.value), rounded(grade.loss / wager.point)
    options: Iterable[Option]
    if is_brief:
        best = moment.play if grade.best is None else steps_text(position, moment.roll, grade.best)
        made, options = moment.play, (Option(best, value + loss, grader.advisor.depth),)
    else:
        ranking, own = grader.plays(nth)
        made, listed = str(own.play), {advice.play: advice for advice in (*ranking[:_LISTED_PLAYS], own)}.values()
        options = _in_order(
            Option(
                str(one.play),
                rounded(scale * one.value),
                one.depth,
                one.play.steps,
                _error(one.error, scale),
                one.searched,
                _chances(one.chances or ()),
            )
            for one in listed
        )
    return {
        "made": made,
        "options": options,
        "value": value,
        "loss": loss,
        "error": _error(grade.error, scale),
        "chance": chance_of(position.turn, after, wager, grader),
        "is_counted": grade.choices > 1,
        "is_obvious": grade.spread / wager.point < _NO_DIFFERENCE,
    }


def rated_doubling(grader: Grader, position: Position, wager: Wager, made: str) -> Fields | None:
    """None if there was nothing to decide."""
    is_held = made == NO_DOUBLE
    if wager.why_no_double(position) or (is_held and not grader.gains_by_doubling(position, wager)):
        return None
    advised, answers = grader.cube(position, wager, Action.ROLL if is_held else Action.DOUBLE)
    values = {NO_DOUBLE: advised.no_double, str(Action.DOUBLE): min(answers.values())}
    best, lead = str(Action.DOUBLE) if advised.doubles else NO_DOUBLE, advised.no_double - values[Action.DOUBLE]
    errors = {choice: _error(advised.error, choice != best) for choice in values}
    return _rated_cube(grader, advised, values, errors, made, best) | {
        "chance": chance_of(position.turn, position, wager, grader),
        "is_counted": not is_held or lead < _CLOSE_CUBE,
        "is_obvious": is_held and (abs(lead) < _NO_DIFFERENCE or lead >= _OBVIOUS_CUBE),
    }


def rated_answer(grader: Grader, position: Position, wager: Wager, made: Action) -> Fields:
    advised, answers = grader.cube(position, wager, made)
    values = {str(answer): -value for answer, value in answers.items()}
    best = AT_RISK[advised.answer]  # `take_error` is a beaver's where that is best, and else a take's.
    errors = {choice: _error(advised.take_error, (AT_RISK[choice] - best) / max(best, 1)) for choice in values}
    return _rated_cube(grader, advised, values, errors, str(made), str(advised.answer)) | {
        "chance": chance_of(position.turn.opponent, position, wager, grader),
        "is_counted": True,
        "is_obvious": False,
    }


def _rated_cube(
    grader: Grader,
    advised: CubeDecision,
    values: dict[str, float],
    errors: dict[str, float | None],
    made: str,
    best: str,
) -> Fields:
    depth, chances = grader.advisor.depth, _chances(advised.chances)
    options = {
        choice: Option(choice, rounded(values[choice]), depth, (), errors[choice], True, chances)
        for choice in dict.fromkeys((best, *values))
    }
    return {
        "made": made,
        "options": _in_order(options.values()),
        "cube_values": CubeValues(advised.no_double, advised.take, advised.drop),
        "value": options[made].value,
        "loss": rounded(max(options[best].value - options[made].value, 0)),
        "error": options[made].error,
    }


def _in_order(options: Iterable[Option]) -> tuple[Option, ...]:
    """The first stays first."""
    best, *others = options
    return best, *sorted(others, key=lambda option: -option.value)


def _chances(chances: Iterable[float]) -> tuple[float, ...]:
    return tuple(map(rounded, chances))


def _error(error: float | None, scale: float) -> float | None:
    return None if error is None else rounded(abs(scale) * error)


def chance_of(side: Side, position: Position, wager: Wager, grader: Grader) -> float:
    whites = grader.chance(position, wager)
    return rounded(1 - whites if side else whites)


def rounded(value: float) -> float:
    return round(value, DIGITS) + 0.0  # The sum has no minus zero.
