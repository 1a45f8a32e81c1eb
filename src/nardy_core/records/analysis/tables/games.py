"""The table of games."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nardy_core.records.analysis.tables.arrow import nullable, pa, tags_column
from nardy_core.records.analysis.tables.game_rows import Games

_COLUMNS = {
    "game_id": pa.int64(),
    "file": pa.string(),
    **dict.fromkeys(("line", "game"), pa.int64()),
    **dict.fromkeys(("rules", "ending"), pa.string()),
    "match_length": pa.int64(),
    **dict.fromkeys(("player0", "player1"), pa.string()),
    **dict.fromkeys(("score0", "score1"), pa.int64()),
    "white": pa.int8(),
    "kind": pa.string(),
    "winner": pa.int8(),
    "points": pa.int64(),
    "computed_winner": pa.int8(),
    "computed_points": pa.int64(),
    "written_winner": pa.int8(),
    "written_points": pa.int64(),
    "rolls": pa.int32(),
    "checked": pa.bool_(),
    "findings": pa.int32(),
    "crawford": pa.bool_(),
    **dict.fromkeys(("written_player0", "written_player1"), pa.string()),
    "cube_limit": pa.int64(),
    **dict.fromkeys(("jacoby", "beavers"), pa.bool_()),
}


def games_table(games: Games, first_id: int, fingerprints: list[str | None]) -> Any:
    """Without the columns of their matches."""
    rows, runs = games.rows.array, pa.array(games.rows.array["run"])
    headings = [run.heading for run in games.runs]
    terms = [heading.settings for heading in headings]
    by_run: dict[str, list[Any]] = {
        "file": [heading.file for heading in headings],
        "match_length": [heading.length or 0 for heading in headings],
        "player0": [run.players[0] for run in games.runs],
        "player1": [run.players[1] for run in games.runs],
        "rules": [settings.rules for settings in terms],
        "ending": [settings.ending for settings in terms],
        "cube_limit": [settings.cube_limit if settings.cube else None for settings in terms],
        "jacoby": [settings.jacoby for settings in terms],
        "beavers": [settings.beavers for settings in terms],
    }
    columns = {name: pa.array(values, _COLUMNS[name]).take(runs) for name, values in by_run.items()}
    columns |= {f"written_{name}": columns[name] for name in ("player0", "player1")}
    columns |= {"game_id": first_id + np.arange(len(rows)), "kind": pa.array(games.kinds, pa.string())}
    columns = {
        name: columns[name] if name in columns else nullable(rows[name], kind) for name, kind in _COLUMNS.items()
    }
    tags = tags_column([heading.tags for heading in headings]).take(runs)
    return pa.table({**columns, "tags": tags, "fingerprint": pa.array(fingerprints, pa.string())})


def with_aliases(table: Any, aliases: Mapping[str, str]) -> Any:
    """One that names players, with them named by these aliases and no others."""
    for name in [name for name in ("player", "player0", "player1") if name in table.column_names]:
        names = table[f"written_{name}"]
        if aliases:
            names = pa.array([aliases.get(written, written) for written in names.to_pylist()], pa.string())
        table = table.set_column(table.column_names.index(name), name, names)
    return table
