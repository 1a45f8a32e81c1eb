"""The table of matches. A match may run on from one part into the next, so it is put together from stretches."""

import datetime
from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any, NamedTuple

from nardy_core.records.analysis.tables.arrow import TAGS, pa, table_of
from nardy_core.records.formats.occasion import occasion_of
from nardy_core.records.replay.heading import seat_change
from nardy_core.records.replay.transcript import Transcript
from nardy_core.table.internal import Score, match_winner, with_win

_SHARED_WITH_GAMES = {
    "match_id": pa.int64(),
    "date": pa.date32(),
    "time": pa.time32("ms"),
    **dict.fromkeys(("event", "site", "round"), pa.string()),
}
_COLUMNS = {
    **_SHARED_WITH_GAMES,
    "file": pa.string(),
    "line": pa.int64(),
    "rules": pa.string(),
    "match_length": pa.int64(),
    **dict.fromkeys(("player0", "player1", "written_player0", "written_player1"), pa.string()),
    **dict.fromkeys(("games", "score0", "score1"), pa.int64()),
    "winner": pa.int8(),
    "tags": TAGS,
}
_terms_of = itemgetter("file", "rules", "match_length")


class Stretch(NamedTuple):
    """Games of one match that stand together. It survives a trip through JSON, which turns its tuples into lists."""

    opening: dict[str, Any]
    """The columns that the first game settles."""
    first_players: tuple[str, str]
    first_score: Score | None
    follows: bool
    """Whether the replay found a game before the first."""
    first_number: int
    games: int
    is_swapped: bool
    """Whether the last game has the first one's seats changed over. The rest is by the last game's seats."""
    players: tuple[str, str]
    won: Score
    score: Score | None
    """After the last game, if the record keeps the score of a match."""


def stretches(games: list[Transcript], ids: Sequence[int]) -> list[Stretch]:
    found: list[Stretch] = []
    for start, stop in pairwise([*_starts_of_runs(games), len(games)]):
        own = _stretch_of(games[start:stop], ids[start])
        if found and (longer := joined(found[-1], own)):
            found[-1] = longer
        else:
            found.append(own)
    return found


def _starts_of_runs(games: list[Transcript]) -> list[int]:
    """A run's games follow each other with the players in the same seats, as nearly all those of a match do."""
    return [
        nth
        for nth, game in enumerate(games)
        if not nth or game.follows is None or game.players != games[nth - 1].players
    ]


def _stretch_of(run: list[Transcript], match_id: int) -> Stretch:
    first, last, won = run[0], run[-1], (0, 0)
    for game in run:
        won = with_win(won, game.winner, game.points or 0)
    score = with_win(last.score, last.winner, last.points or 0) if last.score and last.match_length else None
    place = {"file": first.file, "line": first.line, "rules": first.rules, "match_length": first.match_length}
    opening = {"match_id": match_id, **occasion_of(first.tags)._asdict(), **place, "tags": dict(first.tags)}
    follows, players = first.follows is not None, first.players
    return Stretch(opening, players, first.score, follows, first.number, len(run), False, players, won, score)


def joined(first: Stretch, second: Stretch) -> Stretch | None:
    """None if the second begins another match."""
    # JSON Lines spread a long session over several lines, which the replay takes apart.
    is_next = second.first_number == first.first_number + first.games
    if not (second.follows or (is_next and _terms_of(first.opening) == _terms_of(second.opening))):
        return None
    change = seat_change((first.players[0], first.players[1]), second.first_players)
    if change is None and (not second.follows or second.first_score == (0, 0)):
        return None
    swap = bool(change) ^ second.is_swapped
    won = first.won[swap] + second.won[0], first.won[not swap] + second.won[1]
    games, is_swapped = first.games + second.games, first.is_swapped ^ swap
    return Stretch(*first[:5], games, is_swapped, second.players, won, second.score)


def matches_table(matches: list[Stretch]) -> Any:
    """Without the names that aliases give."""
    rows = []
    for match in matches:
        (first, second), (score0, score1) = match.players, match.score or match.won
        winner = match_winner(match.opening["match_length"], (score0, score1))
        outcome = {"games": match.games, "score0": score0, "score1": score1, "winner": winner}
        rows.append({**_typed(match.opening), "written_player0": first, "written_player1": second, **outcome})
    return table_of(rows, _COLUMNS)


def with_their_matches(games: Any, owners: list[tuple[Stretch, int]]) -> Any:
    """`owners` has each match, and how many of the table's games it has."""
    shared = table_of([_typed(match.opening) for match, _ in owners], _SHARED_WITH_GAMES)
    rows = pa.array([row for row, (_, count) in enumerate(owners) for _ in range(count)], pa.int64())
    for name in shared.column_names:
        games = games.append_column(name, shared[name].take(rows))
    return games


def _typed(opening: dict[str, Any]) -> dict[str, Any]:
    date, time = opening["date"], opening["time"]
    return opening | {
        "date": date and datetime.date.fromisoformat(date),
        "time": time and datetime.time.fromisoformat(time),
    }
