"""Reads JSON Lines: on each line a game or a match, in the schema of a saved table. Or one array of those."""

import re
from collections.abc import Iterator, Sequence

from nardy_core import NardyError
from nardy_core._language import phrase
from nardy_core.errors import excerpt
from nardy_core.records._errors import RecordError
from nardy_core.records._model import END_NAMES, FindingKind
from nardy_core.records.formats.jsonl.arrays import objects_in
from nardy_core.records.formats.piece import Piece
from nardy_core.records.replay.heading import Heading
from nardy_core.records.replay.leniency import NO_LENIENCY, USUAL_LENIENCIES
from nardy_core.records.replay.script import JUNK, LOT, NO_VALUE, NOBODY, ROLL, WINS, Script
from nardy_core.records.replay.stakes_judge import ACTIONS
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.sources.text import player_name, storable
from nardy_core.table import Action, DiceMismatchError, Event, SavedGameError
from nardy_core.table.internal import (
    CONCESSIONS,
    MAX_GAMES,
    RECORD_FIELDS,
    StoredFinding,
    StoredGame,
    StoredTable,
    WrittenResult,
    read_event,
    read_table,
    skim,
)

_ACTS = {Action.THROW_LOT: LOT, Action.ROLL: ROLL, **{action: act for act, action in ACTIONS.items()}}
_SHORTEST_GAME = 64  # In bytes. No game that has ended takes fewer, so a line may hold any number of real ones.


def is_one_document(piece: Piece) -> bool:
    """Whether it is JSON that has been spread over lines for reading."""
    return piece.is_first and re.match(rb"\s*\{[ \t]*\n", piece.text) is not None


def read_jsonl(piece: Piece, script: Script, rules: str | None) -> Iterator[Transcript | RecordError]:
    lines = [piece.text] if is_one_document(piece) else piece.text.split(b"\n")
    for line, raw in enumerate(lines, piece.line):
        if raw.strip():
            yield from _read_object(piece.file, script, raw, line)


def read_array(piece: Piece, script: Script, rules: str | None) -> Iterator[Transcript | RecordError]:
    # A line may hold the whole array.
    for line, offset, raw in objects_in(piece):
        yield from _read_object(piece.file, script, raw, line, f"the object at byte {offset:,}: ")


