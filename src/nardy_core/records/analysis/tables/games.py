"""The table of games."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any

from nardy_core.records.analysis.tables.arrow import TAGS, pa
from nardy_core.records.replay.transcript import Transcript

_COLUMNS: dict[str, tuple[Any, Callable[[Transcript], object]]] = {
    "file": (pa.string(), attrgetter("file")),
    "line": (pa.int64(), attrgetter("line")),
    "game": (pa.int64(), attrgetter("number")),
    "rules": (pa.string(), attrgetter("rules")),
    "ending": (pa.string(), attrgetter("settings.ending")),
    "match_length": (pa.int64(), attrgetter("match_length")),
    "player0": (pa.string(), lambda game: game.players[0]),
    "player1": (pa.string(), lambda game: game.players[1]),
    "score0": (pa.int64(), lambda game: game.score and game.score[0]),
    "score1": (pa.int64(), lambda game: game.score and game.score[1]),
    "white": (pa.int8(), attrgetter("white")),
    "kind": (pa.string(), attrgetter("kind")),
    "winner": (pa.int8(), attrgetter("winner")),
    "points": (pa.int64(), attrgetter("points")),
    "computed_winner": (pa.int8(), lambda game: game.result and game.result.winner),
    "computed_points": (pa.int64(), lambda game: game.result and game.result.points),
    "written_winner": (pa.int8(), lambda game: game.written_result and game.written_result.winner),
    "written_points": (pa.int64(), lambda game: game.written_result and game.written_result.points),
    "rolls": (pa.int32(), attrgetter("rolls")),
    "checked": (pa.bool_(), attrgetter("checked")),
    "findings": (pa.int32(), lambda game: len(game.findings)),
    "crawford": (pa.bool_(), lambda game: bool(game.crawford)),
    "written_player0": (pa.string(), lambda game: game.players[0]),
    "written_player1": (pa.string(), lambda game: game.players[1]),
    "cube_limit": (pa.int64(), lambda game: game.settings.cube_limit if game.settings.cube else None),
    "jacoby": (pa.bool_(), attrgetter("settings.jacoby")),
    "beavers": (pa.bool_(), attrgetter("settings.beavers")),
}


def games_table(games: list[Transcript], ids: Any, fingerprints: list[str | None]) -> Any:
    """Without the columns of their matches."""
    columns = {name: pa.array(list(map(get, games)), kind) for name, (kind, get) in _COLUMNS.items()}
    headings = {id(game.heading): game.tags for game in games}
    places = {heading: place for place, heading in enumerate(headings)}
    tags = pa.array(list(headings.values()), TAGS).take(
        pa.array([places[id(game.heading)] for game in games], pa.int64())
    )
    return pa.table({"game_id": ids, **columns, "tags": tags, "fingerprint": pa.array(fingerprints, pa.string())})


def with_aliases(table: Any, aliases: Mapping[str, str]) -> Any:
    """One that names players, with them named by these aliases and no others."""
    for name in [name for name in ("player", "player0", "player1") if name in table.column_names]:
        names = table[f"written_{name}"]
        if aliases:
            names = pa.array([aliases.get(written, written) for written in names.to_pylist()], pa.string())
        table = table.set_column(table.column_names.index(name), name, names)
    return table
