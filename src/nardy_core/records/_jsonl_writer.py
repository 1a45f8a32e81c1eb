"""Writes JSON Lines: a match, or a single game, on each line."""

from collections.abc import Iterable, Iterator

from nardy_core.records._errors import RecordError
from nardy_core.records._record import Record
from nardy_core.records._script import BEAVER, DECLARED, DOUBLE, DROP, LOT, TAKE
from nardy_core.table.internal import IllegalPlay, StoredGame, StoredMatch, StoredTable, write_table

GAMES_IN_A_LINE = 500


def jsonl_text(games: Iterable[Record]) -> Iterator[str]:
    """A long session takes several lines, so that neither its writer nor its reader need hold it all."""
    line: list[StoredGame] = []
    first: Record | None = None
    for game in games:
        if first and not _shares_line(first, game, len(line)):
            yield _line(first, line)
            first, line = None, []
        first = first or game
        line.append(game._source or _stored(game))
    if first:
        yield _line(first, line)


def _shares_line(first: Record, game: Record, games: int) -> bool:
    if first._heading.source:
        return game._heading is first._heading
    is_alike = (first.file, first.settings, first.players) == (game.file, game.settings, game.players)
    return is_alike and game._follows and games < GAMES_IN_A_LINE


def _line(first: Record, games: list[StoredGame]) -> str:
    heading = first._heading
    match = None if heading.length is None else StoredMatch(heading.length, heading.crawford)
    table = heading.source or StoredTable(heading.settings, first.players, match, tags=dict(heading.tags) or None)
    return write_table(table._replace(games=tuple(games))) + "\n"


def _stored(game: Record) -> StoredGame:
    if game._is_edited:
        raise RecordError(
            f"{game.file}:{game.line}: game {game.number}: the board or the cube is set anew during the game, "
            "which no format that is written here can hold"
        )
    events: list[str] = []
    illegal: list[IllegalPlay] = []
    offers = 0  # Since the last turn or take. The second is a beaver, which needs no answer.
    for index, (act, seat, first, second, play) in game._cells(words=True):
        if act <= DECLARED:
            offers = 0
            if game.findings and game._is_illegal(index):
                illegal.append(IllegalPlay(len(events), game._script.verdict(index)[2]))
            events.append(f"{seat} {first}-{second}{': ' * bool(play)}{play}" if first else f"{seat} play {play}")
        elif act == LOT:
            events.append(f"lot {first}-{second}")
        elif act in (DOUBLE, BEAVER):
            events.append(f"{seat} {'beaver' if offers or act == BEAVER else 'double'}")
            offers += 1
        elif act == DROP or (act == TAKE and offers < 2):
            events.append(f"{seat} {'take' if act == TAKE else 'drop'}")
            offers = 0
    return StoredGame(
        white=game.white,
        position=game._position,
        cube=game._cube,
        score=game.score,
        crawford=game._crawford,
        dice_hash=game._dice_hash,
        dice_seed=game._dice_seed,
        events=tuple(events),
        result=game.result,
        illegal_plays=tuple(illegal),
        written_result=game.written_result,
    )
