"""The checks that the formats of IDs share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import get_args

from nardy_core import InvalidPositionError, NardyError, NotationError, Position
from nardy_core._integers import checked_integer
from nardy_core._match_state import GameState, MatchState
from nardy_core.errors import excerpt
from nardy_core.position import require_position, sides_meet

GAME_STATES: tuple[GameState, ...] = get_args(GameState)
"""In the order of their numbers in a Match ID."""
MAX_DOUBLINGS = 15
MAX_POINTS = 2**15 - 1


def doublings(cube: int) -> int:
    return cube.bit_length() - 1


def stripped(text: str, what: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{what} is a str, not {type(text).__name__}")
    return text.strip()


@contextmanager
def reading(kind: str, text: str, limit: int = 80) -> Iterator[None]:
    """Name the ID in whatever error reading it brings."""
    try:
        yield
    except NardyError as error:
        error_class = InvalidPositionError if isinstance(error, InvalidPositionError) else NotationError
        raise error_class(f"{kind} {excerpt(text, limit)}: {error}") from None


def check_position(position: Position) -> None:
    require_position(position)
    if not sides_meet(position):
        raise InvalidPositionError(f"IDs are for backgammon ('short'): write a {position.rules} position with str()")


def check_rules(rules: str) -> None:
    if not sides_meet(start := Position.start(rules)):
        raise NotationError(f"IDs are for backgammon ('short') and its house rules, not for {start.rules}")


def check_state(state: MatchState) -> None:
    if not isinstance(state, MatchState):
        raise TypeError(f"expected a MatchState, not {type(state).__name__}")
    checked_integer(max(state.cube, state.cube_limit), "in an ID, the cube and its limit", 1, 2**MAX_DOUBLINGS)
    checked_integer(max(state.length, *state.score), "in an ID, the score and the match length", 0, MAX_POINTS)


def state_at(position: Position, state: MatchState | None) -> MatchState:
    """The state to write beside a position."""
    check_position(position)
    if state is None:
        return MatchState(turn=position.turn)
    check_state(state)
    return replace(state, turn=position.turn)
