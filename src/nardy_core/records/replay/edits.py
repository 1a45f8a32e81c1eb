"""A board or a cube that a record sets, where no play or double leads to it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from nardy_core import BAR, NardyError, Position
from nardy_core.position import sides_meet
from nardy_core.table import Cube

Checkers: TypeAlias = Mapping[int, int]
"""One player's, by his own numbering."""
Board: TypeAlias = tuple[Checkers, Checkers]

_ALL_POINTS = range(1, BAR + 1)


class Edit(NamedTuple):
    """The note of a SETUP entry. Pairs are by seat, and what is empty or None stays as it is."""

    cleared: tuple[Collection[int], Collection[int]] = (), ()
    added: Board = {}, {}
    mover: int | None = None
    cube_value: int | None = None
    cube_owner: int | None = None
    centres_cube: bool = False


def new_board(board: Board) -> Edit:
    return Edit((_ALL_POINTS, _ALL_POINTS), board)


def new_cube(cube: Cube) -> Edit:
    return Edit(cube_value=cube.value, cube_owner=cube.owner, centres_cube=cube.owner is None)


def edited_cube(cube: Cube, edits: Sequence[Edit]) -> Cube:
    for edit in edits:
        kept_owner = None if edit.centres_cube else cube.owner
        cube = Cube(edit.cube_value or cube.value, kept_owner if edit.cube_owner is None else edit.cube_owner)
    return cube


def edited_position(position: Position, white: int, edits: Sequence[Edit]) -> Position | None:
    """None if the edits leave no position. The boards between them need not be any."""
    before = [Counter(position.checkers(seat ^ white)) for seat in (0, 1)]
    board, mover = [checkers.copy() for checkers in before], position.turn ^ white
    for edit in edits:
        for checkers, cleared, added in zip(board, edit.cleared, edit.added, strict=True):
            for point in cleared:
                del checkers[point]
            checkers.update(added)
        mover = mover if edit.mover is None else edit.mover
    if board == before and mover == position.turn ^ white:
        return position
    return _position_like(position, board[white], board[1 - white], mover ^ white)


def board_after_play(before: Position, readings: Sequence[Board]) -> Position | None:
    """The first reading, each as the mover's checkers and the other's, that one play can have left."""
    if not sides_meet(before):
        return None
    waiting = before.checkers(before.turn.opponent)
    for mine, theirs in readings:
        kept = all(point == BAR or count <= waiting.get(point, 0) for point, count in theirs.items())
        if kept and sum(theirs.values()) == sum(waiting.values()):
            white, black = (theirs, mine) if before.turn else (mine, theirs)
            return _position_like(before, white, black, before.turn.opponent)
    return None


def _position_like(model: Position, white: Checkers, black: Checkers, turn: int) -> Position | None:
    try:
        return Position(white, black, rules=model.rules, turn=turn, ending=model.ending)
    except NardyError:
        return None
