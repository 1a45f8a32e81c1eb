"""The reviewed games of a folder, by their content. Its tables can be made anew from the input and these."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from nardy_core.records._errors import RecordError
from nardy_core.records.analysis.rated import Rated
from nardy_core.records.analysis.tables.identity import Identity

VERSION = 1

# A game has a `part` if it was taken from that part of the tables. Such games have only one tally between them, so
# they serve all together and each once, or else are reviewed again. A game is published once it is in the tables. One
# that an interrupted run left unpublished may still serve, and is in no other run's way.
_SCHEMA = (
    "create table games (judge, fingerprint, course, names, place, terms, has_cube, part, rated, is_published)",
    "create index games_by_course on games (course)",
)
_OF_THIS_RUN = (
    "create temporary table met (fingerprint primary key)",
    "create temporary table taken (game primary key)",
    "create temporary table split (part primary key)",
)
_NOT_MET = "(is_published and fingerprint not in met and fingerprint not null)"


class StoredGame(NamedTuple):
    judge: str
    identity: Identity
    rated: Rated
    part: int | None = None


class Ledger:
    """`in_tables` gives the games to begin a new file with."""

    def __init__(self, path: Path, judge: str | None, in_tables: Iterable[StoredGame]) -> None:
        self._path, self._judge = path, judge
        with self._reported():
            self._database = sqlite3.connect(path, isolation_level=None)
        try:
            self._open(in_tables)
        except BaseException:
            self.close()
            raise

    def _open(self, in_tables: Iterable[StoredGame]) -> None:
        with self._transaction() as database:
            [version] = database.execute("pragma user_version").fetchone()
            if version > VERSION:
                raise RecordError(f"{self._path} is of version {version}, and this release reads up to {VERSION}")
            for statement in (*(() if version else _SCHEMA), *_OF_THIS_RUN):
                database.execute(statement)
            if not version:
                self._insert(in_tables, is_published=True)
                database.execute(f"pragma user_version = {VERSION}")

    def close(self) -> None:
        self._database.close()

    def judges(self) -> set[str]:
        """Those of the games in the tables."""
        with self._reported():
            return {judge for (judge,) in self._database.execute("select distinct judge from games where is_published")}

    def survey(self, games: Iterable[Identity]) -> tuple[int, str | None]:
        """Takes note of the whole input. Gives how many reviewed games are not in it, and where one of them was."""
        with self._transaction() as database:
            for game in games:
                self._meet(game)
                self._take_from_part(game)
            database.execute("insert into split select distinct part from games where part >= 0 and rowid not in taken")
            database.execute("delete from taken")
            lost = database.execute(f"select count(distinct fingerprint), min(place) from games where {_NOT_MET}")
            count, place = lost.fetchone()
        return count, place

    def recall(self, games: Iterable[Identity]) -> list[Rated | None]:
        """It must be given the games that `survey` was, in order."""
        found = []
        with self._transaction():
            for game in games:
                self._meet(game)
                found.append(self._take_from_part(game) or self._find(game))
        return [Rated(*json.loads(zlib.decompress(stored))) if stored else None for stored in found]

    def keep(self, games: Iterable[tuple[Identity, Rated]]) -> None:
        assert self._judge
        with self._transaction():
            for game, rated in games:
                self._insert([] if self._find(game) else [StoredGame(self._judge, game, rated)], is_published=False)

    def publish(self, games: Iterable[Identity]) -> None:
        with self._transaction() as database:
            rows = ([game.course, self._judge] for game in games)
            database.executemany("update games set is_published = 1 where course = ? and judge = ?", rows)

    def finish(self) -> None:
        """The tables are now this run's. So its games are published, and those that it has dropped go."""
        with self._transaction() as database:
            dropped = f"(is_published and judge is not ?) or part in split or {_NOT_MET}"
            database.execute(f"delete from games where {dropped}", [self._judge])
            database.execute("update games set is_published = 1 where judge = ? and fingerprint in met", [self._judge])

    def _meet(self, game: Identity) -> None:
        if game.fingerprint:
            self._database.execute("insert or ignore into met values (?)", [game.fingerprint])

    def _insert(self, games: Iterable[StoredGame], *, is_published: bool) -> None:
        rows = (
            (judge, *identity, part, zlib.compress(msgspec.json.encode(rated)), is_published)
            for judge, identity, rated, part in games
        )
        self._database.executemany("insert into games values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def _find(self, game: Identity) -> bytes | None:
        query = "select rowid, rated, place from games where course = ? and judge = ? and terms = ?"
        return self._found(self._database.execute(query, [game.course, self._judge, game.terms]).fetchone(), game)

    def _take_from_part(self, game: Identity) -> bytes | None:
        # A review that assumed a cube which the game did not have is not worth keeping.
        row = self._database.execute(
            "select rowid, rated, place from games where course = ? and judge = ? and names = ? and has_cube <= ? "
            "and part >= 0 and part not in split and rowid not in taken",
            [game.course, self._judge, game.names, game.has_cube],
        ).fetchone()
        if row:
            self._database.execute("insert into taken values (?)", row[:1])
        return self._found(row, game)

    def _found(self, row: tuple[int, bytes, str] | None, game: Identity) -> bytes | None:
        if row and row[2] != game.place:
            self._database.execute("update games set place = ? where rowid = ?", [game.place, row[0]])
        return row[1] if row else None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._reported(), self._database:
            self._database.execute("begin")
            yield self._database

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            advice = (
                "" if isinstance(error, sqlite3.OperationalError) else ". Delete it: the tables can stand in for it"
            )
            raise RecordError(f"{self._path}: {error}{advice}") from error
