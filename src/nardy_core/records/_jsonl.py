"""Reads JSON Lines: on each line a game or a match, in the schema of a saved table."""

from collections.abc import Iterator

from nardy_core import NardyError
from nardy_core.records._errors import RecordError
from nardy_core.records._model import Heading
from nardy_core.records._pieces import Piece, is_one_document
from nardy_core.records._record import Record
from nardy_core.records._script import (
    ACCEPT,
    BEAVER,
    DOUBLE,
    DROP,
    FORFEIT,
    LOT,
    NO_VALUE,
    NOBODY,
    REFUSE,
    RESIGN,
    ROLL,
    TAKE,
    Script,
)
from nardy_core.records._text import decode, player_name, storable
from nardy_core.table import Action
from nardy_core.table.internal import CONCESSIONS, Node, StoredGame, StoredTable, WrittenResult, read_event, read_table

ACTS = {
    Action.THROW_LOT: LOT,
    Action.ROLL: ROLL,
    Action.DOUBLE: DOUBLE,
    Action.TAKE: TAKE,
    Action.DROP: DROP,
    Action.BEAVER: BEAVER,
    Action.RESIGN: RESIGN,
    Action.ACCEPT: ACCEPT,
    Action.REFUSE: REFUSE,
    Action.FORFEIT: FORFEIT,
}


def read_jsonl(piece: Piece, script: Script, rules: str | None) -> Iterator[Record | RecordError]:
    lines = [piece.text] if is_one_document(piece) else piece.text.split(b"\n")
    for line, raw in enumerate(lines, piece.line):
        if raw.strip():
            try:
                yield from read_stored(piece.file, script, read_table(decode(raw)), line)
            except NardyError as error:
                yield RecordError(storable(str(error)), line)


def read_stored(file: str, script: Script, table: StoredTable, line: int) -> Iterator[Record]:
    match, settings = table.match, table.settings
    tags = {storable(name): storable(value) for name, value in (table.tags or {}).items()}
    crawford = bool(match and match.length and settings.cube and match.crawford is not False)
    heading = Heading(file, settings, tags, match.length if match else None, crawford, source=table._replace(games=()))
    players = player_name(table.players[0]), player_name(table.players[1])
    for index, game in enumerate(table.games):
        place = f"games[{index}]"
        for position in (game.position, *(illegal.position for illegal in game.illegal_plays)):
            if position and (position.rules, position.ending) != (settings.rules, settings.ending):
                raise RecordError(f"{place}: the position {position} is not of the rule set and ending in settings")
        start = script.begin_game()
        _add_events(script, game, line, place)
        written = game.written_result or (game.result and WrittenResult(game.result.winner, game.result.points))
        record = Record(heading, script, start, line, index + 1, players, game.score, written)
        record._source, record._position, record._cube = game, game.position, game.cube
        record._crawford, record._dice_hash, record._dice_seed = game.crawford, game.dice_hash, game.dice_seed
        yield record


def _add_events(script: Script, game: StoredGame, line: int, place: str) -> None:
    declared = dict(game.illegal_plays)
    unplayed: tuple[int, int | None] | None = None  # The entry and seat of a roll whose play may follow.
    for number, text in enumerate(game.events):
        turn = len(script)
        if script.add_plain_turn(text, line):
            unplayed = None
        else:
            for event in read_event(Node(text, f"{place}.events[{number}]")):
                seat = NOBODY if event.seat is None else event.seat
                if event.play is None:
                    unplayed = (len(script), seat) if event.action is Action.ROLL else unplayed
                    kind = CONCESSIONS.index(event.kind) if event.kind else NO_VALUE
                    script.add(ACTS[event.action], seat, line, event.roll, kind)
                    continue
                if unplayed and unplayed[1] == seat:
                    turn = unplayed[0]
                else:
                    script.add(ROLL, seat, line)
                script.set_moves(turn, event.play)
                unplayed = None
        # Moves that can be read speak for themselves.
        if number in declared and "???" in text:
            script.declare(turn, declared[number])
