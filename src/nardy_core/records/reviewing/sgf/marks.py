"""A decision's ratings as the properties that GNU Backgammon adds to a node."""

from collections.abc import Iterable, Sequence

from nardy_core import Side
from nardy_core.records.formats.sgf.spelling import moves_letters
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.decision import GREAT_LUCK, NO_DOUBLE, NOTABLE_LUCK, Decision, Option
from nardy_core.records.reviewing.sgf.scale import Scale
from nardy_core.table.internal import CONCESSIONS, win_points

_EVALUATION = "E ver 3"
_CONTEXT = "1 0.000000 0"  # It is repeatable, has no noise, and uses none of the program's pruning networks.
_SKILL = {"doubtful": "DO[]", "bad": "BM[1]", "very bad": "BM[2]"}
_SKILL_OF_NO_DOUBLE = {"doubtful": "DC[]", "bad": "BC[1]", "very bad": "BC[2]"}


def skill_mark(decision: Decision) -> str:
    """Not doubling has no node of its own, so its mark differs from that of the play beside it."""
    marks = _SKILL_OF_NO_DOUBLE if decision.made == NO_DOUBLE else _SKILL
    return marks[decision.grade] if decision.grade else ""


def luck_marks(luck: float | None, seat: str) -> str:
    if luck is None:
        return ""
    degree = sum(abs(luck) >= least for least in (NOTABLE_LUCK, GREAT_LUCK))
    favoured = "W" if (seat == "W") == (luck > 0) else "B"
    return f"LU[{luck:.6f}]" + (f"G{favoured}[{degree}]" if degree else "")


def play_analysis(decision: Decision, seat: str) -> str:
    """The index of the play that was made, and then the options. A pass has none."""
    if not (decision.position and decision.options and decision.options[0].steps):
        return ""
    made = [option.choice for option in decision.options].index(decision.made)
    return f"A[{made}]" + "".join(_play(option, decision.position.turn, seat) for option in decision.options)


def _play(option: Option, side: Side, seat: str) -> str:
    moves = moves_letters(((step.source, step.target) for step in option.steps), seat)
    figures = _figures([*_outputs(*_wins_and_losses(option, side)), option.value])
    return f"[{moves} {_EVALUATION} {figures} {option.depth}C 0 {_CONTEXT}]"


def cube_analysis(decision: Decision, record: Transcript) -> str:
    """Two rows, for no double and for a take. They are the doubler's, also on the node of the answer."""
    if not (decision.position and decision.cube_values):
        return ""
    doubler, score = decision.seat ^ (decision.kind == "take"), record.score or (0, 0)
    scale = Scale(decision.cube.value, record.match_length, (score[doubler], score[1 - doubler]))
    wins, losses = _wins_and_losses(decision.options[0], decision.position.turn)
    paid = [win_points(record.settings, kind, decision.cube, 0) for kind in CONCESSIONS]
    cubeless = sum(
        win * scale.value_of(points) + loss * scale.value_of(-points)
        for win, loss, points in zip(wins, losses, paid, strict=True)
    )
    values = decision.cube_values.no_double, decision.cube_values.take
    # At a lopsided score little of the match is at stake, and six digits would lose the value.
    rows = " ".join(f"{_figures([*_outputs(wins, losses), cubeless])} {scale.stored(value):.9f}" for value in values)
    return f"DA[{_EVALUATION} {decision.options[0].depth}C {_CONTEXT} {rows}]"


def _wins_and_losses(option: Option, side: Side) -> tuple[Sequence[float], Sequence[float]]:
    whites, blacks = option.chances[:3], option.chances[3:6]
    return (whites, blacks) if side == Side.WHITE else (blacks, whites)


def _outputs(wins: Sequence[float], losses: Sequence[float]) -> list[float]:
    """The program counts gammons among the wins, and backgammons among the gammons."""
    return [min(sum(wins), 1), sum(wins[1:]), wins[2], sum(losses[1:]), losses[2]]


def _figures(numbers: Iterable[float]) -> str:
    return " ".join(f"{number:.6f}" for number in numbers)
