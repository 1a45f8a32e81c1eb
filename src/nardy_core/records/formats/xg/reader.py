"""Reads the games of an .xg file. A `line` is the number of a record."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from nardy_core import OFF, NotationError
from nardy_core._board_counts import board_of
from nardy_core._xg_file import layout
from nardy_core._xg_file.archive import records_in
from nardy_core._xg_file.layout import Counts, CubeRecord, GameHeader, Kind, MoveRecord, seen_by
from nardy_core.records._errors import RecordError
from nardy_core.records.formats.piece import Piece
from nardy_core.records.formats.terms import MOST_DOUBLINGS
from nardy_core.records.formats.xg.header import read_match_header
from nardy_core.records.replay.edits import new_board, new_cube
from nardy_core.records.replay.heading import Heading
from nardy_core.records.replay.script import BEAVER, DOUBLE, DROP, JUNK, MAX_ENTRIES, NOBODY, ROLL, TAKE, Script
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.sources.streams import require_fair_size
from nardy_core.table import Cube
from nardy_core.table.internal import CENTRED, LARGEST_NUMBER, WrittenResult

_FOOTER_FIELDS = struct.Struct("<24xiii")  # The winner, his points, and `Termination`.
_SETTLED_FROM = 1000
_DECLINES, _ACCEPTS, _RAISES = range(3)


class _Game(NamedTuple):
    line: int
    header: GameHeader
    actions: dict[int, CubeRecord | MoveRecord]
    """The doubles and the turns, by their lines."""


def read_xg(piece: Piece, script: Script, rules: str | None) -> Iterator[Transcript | RecordError]:
    records = _records(piece.text)
    if (first := next(records, None)) is None:
        return
    heading, players = read_match_header(first, piece, rules)
    game: _Game | None = None
    for line, record in enumerate(records, 2):
        kind = layout.kind_of(record)
        if kind == Kind.GAME_HEADER:
            # A header with nothing after it is that of a game which was never begun.
            if game and game.actions:
                yield _add_game(heading, players, script, game, None)
            game = _Game(line, layout.game_header(record), {})
        elif kind == Kind.MATCH_HEADER or (kind <= Kind.GAME_FOOTER and game is None):
            raise RecordError("the .xg file has a record outside any game", line)
        elif game and kind == Kind.GAME_FOOTER:
            yield _add_game(heading, players, script, game, record)
            game = None
        elif game and (action := _action(kind, record)):
            game.actions[line] = action
            if len(game.actions) > MAX_ENTRIES:
                raise RecordError(f"a game has more than {MAX_ENTRIES:,} entries", line)
    if game and game.actions:
        last = _add_game(heading, players, script, game, None)
        last.is_last = True
        yield last


def _records(content: bytes) -> Iterator[bytes]:
    try:
        yield from records_in(content, ".xg", lambda size: require_fair_size(size, len(content)))
    except NotationError as error:
        raise RecordError(str(error)) from None


def _ending(footer: bytes) -> tuple[WrittenResult | None, bool]:
    """The result, and whether the players settled on it."""
    winner, points, termination = _FOOTER_FIELDS.unpack_from(footer)
    result = WrittenResult(int(winner < 0), points) if winner and 0 <= points <= LARGEST_NUMBER else None
    return result, termination >= _SETTLED_FROM


def _action(kind: int, record: bytes) -> CubeRecord | MoveRecord | None:
    if kind == Kind.CUBE:
        offer = layout.cube_record(record)
        return offer if offer.doubles else None
    return layout.move_record(record) if kind == Kind.MOVE else None


def _add_game(
    heading: Heading, players: tuple[str, str], script: Script, game: _Game, footer: bytes | None
) -> Transcript:
    score, is_crawford, number, automatic_doubles, first_board = game.header
    if not all(0 <= each <= LARGEST_NUMBER for each in (*score, number)):
        raise RecordError("the .xg file has a game with no possible score or number", game.line)
    start = script.begin_game()
    actions = list(game.actions.values())
    turns = [action for action in actions if isinstance(action, MoveRecord)]
    board = turns[0].before if turns and any(turns[0].before) else first_board
    script.add_edit(new_board(board_of(board)), game.line)
    if (cube := _first_cube(actions[0].cube if actions else 0, automatic_doubles)) != CENTRED:
        script.add_edit(new_cube(cube), game.line)
    later_boards = iter([turn.before for turn in turns[1:]])
    # A roll that is not played ends its game. So where a game goes on after one, the writer did not keep that flag.
    keeps_played = all(turn.is_played for turn in turns[:-1])
    for line, action in game.actions.items():
        if isinstance(action, CubeRecord):
            _add_offer(script, line, action, is_last=action is actions[-1])
        else:
            _add_turn(script, line, action, next(later_boards, None), action.is_played or not keeps_played)
    result, is_settled = _ending(footer) if footer else (None, False)
    record = Transcript(heading, script, start, game.line, number, players, score, result)
    record.crawford, record.is_settled = (is_crawford and heading.crawford) or None, is_settled
    return record


def _first_cube(cube: int, automatic_doubles: int) -> Cube:
    doublings, owner = layout.doublings_and_owner(cube, automatic_doubles)
    return Cube(2 ** min(doublings, MOST_DOUBLINGS), owner)


def _add_offer(script: Script, line: int, offer: CubeRecord, *, is_last: bool) -> None:
    script.add(DOUBLE, offer.seat, line)
    for depth, answer in enumerate(offer.answers):
        seat = offer.seat ^ (depth % 2 == 0)
        if answer == _RAISES:
            script.add(BEAVER, seat, line)
            continue
        # A beaver needs no answer, and where the game goes on, it was not dropped.
        if answer == _ACCEPTS and not depth:
            script.add(TAKE, seat, line)
        elif answer == _DECLINES and (is_last or not depth):
            script.add(DROP, seat, line)
        return


def _add_turn(script: Script, line: int, turn: MoveRecord, next_board: Counts | None, is_played: bool) -> None:
    """The board of the next turn is the best witness of what this one left."""
    index = len(script)
    if not all(1 <= die <= 6 for die in turn.roll):
        script.add(JUNK, NOBODY, line)
        return
    script.add(ROLL, turn.seat, line, turn.roll)
    if not is_played:
        return
    script.set_moves(index, " ".join(f"{source}/{target}" for source, target in turn.moves))
    moved = _moved(turn)
    left = next_board or (turn.after if turn.is_illegal else moved)
    if not any(left) or not any(turn.before):
        return
    if left != moved and (turn.is_illegal or left == turn.after):
        script.declare(index, [board_of(seen_by(turn.seat, left))])
    elif turn.is_illegal and not turn.moves:
        script.set_moves(index, "pass")
    elif left != moved:
        script.add_edit(new_board(board_of(left)), line)


def _moved(turn: MoveRecord) -> Counts:
    """The board that the written moves leave, to hold against the boards that the file stores. It judges no play.

    The kernel does not serve here: these counts need be no position, and making one for each turn is slow.
    """
    counts = list(seen_by(turn.seat, turn.before))
    for source, target in turn.moves:
        counts[source] -= 1
        if target != OFF:
            if counts[target] == -1:
                counts[target], counts[0] = 0, counts[0] - 1
            counts[target] += 1
    return seen_by(turn.seat, tuple(counts))
