"""bgsage's boards: the opponent's bar, the viewer's points 1 to 24 with the opponent's checkers negative, his bar."""

from collections.abc import Sequence

from nardy_core import Position, Side, batch
from nardy_core.adapters._backgammon import RULES, NotOffered, inverted, wager_at
from nardy_core.adapters._stand_ins import possible_moves
from nardy_core.adapters.bgsage._terms import board_at, owner_named, position_of

__all__ = [
    "STARTING_BOARD",
    "can_double_match",
    "check_game_over",
    "classify_game_plan",
    "classify_game_plans",
    "flip_board",
    "invert_probs",
    "is_crashed",
    "is_race",
    "possible_moves",
    "possible_single_die_moves",
]

STARTING_BOARD = board_at(Position.start(RULES))
"""The 26 counts with which backgammon starts."""

_SORTS_FOR_ITS_NETWORKS = "it sorts positions for bgsage's own networks"
classify_game_plan = NotOffered("classify_game_plan", _SORTS_FOR_ITS_NETWORKS)
classify_game_plans = NotOffered("classify_game_plans", _SORTS_FOR_ITS_NETWORKS)
is_crashed = NotOffered("is_crashed", _SORTS_FOR_ITS_NETWORKS)


def flip_board(board: Sequence[int]) -> list[int]:
    """The other side's view."""
    return board_at(position_of(board), Side.BLACK)


def possible_single_die_moves(board: Sequence[int], die: int) -> list[dict[str, object]]:
    """Each step by one die, as its `from`, its `to` and the `board` after it."""
    position = position_of(board)
    if position.outcome():
        return []
    draft, found = position.begin((die, die)), []
    for step in reversed(draft.next_steps):
        after = Position(*map(draft.step(step).checkers, Side), rules=RULES)
        found.append({"from": step.source, "to": step.target, "board": board_at(after)})
    return found


def check_game_over(board: Sequence[int]) -> int:
    """The points that the viewer has won, or lost if they are negative. It is 0 while the game goes on."""
    outcome = position_of(board).outcome()
    return 0 if not outcome else outcome.points if outcome.winner == Side.WHITE else -outcome.points


def is_race(board: Sequence[int]) -> bool:
    """Whether the sides have passed each other."""
    return not batch.contact(batch.pack([position_of(board)]))[0]


def can_double_match(away1: int, away2: int, cube_value: int, owner: str, is_crawford: bool = False) -> bool:
    """Whether the side on roll may double, and could gain by it."""
    wager = wager_at(away1, away2, cube_value, owner_named(owner), is_crawford)
    return not (is_crawford or wager.why_no_double(Position.start(RULES)) or 0 < away1 <= cube_value)


def invert_probs(probs: Sequence[float]) -> list[float]:
    """The other side's five chances."""
    return inverted(probs)
