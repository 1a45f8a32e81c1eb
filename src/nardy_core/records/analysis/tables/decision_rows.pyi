from typing import final

from nardy_core.records.analysis.tables.rows import Rows
from nardy_core.records.replay.moments import Moment
from nardy_core.records.replay.transcript import Transcript
from nardy_core.table import Action

PHASES: tuple[str, ...]

@final
class Boards:
    packed: Rows
    keys: Rows
    facts: Rows

@final
class Turns:
    boards: Boards
    rows: Rows
    after: Rows
    text: Rows
    text_offsets: Rows
    sizes: list[int]
    fingerprints: list[str | None]
    def __new__(cls, expected: int) -> Turns: ...
    def add(self, games: list[Transcript]) -> None: ...

@final
class CubeActions:
    boards: Boards
    rows: Rows
    actions: list[Action]
    def add(self, games: list[Transcript], moments: list[list[Moment]] | None = None) -> None: ...
