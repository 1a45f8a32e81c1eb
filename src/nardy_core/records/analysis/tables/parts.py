"""Games, plays and findings as Parquet tables."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy_core._extras import needs_extra
from nardy_core.batch import POSITION
from nardy_core.records._errors import RecordError
from nardy_core.records._model import Finding
from nardy_core.records.replay.record import Record
from nardy_core.records.replay.turns import play_rows

with needs_extra("parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

VERSION = 1

_PACKED = pa.binary(POSITION.itemsize)
# As play_row_t in replay/turns.pyx.
_PLAY_ROW = np.dtype(
    [("before", POSITION), ("after", POSITION), ("line", "i8"), ("choices", "u2")]
    + [(name, "i1") for name in ("seat", "die1", "die2", "owed")]
    + [("legal", "?")]
)
_GAME_COLUMNS: dict[str, tuple[Any, Callable[[Record], object]]] = {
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
}
_FINDING_COLUMNS = {
    "file": pa.string(),
    "line": pa.int64(),
    "game": pa.int64(),
    "kind": pa.string(),
    "message": pa.string(),
}


def parquet_parts(part: int, items: list[Record | Finding]) -> dict[str, bytes]:
    """One file of each table. A game's id is the part's number and its place in the part."""
    games = [item for item in items if isinstance(item, Record)]
    ids = np.arange(len(games), dtype=np.int64) + (part << 32)
    columns = {name: pa.array(list(map(get, games)), kind) for name, (kind, get) in _GAME_COLUMNS.items()}
    game_table = pa.table({"game_id": ids, **columns})
    tables = {"games": game_table, "plays": _plays(games, game_table), "findings": _findings(items, iter(ids.tolist()))}
    return {name: _parquet(table) for name, table in tables.items()}


def _plays(games: list[Record], game_table: Any) -> Any:
    chunks = [play_rows(game._script, game._start, game._stop) for game in games]
    rows = np.frombuffer(b"".join(chunks), _PLAY_ROW)
    sizes = np.array([len(chunk) // _PLAY_ROW.itemsize for chunk in chunks], np.int64)
    owners = np.repeat(np.arange(len(games)), sizes)
    columns = {
        "game_id": game_table["game_id"].take(owners),
        "play": (np.arange(len(rows)) - (np.cumsum(sizes) - sizes)[owners]).astype(np.int32),
    }
    columns |= {name: np.ascontiguousarray(rows[name]) for name in ("line", "seat", "die1", "die2", "owed", "legal")}
    columns["choices"] = pa.array(rows["choices"].astype(np.int16), mask=~rows["legal"])
    columns |= {name: game_table[name].take(owners) for name in ("winner", "kind", "points")}
    for name in ("before", "after"):
        columns[name] = pa.Array.from_buffers(_PACKED, len(rows), [None, pa.py_buffer(rows[name].tobytes())])
    return pa.table(columns)


def _findings(items: list[Record | Finding], ids: Any) -> Any:
    found: list[tuple[int | None, Finding]] = []
    for item in items:
        game_id, findings = (next(ids), item.findings) if isinstance(item, Record) else (None, [item])
        found += [(game_id, finding) for finding in findings]
    columns = {
        name: pa.array([getattr(finding, name) for _, finding in found], kind)
        for name, kind in _FINDING_COLUMNS.items()
    }
    return pa.table({"game_id": pa.array([game_id for game_id, _ in found], pa.int64()), **columns})


def _parquet(table: Any) -> bytes:
    sink = pa.BufferOutputStream()
    # Positions hardly ever repeat, and have no order worth noting.
    plain = [name for name in table.column_names if name not in ("before", "after")]
    table = table.replace_schema_metadata({"nardy_tables": str(VERSION)})
    pq.write_table(table, sink, compression="zstd", use_dictionary=plain, write_statistics=plain)
    content: bytes = sink.getvalue().to_pybytes()
    return content


def packed_rows(column: Any) -> NDArray[np.void]:
    array = column if isinstance(column, pa.Array | pa.ChunkedArray) else pa.array(column)
    array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
    try:
        array = array.cast(_PACKED)
    except pa.ArrowException as error:
        raise RecordError(f"not a column of packed positions: {error}") from None
    if array.null_count:
        raise RecordError(f"the column has {array.null_count} nulls, which are no positions")
    if not len(array):
        return np.empty(0, POSITION)
    return np.frombuffer(array.buffers()[1], POSITION, len(array), array.offset * POSITION.itemsize)
