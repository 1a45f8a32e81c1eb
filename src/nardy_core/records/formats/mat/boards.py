"""The two places where a .mat file holds a board: eXtreme Gammon's `Set Pos`, and Snowie's `Illegal play`."""

import re

from nardy_core import NardyError, Position, ids
from nardy_core._board_counts import COUNTS, board_of, counts_of
from nardy_core.records.formats.terms import MOST_DOUBLINGS
from nardy_core.records.replay.edits import Board, Edit, new_board
from nardy_core.table import Cube

# The board of an XGID, with the left player in capitals, and the cube's power of two, positive if it is the right's.
_SET_POS = re.compile(r"[^=]*=\s*([-A-Pa-p]{26})\s*(?:/\s*([-+]?[0-9]{1,2}))?\s*")
_SNOWIE_BOARD = slice(-COUNTS - 2, -2)  # Two dice follow.
NACKGAMMON = "short+nackgammon"


def read_set_pos(line: str) -> Edit | None:
    found = _SET_POS.fullmatch(line)
    if not found or abs(doublings := int(found[2] or 0)) > MOST_DOUBLINGS:
        return None
    try:
        board, _ = ids.from_xgid(f"{found[1]}:0:0:1:00:0:0:0:0")
    except NardyError:
        return None
    edit = new_board((board.checkers(0), board.checkers(1)))
    if doublings:
        return edit._replace(cube_value=2 ** abs(doublings), cube_owner=int(doublings > 0))
    return edit


def write_set_pos(position: Position, white: int, cube: Cube) -> str:
    left_as_white = Position(position.checkers(white), position.checkers(1 - white), rules=position.rules)
    board = ids.xgid(left_as_white).removeprefix("XGID=").partition(":")[0]
    doublings = 0 if cube.owner is None else (cube.value.bit_length() - 1) * (1 if cube.owner else -1)
    return f"; Set Pos={board}/{doublings}"


def read_illegal_play(fields: bytes) -> list[Board] | None:
    """What stands in the brackets. Writers differ on whose view it is, so there are two readings."""
    if fields.count(b";") < COUNTS:
        return None
    try:
        counts = [int(field) for field in fields.rstrip(b"; ").split(b";")[_SNOWIE_BOARD]]
    except ValueError:
        return []
    return [board := board_of(counts), board[::-1]] if len(counts) == COUNTS else []


def is_nackgammon_start(board: Board) -> bool:
    start = Position.start(NACKGAMMON)
    return board == (start.checkers(0), start.checkers(1))


def write_illegal_play(after: Position | None) -> str:
    """The board is the mover's view, with the other on roll. GNU Backgammon reads no more, so the rest is neutral."""
    if after is None:
        return "Illegal play ()"
    board = after.checkers(after.turn.opponent), after.checkers(after.turn)
    fields = [0, 0, 0, 0, 1, "left", "right", 0, 0, 0, 1, 0, *counts_of(board), 0, 0]
    return f"Illegal play ({''.join(f'{field};' for field in fields)})"
