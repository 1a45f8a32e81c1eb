"""Reads the games of an .xg file, by the layout that its author publishes. A `line` is the number of a record.

Players are +1 and -1 there, and seats 0 and 1 here. Boards are as player +1 sees them, but for the one after a play,
which is as the mover does.
"""

import struct
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from nardy_core import BAR, OFF
from nardy_core.records._errors import RecordError
from nardy_core.records.formats.boards import board_of
from nardy_core.records.formats.piece import Piece
from nardy_core.records.formats.terms import MOST_DOUBLINGS
from nardy_core.records.formats.xg.archive import records_in
from nardy_core.records.formats.xg.header import read_match_header
from nardy_core.records.replay.edits import new_board, new_cube
from nardy_core.records.replay.heading import Heading
from nardy_core.records.replay.script import BEAVER, DOUBLE, DROP, JUNK, MAX_ENTRIES, NOBODY, ROLL, TAKE, Script
from nardy_core.records.replay.transcript import Transcript
from nardy_core.table import Cube
from nardy_core.table.internal import CENTRED, LARGEST_NUMBER, WrittenResult

_Counts: TypeAlias = tuple[int, ...]

_KIND = 8  # The offset of a record's kind.
_MATCH_HEADER, _GAME_HEADER, _CUBE, _MOVE, _GAME_FOOTER = range(5)
_COUNTS = struct.Struct("26b")
# The two scores, Crawford, the number, and the automatic doubles. The board stands between.
_GAME_FIELDS, _GAME_BOARD = struct.Struct("<12xii?27xi12xi"), 21
# The player, whether he doubles, the answers to the double, the beaver and the raccoon, and the cube before.
_CUBE_FIELDS = struct.Struct("<12x6i")
# The player, four moves, the dice, the cube, `Played`, and whether the play is illegal. The two boards stand before.
_MOVE_FIELDS, _BOARD_BEFORE, _BOARD_AFTER = struct.Struct("<64xi8i2ii2196x?171xi"), 9, 35
_FOOTER_FIELDS = struct.Struct("<24xiii")  # The winner, his points, and `Termination`.
_SETTLED_FROM = 1000
_DECLINES, _ACCEPTS, _RAISES = range(3)
_ILLEGAL = 2


class _Offer(NamedTuple):
    line: int
    seat: int
    answers: list[int]
    cube: int


class _Turn(NamedTuple):
    line: int
    seat: int
    roll: tuple[int, int]
    moves: list[tuple[int, int]]
    before: _Counts
    after: _Counts
    cube: int
    is_played: bool
    is_illegal: bool


class _Game(NamedTuple):
    line: int
    header: bytes
    actions: list[_Offer | _Turn]


def read_xg(piece: Piece, script: Script, rules: str | None) -> Iterator[Transcript | RecordError]:
    records = records_in(piece.text)
    if (first := next(records, None)) is None:
        return
    heading, players = read_match_header(first, piece, rules)
    game: _Game | None = None
    for line, record in enumerate(records, 2):
        kind = record[_KIND]
        if kind == _GAME_HEADER:
            # A header with nothing after it is that of a game which was never begun.
            if game and game.actions:
                yield _add_game(heading, players, script, game, None)
            game = _Game(line, record, [])
        elif kind == _MATCH_HEADER or (kind <= _GAME_FOOTER and game is None):
            raise RecordError("the .xg file has a record outside any game", line)
        elif game and kind == _GAME_FOOTER:
            yield _add_game(heading, players, script, game, record)
            game = None
        elif game and kind in (_CUBE, _MOVE) and (action := (_offer if kind == _CUBE else _turn)(line, record)):
            game.actions.append(action)
            if len(game.actions) > MAX_ENTRIES:
                raise RecordError(f"a game has more than {MAX_ENTRIES:,} entries", line)
    if game and game.actions:
        last = _add_game(heading, players, script, game, None)
        last.is_last = True
        yield last


def _ending(footer: bytes) -> tuple[WrittenResult | None, bool]:
    """The result, and whether the players settled on it."""
    winner, points, termination = _FOOTER_FIELDS.unpack_from(footer)
    result = WrittenResult(int(winner < 0), points) if winner and 0 <= points <= LARGEST_NUMBER else None
    return result, termination >= _SETTLED_FROM


def _offer(line: int, record: bytes) -> _Offer | None:
    """Every turn has a record for the cube, whether the player doubled or not."""
    player, doubles, *answers, cube = _CUBE_FIELDS.unpack_from(record)
    return _Offer(line, int(player < 0), answers, cube) if doubles == 1 else None


