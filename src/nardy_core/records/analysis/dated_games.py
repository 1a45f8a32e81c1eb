"""The games that have a date wait here until all are read, so that they can be rated in the order of their dates."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from nardy_core.records._errors import RecordError
from nardy_core.records.analysis.model import Encounter


class DatedGames:
    """They are kept and sorted in a temporary database, so memory does not grow with their number."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.execute("create table games (date, rules, first, second, halves)")

    def add(self, games: Iterable[Encounter]) -> None:
        with _reported():
            self._database.executemany("insert into games values (?, ?, ?, ?, ?)", games)

    def in_order(self) -> Iterator[Encounter]:
        with _reported():
            yield from self._database.execute("select * from games order by date, rowid")

    def close(self) -> None:
        self._database.close()


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise RecordError(f"the games cannot be sorted by date in a temporary file: {error}") from error