def _read_object(
    file: str, script: Script, raw: bytes, line: int, place: str = ""
) -> Sequence[Transcript | RecordError]:
    try:
        table = read_table(raw.decode(errors="replace"), max_games=max(MAX_GAMES, len(raw) // _SHORTEST_GAME))
        return list(read_stored(file, script, table, line))
    except NardyError as error:
        return [RecordError(storable(f"{place}{error}"), line)]


def read_stored(file: str, script: Script, table: StoredTable, line: int) -> Iterator[Transcript]:
    if not table.games:
        raise RecordError("games: there is none")
    match, settings = table.match, table.settings
    tags = {storable(name): storable(value) for name, value in (table.tags or {}).items()}
    crawford = bool(match and match.length and settings.cube and match.crawford is not False)
    leniencies = NO_LENIENCY if _is_from_table(table) else USUAL_LENIENCIES
    heading = Heading(file, settings, tags, leniencies, match.length if match else None, crawford, source=table)
    number = 0
    for index, game in enumerate(table.games):
        place, number = f"games[{index}]", number + 1 if game.number is None else game.number
        for position in (game.position, *(illegal.position for illegal in game.illegal_plays)):
            if position and (position.rules, position.ending) != (settings.rules, settings.ending):
                raise RecordError(f"{place}: the position {position} is not of the rule set and ending in settings")
        start = script.begin_game()
        _add_events(script, game, line, place)
        first, second = game.players or table.players
        written = game.written_result or (game.result and WrittenResult(game.result.winner, game.result.points))
        players = player_name(first), player_name(second)
        record = Transcript(heading, script, start, line, number, players, game.score, written)
        record.source, record.said_white, record.said_position, record.said_cube = (
            game,
            game.white,
            game.position,
            game.cube,
        )
        record.crawford, record.dice_hash, record.dice_seed = game.crawford, game.dice_hash, game.dice_seed
        record.is_opening, record.is_settled = bool(game.opening), bool(game.settled)
        record.noted = [_noted(finding, place) for finding in game.findings]
        yield record


def _is_from_table(table: StoredTable) -> bool:
    """Whether a table wrote the line. One that was converted or written by hand has an exporter's habits."""
    first = table.games[0]
    if table.dice is not None or (table.match and table.match.colours):
        return True
    if any(game.first_given(RECORD_FIELDS) for game in table.games):
        return False
    # A converted match has a lot only where the seed of its dice gave one.
    has_own_lot = any("lot" in event for event in first.events[:2]) and not (table.match and first.dice_seed)
    return has_own_lot or (table.match is None and first.white is not None)


def _noted(finding: StoredFinding, place: str) -> tuple[FindingKind, str]:
    if finding.kind not in tuple(FindingKind):
        raise RecordError(f"{place}.findings: there is no finding of the kind {excerpt(finding.kind)}")
    return FindingKind(finding.kind), storable(finding.message)


def _add_events(script: Script, game: StoredGame, line: int, place: str) -> None:
    declared, values = dict(game.illegal_plays), dict(game.written_cubes)
    gaps = set(game.gaps)
    # A roll whose play may follow, then pairs of a resignation and its refusal. An odd length means that none is open.
    waiting: list[Event] = []

    def add(event: Event, value: int = NO_VALUE) -> None:
        value = CONCESSIONS.index(event.kind) if event.kind else value
        script.add(_ACTS[event.action], NOBODY if event.seat is None else event.seat, line, event.roll, value)

    def stop_waiting() -> None:
        for event in waiting:
            add(event)
        waiting.clear()

    for number, text in enumerate(game.events):
        if number in gaps:
            stop_waiting()
            script.add(JUNK, NOBODY, line)
        if number == game.written_result_at:
            stop_waiting()
            winner, points = game.written_result or (None, NO_VALUE)
            script.add(WINS, NOBODY if winner is None else winner, line, None, min(points, 2**31 - 1))
        if waiting or not script.add_plain_turn(text, line):
            for event in read_event(text, f"{place}.events[{number}]"):
                if event.play is not None:
                    if waiting and waiting[0].seat == event.seat and len(waiting) % 2:
                        waiting.append(waiting.pop(0))  # They were made on the board as it is before the play.
                    else:
                        waiting.append(Event(Action.ROLL, event.seat))
                    stop_waiting()
                    script.set_moves(len(script) - 1, event.play)
                elif waiting and event.action is (Action.RESIGN if len(waiting) % 2 else Action.REFUSE):
                    waiting.append(event)
                else:
                    stop_waiting()
                    if event.action is Action.ROLL:
                        waiting.append(event)
                    else:
                        add(event, values.get(number, NO_VALUE))
        # Moves that can be read speak for themselves.
        if number in declared and "???" in text:
            script.declare(len(script) - 1, declared[number])
    stop_waiting()


def check_as_saved(games: list[Transcript]) -> None:
    """Reports what else is wrong with a line whose games have replayed well."""
    table = games[0].heading.source
    assert isinstance(table, StoredTable)
    for game, saved in zip(games, table.games, strict=True):
        if game.result and saved.result not in (None, game.result) and not game.findings:
            game.report(
                game.line,
                FindingKind.WRONG_SCORE,
                phrase("the stated result is not the game's ({kind})", kind=END_NAMES[game.kind]),
            )
    if games[0].heading.leniencies or any(game.findings for game in games):
        return
    try:
        skim(table, (game.replayed for game in games))
    except SavedGameError as error:
        index = re.match(r"games\[([0-9]+)\]", message := storable(str(error)))
        game = games[int(index[1]) if index else 0]
        if isinstance(error.__cause__, DiceMismatchError):
            kind = FindingKind.WRONG_DICE
        else:
            is_score = re.match(r"\S*\.(?:result|score):", message)
            kind = FindingKind.WRONG_SCORE if is_score else FindingKind.INCOMPLETE
        game.report(game.line, kind, phrase("the table would not resume: {why}", why=message))
