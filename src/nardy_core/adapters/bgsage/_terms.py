"""From bgsage's boards and cubes to ours, and back."""

from collections.abc import Sequence

from nardy_core import InvalidPositionError, NardyError, Position, Side
from nardy_core._board_counts import COUNTS, board_of, counts_of
from nardy_core.adapters._backgammon import RULES
from nardy_core.errors import excerpt

_OWNERS = {"centered": None, "player": Side.WHITE, "opponent": Side.BLACK}


def position_of(board: Sequence[int], turn: Side = Side.WHITE) -> Position:
    if len(board) != COUNTS:
        raise InvalidPositionError(f"a board is a sequence of {COUNTS}, not of {len(board)}")
    return Position(*board_of(board), rules=RULES, turn=turn)


def board_at(position: Position, viewer: Side = Side.WHITE) -> list[int]:
    opposing_bar, *rest = counts_of((position.checkers(viewer), position.checkers(viewer.opponent)))
    return [-opposing_bar, *rest]


def owner_named(name: str) -> Side | None:
    if name not in _OWNERS:
        raise NardyError(f"the cube's owner is 'centered', 'player' or 'opponent', not {excerpt(name)}")
    return _OWNERS[name]
