"""The games that have a date wait here until all are read, so that they can be rated in the order of their dates."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from nardy_core.records._errors import RecordError

# Some games in a row: the rule set, the two players, and the first one's score in each, in halves of a win.
Encounter: TypeAlias = tuple[str, str, str, bytes]


class DatedGames:
    """They are kept and sorted in a temporary database, so memory does not grow with their number."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.execute("create table games (date, rules, first, second, halves)")

    def add(self, games: Iterable[tuple[str, Encounter]]) -> None:
        with _reported():
            self._database.executemany(
                "insert into games values (?, ?, ?, ?, ?)", ((date, *met) for date, met in games)
            )

    def in_order(self) -> Iterator[Encounter]:
        with _reported():
            yield from self._database.execute("select rules, first, second, halves from games order by date, rowid")

    def close(self) -> None:
        self._database.close()


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise RecordError(f"the games cannot be sorted by date in a temporary file: {error}") from error
