"""Rates one decision against the other choices that the player had."""

from dataclasses import replace

from nardy_core import Position, Side
from nardy_core.bots.internal import Grader, Played, sign_of
from nardy_core.records.reviewing.decision import NO_DOUBLE, Decision, Option
from nardy_core.table import Action

_CLOSE_CUBE = 0.16
_NO_DIFFERENCE = 0.001
_LISTED_PLAYS = 4
_DIGITS = 6  # Choices that are equal but for rounding errors should come out equal.


def rated_play(shown: Decision, played: Played, grader: Grader) -> Decision:
    (ranking, made), scale = grader.plays(played), sign_of(played.position) / grader.wager.point
    listed = {advice.play: advice for advice in (*ranking[:_LISTED_PLAYS], made)}.values()
    options = [
        Option(
            str(one.play), rounded(scale * one.value), one.depth, one.play.steps, _error(one.error, scale), one.searched
        )
        for one in listed
    ]
    shown = replace(shown, made=str(made.play), chance=chance_of(played.position.turn, played.after, grader))
    return _rated(shown, options, options[0].choice, len(ranking) > 1, ranking[-1].loss / grader.wager.point)


def rated_doubling(shown: Decision, position: Position, grader: Grader) -> Decision | None:
    """None if there was nothing to decide."""
    is_held = shown.made == NO_DOUBLE
    if grader.wager.why_no_double(position) or (is_held and not grader.gains_by_doubling(position)):
        return None
    advised, answers = grader.cube(position, Action.ROLL if is_held else Action.DOUBLE)
    no_double, doubled = advised.no_double, min(answers.values())
    values = {NO_DOUBLE: no_double, str(Action.DOUBLE): doubled}
    best = str(Action.DOUBLE) if advised.doubles else NO_DOUBLE
    options = _cube_options(values, best, grader, advised.error)
    shown = replace(shown, chance=chance_of(position.turn, position, grader))
    return _rated(shown, options, best, not is_held or no_double - doubled < _CLOSE_CUBE, abs(no_double - doubled))


def rated_answer(shown: Decision, position: Position, grader: Grader) -> Decision:
    advised, answers = grader.cube(position, Action(shown.made))
    values = {str(answer): -value for answer, value in answers.items()}
    options = _cube_options(values, advised.answer, grader, advised.take_error)
    shown = replace(shown, chance=chance_of(position.turn.opponent, position, grader))
    return _rated(shown, options, str(advised.answer), True, max(answers.values()) - min(answers.values()))


def _cube_options(values: dict[str, float], best: str, grader: Grader, error: float | None) -> list[Option]:
    return [
        Option(choice, rounded(value), grader.advisor.depth, error=_error(error, choice != best))
        for choice, value in values.items()
    ]


def _error(error: float | None, scale: float) -> float | None:
    return None if error is None else rounded(abs(scale) * error)


def _rated(shown: Decision, options: list[Option], best: str, is_counted: bool, spread: float) -> Decision:
    """`spread` is the distance from the best choice to the worst."""
    made = next(option for option in options if option.choice == shown.made)
    ranked = tuple(sorted(options, key=lambda option: (option.choice != best, -option.value)))
    loss, is_obvious = rounded(max(ranked[0].value - made.value, 0)), not is_counted or spread < _NO_DIFFERENCE
    return replace(shown, options=ranked, loss=loss, error=made.error, is_counted=is_counted, is_obvious=is_obvious)


def chance_of(side: Side, position: Position, grader: Grader) -> float:
    whites = grader.chance(position)
    return rounded(whites if side == Side.WHITE else 1 - whites)


def rounded(value: float) -> float:
    return round(value, _DIGITS) + 0.0  # The sum has no minus zero.
