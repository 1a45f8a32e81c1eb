from typing import final

from nardy_core.records.analysis.tables.rows import Rows
from nardy_core.records.replay.heading import Heading
from nardy_core.records.replay.transcript import Transcript
from nardy_core.table.internal import Score

@final
class Run:
    heading: Heading
    players: tuple[str, str]
    won: Score
    start: int
    games: int
    line: int
    number: int
    first_score: Score | None
    follows: bool
    @property
    def score(self) -> Score | None: ...

@final
class Games:
    rows: Rows
    kinds: list[str]
    runs: list[Run]
    def add(self, games: list[Transcript]) -> None: ...
