"""gnubg_nn's boards: the waiting side's 25 counts and then the mover's, each from its own 1 point to its bar."""

from base64 import b64decode
from collections.abc import Sequence
from typing import TypeAlias

from nardy_core import InvalidPositionError, NardyError, Position, Side, batch, ids
from nardy_core._board_counts import COUNTS, board_of
from nardy_core._values import BAR
from nardy_core.adapters._backgammon import RULES
from nardy_core.adapters._stand_ins import board_from_position_key
from nardy_core.errors import excerpt

Board: TypeAlias = Sequence[Sequence[int]]

c_over = 0
"""The class of a finished game."""
_C_SHORT_BEAROFF = 1
c_bearoff = 2
"""The class of a bear-off."""
c_race = 3
"""The class of any other race."""
c_crashed = 4
"""The class of a position with contact in which a side's board has collapsed."""
c_contact = 5
"""The class of any other position with contact."""
HOME = 6
_FEW = 6
_KEY_LETTERS = str.maketrans("0123456789abcdef", "ABCDEFGHIJKLMNOP")


def position_of(board: Board) -> Position:
    if len(board) != 2 or any(len(side) != BAR for side in board):
        raise InvalidPositionError(f"a board is two sequences of {BAR} counts")
    return Position([0, *board[1]], [0, *board[0]], rules=RULES)


def is_x(side: str | bytes) -> bool:
    """Without a side, it is O's turn."""
    if (letter := (side.decode("latin-1") if isinstance(side, bytes) else side).upper()) not in ("X", "O", ""):
        raise NardyError(f"a side is 'X' or 'O', not {excerpt(side)}")
    return letter == "X"


def position_for(pos: Sequence[int] | str, x_is_on_roll: bool) -> Position:
    """From a key or an ID, whose mover is O; or from 26 counts, with O's positive and his bar first."""
    if isinstance(pos, str):
        x, o = (dict(enumerate(side, 1)) for side in board_from_position_key(pos))
    elif len(pos) == COUNTS:
        o, x = board_of(pos[::-1])
    else:
        raise InvalidPositionError(f"a position is a key, an ID or a sequence of {COUNTS}, not of {len(pos)}")
    return Position(x, o, rules=RULES) if x_is_on_roll else Position(o, x, rules=RULES)


def key_at(position: Position) -> str:
    return b64decode(ids.position_id(position) + "==").hex().translate(_KEY_LETTERS)


def position_id(board: Board, /) -> str:
    """The GNU Position ID."""
    return ids.position_id(position_of(board))


def key_of_board(board: Board, /) -> str:
    """The same ten bytes, in 20 letters from A to P."""
    return key_at(position_of(board))


def board_from_position_id(pos_id: str, /) -> list[list[int]]:
    """As `board_from_position_key`, in lists."""
    return [*map(list, board_from_position_key(pos_id))]


def classify(board: Board, /) -> int:
    """One of the `c_` constants, or 1 for a bear-off with six checkers a side at most."""
    position = position_of(board)
    if position.outcome():
        return c_over
    if batch.contact(batch.pack([position]))[0]:
        return c_crashed if any(_checkers_in_play(side) <= _FEW for side in board) else c_contact
    if any(point > HOME for side in Side for point in position.checkers(side)):
        return c_race
    return c_bearoff if max(map(sum, board)) > _FEW else _C_SHORT_BEAROFF


def _checkers_in_play(side: Sequence[int]) -> int:
    """A stack on the 1 point is dead, and so are the spares on the 2 point."""
    return sum(side) - (side[0] if side[0] > 1 else 0) - max(side[1] - 1, 0)
