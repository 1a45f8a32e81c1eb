"""The table of matches. A match may run on from one part into the next, so it is put together from stretches."""

import datetime
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nardy_core.records.analysis.tables.arrow import pa, tags_column
from nardy_core.records.analysis.tables.game_rows import Run
from nardy_core.records.formats.occasion import occasion_of
from nardy_core.records.replay.heading import seat_change
from nardy_core.table.internal import Score, match_winner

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
}
_OPENING = (*_SHARED_WITH_GAMES, "line", "file", "rules", "match_length", "tags")
_TERMS = slice(_OPENING.index("file"), _OPENING.index("tags"))


class Stretch(NamedTuple):
    """Games of one match that stand together. It survives a trip through JSON, which turns its tuples into lists."""

    opening: Sequence[Any]
    """The columns that the first game settles, as _OPENING names them."""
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


def stretches(runs: list[Run], first_id: int) -> list[Stretch]:
    found: list[Stretch] = []
    for run in runs:
        heading, players = run.heading, run.players
        place = run.line, heading.file, heading.settings.rules, heading.length or 0
        opening = (first_id + run.start, *occasion_of(heading.tags), *place, dict(heading.tags))
        own = Stretch(
            opening, players, run.first_score, run.follows, run.number, run.games, False, players, run.won, run.score
        )
        if found and (longer := joined(found[-1], own)):
            found[-1] = longer
        else:
            found.append(own)
    return found


def joined(first: Stretch, second: Stretch) -> Stretch | None:
    """None if the second begins another match."""
    # JSON Lines spread a long session over several lines, which the replay takes apart.
    is_next = second.first_number == first.first_number + first.games
    if not (second.follows or (is_next and [*first.opening[_TERMS]] == [*second.opening[_TERMS]])):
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
    values: dict[str, Sequence[Any]] = dict.fromkeys(_OPENING, ())
    values |= zip(_OPENING, zip(*(match.opening for match in matches), strict=True), strict=False)
    scores = [match.score or match.won for match in matches]
    values |= {
        "date": [date and datetime.date.fromisoformat(date) for date in values["date"]],
        "time": [time and datetime.time.fromisoformat(time) for time in values["time"]],
        **{f"written_player{seat}": [match.players[seat] for match in matches] for seat in (0, 1)},
        "games": [match.games for match in matches],
        **{f"score{seat}": [score[seat] for score in scores] for seat in (0, 1)},
        "winner": list(map(match_winner, values["match_length"], scores)),
    }
    columns = {name: pa.array(values[name], kind) for name, kind in _COLUMNS.items() if name in values}
    columns |= {f"player{seat}": columns[f"written_player{seat}"] for seat in (0, 1)}
    return pa.table({name: columns[name] for name in _COLUMNS} | {"tags": tags_column(values["tags"])})


def with_their_matches(games: Any, matches: Any, counts: list[int]) -> Any:
    """`counts` says how many of the games each of the matches has."""
    shared = matches.select(list(_SHARED_WITH_GAMES)).take(np.repeat(np.arange(len(counts)), np.array(counts, int)))
    return pa.table(games.columns + shared.columns, games.column_names + shared.column_names)
