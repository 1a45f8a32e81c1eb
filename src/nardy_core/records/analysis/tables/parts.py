"""One numbered part of every table. A worker makes it, and the main process adds what depends on the parts before."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from nardy_core.records._model import Finding
from nardy_core.records.analysis.rated import Rated
from nardy_core.records.analysis.tables.arrow import pa, parquet, read_parquet, table_of
from nardy_core.records.analysis.tables.games import games_table, with_aliases
from nardy_core.records.analysis.tables.matches import Stretch, joined, matches_table, stretches, with_their_matches
from nardy_core.records.analysis.tables.plays import Plays
from nardy_core.records.replay.transcript import Transcript

NAMING_TABLES = ("games", "matches", "findings")
_LAST = ["cube_limit", "jacoby", "beavers", "tags"]  # A version adds its columns after those of the one before.
_FINDING_COLUMNS = {
    "game_id": pa.int64(),
    "file": pa.string(),
    "line": pa.int64(),
    "game": pa.int64(),
    "kind": pa.string(),
    "message": pa.string(),
    "roll": pa.int32(),
    "seat": pa.int8(),
    "player": pa.string(),
    "written_player": pa.string(),
}


class Part(NamedTuple):
    files: dict[str, bytes]
    """Those that are ready."""
    games: Any
    findings: Any
    weights: Sequence[str | None]
    matches: list[Stretch]
    ends_file: bool


def part_of(number: int, items: list[Transcript | Finding], reviews: list[Rated] | None, ends_file: bool) -> Part:
    """A game's id is the part's number and its place in the part. A match has that of its first game."""
    games = [item for item in items if isinstance(item, Transcript)]
    ids, plays = [(number << 32) + place for place in range(len(games))], Plays(games)
    game_table = games_table(games, pa.array(ids, pa.int64()), plays.fingerprints())
    tables = {
        "plays": plays.table(game_table, reviews),
        "cube_actions": plays.cube_table(ids, reviews),
    }
    files = {name: parquet(table) for name, table in tables.items()}
    weights = [review.weights for review in reviews] if reviews is not None else [None for _ in games]
    return Part(files, game_table, _findings(items, iter(ids)), weights, stretches(games, ids), ends_file)


def _findings(items: list[Transcript | Finding], ids: Iterator[int]) -> Any:
    rows = []
    for item in items:
        if not isinstance(item, Transcript):
            rows.append(item._asdict())
            continue
        game_id = next(ids)
        for finding, (roll, seat) in zip(
            item.findings, item.places_of_findings() if item.findings else (), strict=True
        ):
            place = {"roll": roll, "seat": seat, "written_player": None if seat is None else item.players[seat]}
            rows.append({"game_id": game_id, **finding._asdict(), **place})
    return table_of(rows, _FINDING_COLUMNS)


def completed(
    part: Part, before: Stretch | None, aliases: Mapping[str, str]
) -> tuple[dict[str, bytes], Stretch | None]:
    """All the files, and the match that may yet go on. `before` is that of the part before.

    A match is written in the part where it is known to have ended.
    """
    owners, earlier = [(match, match.games) for match in part.matches], [before] if before else []
    if before and owners and (whole := joined(before, part.matches[0])):
        owners[0], earlier = (whole, part.matches[0].games), []
    ended = earlier + [match for match, _ in owners]
    still_open = ended.pop() if ended and not part.ends_file else None
    games = with_their_matches(part.games, owners).append_column("weights", pa.array(part.weights, pa.string()))
    games = games.select([name for name in games.column_names if name not in _LAST] + _LAST)
    tables = {"games": games, "matches": matches_table(ended), "findings": part.findings}
    return part.files | {name: parquet(with_aliases(table, aliases)) for name, table in tables.items()}, still_open


def renamed(path: Path, aliases: Mapping[str, str]) -> bytes:
    """A stored file of one of the NAMING_TABLES, under other aliases."""
    return parquet(with_aliases(read_parquet(path), aliases))
