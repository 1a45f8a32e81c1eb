"""What a game is worth, and what it does to a match. None of it needs a Game."""

from enum import StrEnum
from typing import NamedTuple, TypeAlias

from nardy_core import OutcomeKind, Position
from nardy_core._language import Phrase, by_english, refusal, term
from nardy_core.position import Variant, most_points_to_lose, sides_meet
from nardy_core.table._cube import Cube, Seat
from nardy_core.table._settings import Settings

Score: TypeAlias = tuple[int, int]

CONCESSIONS = (OutcomeKind.OIN, OutcomeKind.MARS, OutcomeKind.KOKS)
_MULTIPLIERS = {OutcomeKind.MARS: 2, OutcomeKind.KOKS: 3}


class Reason(StrEnum):
    """What ended a game."""

    BOARD = "board"
    DROP = "drop"
    RESIGNATION = "resignation"
    FORFEIT = "forfeit"

    def label(self, language: str = "en") -> str:
        """What players call it."""
        return _REASON_NAMES[self].label(language)


_REASON_NAMES = by_english(
    term("reason", "board"), term("reason", "drop"), term("reason", "resignation"), term("reason", "forfeit")
)


class Result(NamedTuple):
    """How a game ended. `winner` is a seat, or None in a draw; `points` include the cube."""

    winner: Seat | None
    kind: OutcomeKind
    points: int
    reason: Reason


def win_points(settings: Settings, kind: OutcomeKind, cube: Cube, checkers_left: int, *, offered: bool = False) -> int:
    """What a win is worth. `checkers_left` are the loser's; `offered` says that a double awaits its answer."""
    if settings.stake == "checker":
        return max(checkers_left, 1)  # White can give up with none left, while Black has his last roll.
    held_by_jacoby = settings.jacoby and cube.owner is None and not offered
    return cube.value * (_MULTIPLIERS.get(kind, 1) if settings.counts_mars and not held_by_jacoby else 1)


def checkers_left(position: Position, side: int) -> int:
    return sum(position.checkers(side).values())


def board_result(settings: Settings, position: Position, cube: Cube, white: int) -> Result | None:
    """The result if the game is over on the board, where seat `white` plays White."""
    outcome = position.outcome()
    if outcome is None:
        return None
    if outcome.winner is None:
        return Result(None, outcome.kind, 0, Reason.BOARD)
    points = win_points(settings, outcome.kind, cube, checkers_left(position, outcome.winner.opponent))
    return Result(white ^ outcome.winner, outcome.kind, points, Reason.BOARD)


def drop_result(cube: Cube, doubler: int) -> Result:
    return Result(doubler, OutcomeKind.OIN, cube.value, Reason.DROP)


def concessions(settings: Settings, position: Position, side: int) -> tuple[OutcomeKind, ...]:
    """The kinds of loss that `side` can still suffer and that count, from the smallest."""
    if not settings.counts_mars or position.borne_off(side):
        return CONCESSIONS[:1]
    most = Variant.of(position).most_points
    # Backgammon's saves and records may give up a koks even in a race.
    return CONCESSIONS[: most if sides_meet(position) else min(most, most_points_to_lose(position, side))]


def with_win(score: Score, winner: int | None, points: int) -> Score:
    return score[0] + points * (winner == 0), score[1] + points * (winner == 1)


def score_after(score: Score, result: Result | None) -> Score:
    return with_win(score, result.winner, result.points) if result else score


def match_winner(length: int, score: Score) -> int | None:
    """The seat that has won a match to `length`. A money session, of length 0, has no winner."""
    return score.index(max(score)) if 0 < length <= max(score) else None


def already_over(length: int, score: Score) -> Phrase:
    return refusal(
        "match_over", "a match to {length} is already over at {score}", length=length, score="{}-{}".format(*score)
    )


def is_crawford_game(length: int, score: Score, *, post_crawford: bool) -> bool:
    """Whether the Crawford rule takes the cube out of a game that starts at `score`."""
    return not post_crawford and score.count(length - 1) == 1


def is_crawford_next(length: int, before: Score, after: Score) -> bool:
    """The same, of the game after one that took the score from `before` to `after`."""
    return is_crawford_game(length, after, post_crawford=length - 1 in before)
