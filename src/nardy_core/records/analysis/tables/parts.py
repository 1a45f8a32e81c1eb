"""One numbered part of every table. A worker makes it, and the main process adds what depends on the parts before."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from nardy_core.records._model import Finding
from nardy_core.records.analysis.rated import Rated
from nardy_core.records.analysis.tables.arrow import pa, parquet, read_parquet, table_of
from nardy_core.records.analysis.tables.decision_rows import CubeActions, Turns
from nardy_core.records.analysis.tables.game_rows import Games
from nardy_core.records.analysis.tables.games import games_table, with_aliases
from nardy_core.records.analysis.tables.matches import Stretch, joined, matches_table, stretches, with_their_matches
from nardy_core.records.analysis.tables.plays import cube_table, plays_table, reviewed_cubes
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
    files: dict[str, Any]
    """The buffers of those that are ready."""
    games: Any
    findings: Any
    weights: Sequence[str | None]
    matches: list[Stretch]
    ends_file: bool


class Filling:
    """Takes a part's games a few at a time, and keeps only their rows.

    A game's id is the part's number and its place in the part. A match has that of its first game.
    """

    def __init__(self, number: int, expected_turns: int) -> None:
        self._first_id = number << 32
        self._games, self._turns, self._cubes = Games(), Turns(expected_turns), CubeActions()
        self._findings: list[dict[str, Any]] = []
        self._weights: list[str | None] = []
        self._play_ratings: list[Sequence[Any]] = []
        self._cube_ratings: list[Sequence[Any]] = []

    def add(self, items: list[Transcript | Finding], reviews: list[Rated] | None = None) -> None:
        """All of a part's games have a review, or none has."""
        games = [item for item in items if isinstance(item, Transcript)]
        self._findings += _findings(items, self._first_id + len(self._weights))
        self._games.add(games)
        self._turns.add(games)
        if reviews is None:
            self._cubes.add(games)
            self._weights += [None] * len(games)
            return
        cubes = [list(reviewed_cubes(game, review)) for game, review in zip(games, reviews, strict=True)]
        self._cubes.add(games, [[moment for moment, _ in own] for own in cubes])
        self._cube_ratings += [rating for own in cubes for _, rating in own]
        self._play_ratings += [rating for review in reviews for rating in review.plays]
        self._weights += [review.weights for review in reviews]

    def games(self) -> Any:
        return games_table(self._games, self._first_id, self._turns.fingerprints)

    def cube_actions(self) -> Any:
        return cube_table(self._cubes, self._first_id, self._cube_ratings)

    def part(self, ends_file: bool) -> Part:
        games, findings = self.games(), table_of(self._findings, _FINDING_COLUMNS)
        files = {
            "plays": parquet(plays_table(self._turns, games, self._play_ratings), queried=["game_id"]),
            "cube_actions": parquet(self.cube_actions()),
        }
        return Part(files, games, findings, self._weights, stretches(self._games.runs, self._first_id), ends_file)


def _findings(items: list[Transcript | Finding], game_id: int) -> Iterator[dict[str, Any]]:
    """`game_id` is that of the first game."""
    for item in items:
        if not isinstance(item, Transcript):
            yield item._asdict()
            continue
        if item.findings:
            for finding, (roll, seat) in zip(item.findings, item.places_of_findings(), strict=True):
                place = {"roll": roll, "seat": seat, "written_player": None if seat is None else item.players[seat]}
                yield {"game_id": game_id, **finding._asdict(), **place}
        game_id += 1


def completed(part: Part, before: Stretch | None, aliases: Mapping[str, str]) -> tuple[dict[str, Any], Stretch | None]:
    """All the files, and the match that may yet go on. `before` is that of the part before.

    A match is written in the part where it is known to have ended.
    """
    matches, counts = list(part.matches), [match.games for match in part.matches]
    if before and matches and (whole := joined(before, matches[0])):
        matches[0] = whole
    elif before:
        matches, counts = [before, *matches], [0, *counts]
    table = matches_table(matches)
    still_open = matches.pop() if matches and not part.ends_file else None
    games = with_their_matches(part.games, table, counts).append_column("weights", pa.array(part.weights, pa.string()))
    games = games.select([name for name in games.column_names if name not in _LAST] + _LAST)
    tables = {"games": games, "matches": table[: len(matches)], "findings": part.findings}
    return part.files | {name: parquet(with_aliases(table, aliases)) for name, table in tables.items()}, still_open


def renamed(path: Path, aliases: Mapping[str, str]) -> Any:
    """A stored file of one of the NAMING_TABLES, under other aliases."""
    return parquet(with_aliases(read_parquet(path), aliases))
