"""The legal plays of a roll."""

from typing import TypedDict

from nardy_core import InvalidRollError, OutcomeKind
from nardy_core._language import refusal
from nardy_core._values import Roll
from nardy_core.server.asking import SIDE_NAMES, Asked, PlayAnswer, Question, SideName, play_answer


class OutcomeAnswer(TypedDict):
    winner: SideName | None
    kind: OutcomeKind
    points: int


class MovesAnswer(TypedDict):
    """What `nardy moves --json` prints."""

    position: str
    turn: SideName
    roll: Roll | None
    owed: tuple[int, ...]
    outcome: OutcomeAnswer | None
    plays: list[PlayAnswer]


def require_dice(asked: Asked) -> None:
    position, roll, _ = asked
    if roll is None and not position.owed and not position.outcome():
        raise InvalidRollError(refusal("roll_due", "a roll is due: give {side}'s, such as 6-5", side=position.turn))


def moves_answer(asked: Asked, question: Question) -> MovesAnswer:
    position, roll, _ = asked
    ended: OutcomeAnswer | None = None
    if outcome := position.outcome():
        winner, kind, points = outcome
        ended = {"winner": None if winner is None else SIDE_NAMES[winner], "kind": kind, "points": points}
    return {
        "position": str(position),
        "turn": SIDE_NAMES[position.turn],
        "roll": roll,
        "owed": position.owed,
        "outcome": ended,
        "plays": [play_answer(play, question) for play in position.plays(roll)],
    }
