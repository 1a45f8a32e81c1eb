"""The games that have a date wait here until all are read, so that they can be rated in the order of their dates."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import itemgetter

from nardy_core.records._errors import RecordError
from nardy_core.records.analysis.model import Encounter

_MOST_IN_MEMORY = 10_000  # They take about 3 MB.


class DatedGames:
    """If they are many, they are kept and sorted in a temporary database, so memory does not grow with their number."""

    def __init__(self) -> None:
        self._held: list[Encounter] = []
        self._database: sqlite3.Connection | None = None

    def add(self, games: Iterable[Encounter]) -> None:
        self._held += games
        if len(self._held) > _MOST_IN_MEMORY:
            self._put_away()

    def in_order(self) -> Iterator[Encounter]:
        if self._database is None:
            yield from sorted(self._held, key=itemgetter(0))
            return
        self._put_away()
        with _reported():
            yield from self._database.execute("select * from games order by date, rowid")

    def close(self) -> None:
        if self._database:
            self._database.close()

    def _put_away(self) -> None:
        with _reported():
            if self._database is None:
                self._database = sqlite3.connect("")
                self._database.execute("create table games (date, rules, first, second, halves)")
            self._database.executemany("insert into games values (?, ?, ?, ?, ?)", self._held)
        self._held = []


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise RecordError(f"the games cannot be sorted by date in a temporary file: {error}") from error