def _turn(line: int, record: bytes) -> _Turn:
    player, *points, first, second, cube, is_played, validity = _MOVE_FIELDS.unpack_from(record)
    moves = []
    for source, target in zip(points[::2], points[1::2], strict=True):
        if not 0 <= source < BAR or target >= BAR or source == target:
            break
        moves.append((source + 1, max(target + 1, OFF)))
    seat, before, after = int(player < 0), *(_COUNTS.unpack_from(record, at) for at in (_BOARD_BEFORE, _BOARD_AFTER))
    after, is_illegal = _seen_by(seat, after), validity == _ILLEGAL
    return _Turn(line, seat, (first, second), moves, before, after, cube, is_played, is_illegal)


def _seen_by(seat: int, counts: _Counts) -> _Counts:
    """Turns the board round for seat 1, either way."""
    return tuple([-count for count in reversed(counts)]) if seat else counts


def _add_game(
    heading: Heading, players: tuple[str, str], script: Script, game: _Game, footer: bytes | None
) -> Transcript:
    *score, is_crawford, number, automatic_doubles = _GAME_FIELDS.unpack_from(game.header)
    if not all(0 <= each <= LARGEST_NUMBER for each in (*score, number)):
        raise RecordError("the .xg file has a game with no possible score or number", game.line)
    start = script.begin_game()
    turns = [action for action in game.actions if isinstance(action, _Turn)]
    board = turns[0].before if turns and any(turns[0].before) else _COUNTS.unpack_from(game.header, _GAME_BOARD)
    script.add_edit(new_board(board_of(board)), game.line)
    if (cube := _first_cube(game.actions[0].cube if game.actions else 0, automatic_doubles)) != CENTRED:
        script.add_edit(new_cube(cube), game.line)
    later_boards = iter([turn.before for turn in turns[1:]])
    # A roll that is not played ends its game. So where a game goes on after one, the writer did not keep that flag.
    keeps_played = all(turn.is_played for turn in turns[:-1])
    for action in game.actions:
        if isinstance(action, _Offer):
            _add_offer(script, action, is_last=action is game.actions[-1])
        else:
            _add_turn(script, action, next(later_boards, None), action.is_played or not keeps_played)
    result, is_settled = _ending(footer) if footer else (None, False)
    record = Transcript(heading, script, start, game.line, number, players, (score[0], score[1]), result)
    record.crawford, record.is_settled = (is_crawford and heading.crawford) or None, is_settled
    return record


def _first_cube(doublings: int, automatic_doubles: int) -> Cube:
    """`doublings` are positive where seat 0 owns the cube, and leave out the automatic doubles."""
    power = min(abs(doublings) + max(automatic_doubles, 0), MOST_DOUBLINGS)
    return Cube(2**power, int(doublings < 0) if doublings else None)


def _add_offer(script: Script, offer: _Offer, *, is_last: bool) -> None:
    script.add(DOUBLE, offer.seat, offer.line)
    for depth, answer in enumerate(offer.answers):
        seat = offer.seat ^ (depth % 2 == 0)
        if answer == _RAISES:
            script.add(BEAVER, seat, offer.line)
            continue
        # A beaver needs no answer, and where the game goes on, it was not dropped.
        if answer == _ACCEPTS and not depth:
            script.add(TAKE, seat, offer.line)
        elif answer == _DECLINES and (is_last or not depth):
            script.add(DROP, seat, offer.line)
        return


def _add_turn(script: Script, turn: _Turn, next_board: _Counts | None, is_played: bool) -> None:
    """The board of the next turn is the best witness of what this one left."""
    index = len(script)
    if not all(1 <= die <= 6 for die in turn.roll):
        script.add(JUNK, NOBODY, turn.line)
        return
    script.add(ROLL, turn.seat, turn.line, turn.roll)
    if not is_played:
        return
    script.set_moves(index, " ".join(f"{source}/{target}" for source, target in turn.moves))
    moved = _moved(turn)
    left = next_board or (turn.after if turn.is_illegal else moved)
    if not any(left) or not any(turn.before):
        return
    if left != moved and (turn.is_illegal or left == turn.after):
        script.declare(index, [board_of(_seen_by(turn.seat, left))])
    elif turn.is_illegal and not turn.moves:
        script.set_moves(index, "pass")
    elif left != moved:
        script.add_edit(new_board(board_of(left)), turn.line)


def _moved(turn: _Turn) -> _Counts:
    """The board that the written moves leave, to hold against the boards that the file stores. It judges no play.

    The kernel does not serve here: these counts need be no position, and making one for each turn is slow.
    """
    counts = list(_seen_by(turn.seat, turn.before))
    for source, target in turn.moves:
        counts[source] -= 1
        if target != OFF:
            if counts[target] == -1:
                counts[target], counts[0] = 0, counts[0] - 1
            counts[target] += 1
    return _seen_by(turn.seat, tuple(counts))
