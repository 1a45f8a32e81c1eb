"""Writes JSON Lines: a match, or a single game, on each line."""

from collections.abc import Iterable, Iterator

from nardy_core._printable import printable
from nardy_core.records._errors import RecordError
from nardy_core.records.formats.cells import cells_to_write
from nardy_core.records.formats.sequence import is_next_in_match
from nardy_core.records.replay.script import BEAVER, DECLARED, DOUBLE, DROP, JUNK, LOSES, LOT, TAKE, WINS
from nardy_core.records.replay.transcript import Transcript
from nardy_core.table.internal import (
    IllegalPlay,
    StoredFinding,
    StoredGame,
    StoredMatch,
    StoredTable,
    WrittenCube,
    write_table,
)

GAMES_IN_A_LINE = 500
_MOST_IN_A_LINE = 10 * GAMES_IN_A_LINE


def jsonl_text(games: Iterable[Transcript]) -> Iterator[str]:
    """A long session takes several lines, so that neither its writer nor its reader need hold it all."""
    line: list[Transcript] = []
    for game in games:
        if line and not _shares_line(line, game):
            yield _line(line)
            line = []
        line.append(game)
    if line:
        yield _line(line)


def _shares_line(line: list[Transcript], game: Transcript) -> bool:
    previous = line[-1]
    if previous.heading.source:
        # Games that were pickled one by one no longer share their heading.
        is_same_line = (game.file, game.line) == (previous.file, previous.line) and game.number > previous.number
        return game.heading is previous.heading or (is_same_line and _has_same_games(game, previous))
    # A finding may rest on the game before or after, so a line ends between two games that have none, if it can.
    is_full = len(line) >= (_MOST_IN_A_LINE if previous.findings or game.findings else GAMES_IN_A_LINE)
    return is_next_in_match(previous, game) and not is_full


def _has_same_games(one: Transcript, other: Transcript) -> bool:
    """A line of a JSON array may hold many tables."""
    first, second = one.heading.source, other.heading.source
    return isinstance(first, StoredTable) and isinstance(second, StoredTable) and first.games == second.games


def _line(games: list[Transcript]) -> str:
    heading, players = games[0].heading, games[0].players
    table = heading.source
    if not isinstance(table, StoredTable):
        match = None if heading.length is None else StoredMatch(heading.length, heading.crawford)
        table = StoredTable(heading.settings, players, match, tags=dict(heading.tags) or None)
    elif table.match and len(games) != len(table.games):
        # Some of a table's games are a record, and no longer a table.
        table = table._replace(dice=None, match=table.match._replace(colours=None, forfeited_by=None))
    stored, number = [], 0
    for game in games:
        each = game.source if isinstance(game.source, StoredGame) else _stored(game, players)
        is_counted = heading.length is None or game.number == number + 1
        stored.append(each._replace(number=None if is_counted else game.number))
        number = game.number
    return write_table(table._replace(games=tuple(stored))) + "\n"


def _stored(game: Transcript, players: tuple[str, str]) -> StoredGame:
    if game.is_edited:
        place = printable(f"{game.file}:{game.line}: game {game.number}")
        raise RecordError(f"{place}: JSON Lines cannot hold a board or a cube that is set anew during the game")
    events: list[str] = []
    illegal: list[IllegalPlay] = []
    wrong_values: list[WrittenCube] = []
    gaps: list[int] = []
    results: list[int] = []
    for index, (act, seat, first, second, play) in cells_to_write(game, words=True):
        if act <= DECLARED:
            if game.findings and game.is_illegal(index):
                illegal.append(IllegalPlay(len(events), game.script.verdict(index)[2]))
            events.append(f"{seat} {first}-{second}{': ' * bool(play)}{play}" if first else f"{seat} play {play}")
        elif act == LOT:
            events.append(f"lot {first}-{second}")
        elif act in (DOUBLE, BEAVER):
            if index in game.wrong_values:
                wrong_values.append(WrittenCube(len(events), game.script.entry(index)[3]))
            events.append(f"{seat} {'beaver' if act == BEAVER else 'double'}")
        elif act in (TAKE, DROP):
            events.append(f"{seat} {'take' if act == TAKE else 'drop'}")
        elif act in (JUNK, WINS, LOSES):
            (gaps if act == JUNK else results).append(len(events))
    return StoredGame(
        white=game.white,
        position=game.first_position,
        cube=game.first_cube,
        score=game.score,
        crawford=game.crawford,
        dice_hash=game.dice_hash,
        dice_seed=game.dice_seed,
        events=tuple(events),
        result=game.result,
        illegal_plays=tuple(illegal),
        written_result=game.written_result,
        written_result_at=min(results, default=None),
        settled=game.is_settled or None,
        written_cubes=tuple(wrong_values),
        gaps=tuple(gaps),
        players=None if game.players == players else game.players,
        findings=tuple(StoredFinding(*finding) for finding in game.unwritable_findings()),
    )
