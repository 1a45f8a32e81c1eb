"""The fields of eXtreme Gammon's records, by the layout that its author publishes.

Players are +1 and -1 there, and seats 0 and 1 here. Boards are as player +1 sees them, but for the one after a play,
which is as the mover does.
"""

import struct
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from nardy_core._values import BAR, OFF

Counts: TypeAlias = tuple[int, ...]

VARIATIONS = ("Backgammon", "NackGammon", "HyperGammon (3)", "LongGammon")

_KIND = 8
_COUNTS = struct.Struct("26b")
# The match length, the variation, Crawford, Jacoby, beavers, the date, the file's version, its mark, the cube's limit.
_TERMS = struct.Struct("<92xii???25xd416xi4s52xi")
_MARK = b"DMLI"
_MONEY = 99999
# The two scores, Crawford, the number, and the automatic doubles. The board stands between.
_GAME_FIELDS, _GAME_BOARD = struct.Struct("<12xii?27xi12xi"), 21
# The player, whether he doubles, the answers to the double, the beaver and the raccoon, and the cube before.
_CUBE_FIELDS, _CUBE_BOARD = struct.Struct("<12x6i"), 36
# The player, four moves, the dice, the cube, `Played`, and whether the play is illegal. The two boards stand before.
_MOVE_FIELDS, _BOARD_BEFORE, _BOARD_AFTER = struct.Struct("<64xi8i2ii2196x?171xi"), 9, 35
_ILLEGAL = 2


class Kind(IntEnum):
    MATCH_HEADER = 0
    GAME_HEADER = 1
    CUBE = 2
    MOVE = 3
    GAME_FOOTER = 4


class MatchHeader(NamedTuple):
    length: int
    """0 in money play."""
    variation: str
    has_crawford: bool
    jacoby: bool
    beavers: bool
    day: float
    version: int
    most_doublings: int


class GameHeader(NamedTuple):
    score: tuple[int, int]
    is_crawford: bool
    number: int
    automatic_doubles: int
    board: Counts


class CubeRecord(NamedTuple):
    """Every turn has one, whether the player doubled or not."""

    seat: int
    doubles: bool
    answers: list[int]
    cube: int
    before: Counts


class MoveRecord(NamedTuple):
    seat: int
    roll: tuple[int, int]
    moves: list[tuple[int, int]]
    before: Counts
    after: Counts
    """As seat 0 sees it, like the other boards."""
    cube: int
    is_played: bool
    is_illegal: bool


def kind_of(record: bytes) -> int:
    """Those past the last Kind hold nothing that is read."""
    return record[_KIND]


def match_header(record: bytes) -> MatchHeader | None:
    """None if the record is something else."""
    length, variation, crawford, jacoby, beavers, day, version, mark, doublings = _TERMS.unpack_from(record)
    if mark != _MARK or not 0 <= length <= _MONEY:
        return None
    length %= _MONEY
    name = VARIATIONS[variation] if 0 <= variation < len(VARIATIONS) else f"variation {variation}"
    # A file keeps the switches of both kinds of play.
    switches = crawford and bool(length), jacoby and not length, beavers and not length
    return MatchHeader(length, name, *switches, day, version, doublings)


def game_header(record: bytes) -> GameHeader:
    first, second, is_crawford, number, automatic_doubles = _GAME_FIELDS.unpack_from(record)
    return GameHeader((first, second), is_crawford, number, automatic_doubles, _COUNTS.unpack_from(record, _GAME_BOARD))


def cube_record(record: bytes) -> CubeRecord:
    player, doubles, *answers, cube = _CUBE_FIELDS.unpack_from(record)
    return CubeRecord(int(player < 0), doubles == 1, answers, cube, _COUNTS.unpack_from(record, _CUBE_BOARD))


def move_record(record: bytes) -> MoveRecord:
    player, *points, first, second, cube, is_played, validity = _MOVE_FIELDS.unpack_from(record)
    moves = []
    for source, target in zip(points[::2], points[1::2], strict=True):
        if not 0 <= source < BAR or target >= BAR or source == target:
            break
        moves.append((source + 1, max(target + 1, OFF)))
    seat, before, after = int(player < 0), *(_COUNTS.unpack_from(record, at) for at in (_BOARD_BEFORE, _BOARD_AFTER))
    return MoveRecord(seat, (first, second), moves, before, seen_by(seat, after), cube, is_played, validity == _ILLEGAL)


def doublings_and_owner(cube: int, automatic_doubles: int) -> tuple[int, int | None]:
    """A record's `cube` counts doublings, without the automatic ones. It is positive where seat 0 owns the cube."""
    return abs(cube) + max(automatic_doubles, 0), int(cube < 0) if cube else None


def seen_by(seat: int, counts: Counts) -> Counts:
    """Turns the board round for seat 1, either way."""
    return tuple([-count for count in reversed(counts)]) if seat else counts
