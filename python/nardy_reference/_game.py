"""A state's successors, its result, and the count of the leaves below it."""

from itertools import combinations_with_replacement
from typing import NamedTuple

from nardy_reference._board import STARTING_QUARTER
from nardy_reference._stage import Roll, Stage
from nardy_reference._state import BLACK, WHITE, State
from nardy_reference._turn import results

ROLLS: list[Roll] = list(combinations_with_replacement(range(1, 7), 2))


class Outcome(NamedTuple):
    """How a game ended. A draw has no winner."""

    winner: int | None
    kind: str
    points: int


def outcome(state: State) -> Outcome | None:
    """The result, or None while the game goes on."""
    white, black = state.sides
    if white and black:
        return Outcome(None, "stalemate", 0) if _is_stalemate(state) else None
    if state.is_last_roll:
        return None
    if not white and not black:
        return Outcome(None, "draw", 0)

    finisher, other = (BLACK, WHITE) if white else (WHITE, BLACK)
    if state.ending == "giveaway":
        return Outcome(other, "giveaway", 1)
    left = state.sides[other]
    if len(left) < state.rules.checkers:
        return Outcome(finisher, "oin", 1)
    # Where the sides meet, the loser's starting quarter is the winner's home, and his bar lies behind it.
    if state.rules.koks and max(left) >= min(STARTING_QUARTER):
        return Outcome(finisher, "koks", 3)
    return Outcome(finisher, "mars", 2)


def _is_stalemate(state: State) -> bool:
    # Owed dice do not matter: the question is whether a fresh roll could ever move a checker.
    on_roll = (State(state.rules, state.ending, state.sides, side, state.rolls_made) for side in (WHITE, BLACK))
    return not any(Stage(fresh, roll).can_move() for fresh in on_roll for roll in ROLLS)


def successors(state: State, roll: Roll | None = None) -> list[State]:
    """The state after each legal play of the roll, or of the owed dice. Empty only when the game is over."""
    return [] if outcome(state) else results(Stage(state, roll))


def perft(state: State, depth: int) -> int:
    """The leaves `depth` stages down, over the 21 rolls or the owed dice. A finished game is one leaf."""
    if depth == 0 or outcome(state):
        return 1
    rolls: list[Roll | None] = [None] if state.owed else [*ROLLS]
    return sum(perft(child, depth - 1) for roll in rolls for child in successors(state, roll))
