from collections.abc import Iterable, Iterator, Mapping
from typing import final

from nardy_core import Position
from nardy_core.records._model import Finding, FindingKind, Heading, Turn
from nardy_core.records._script import Script
from nardy_core.table import Cube, Result, Settings
from nardy_core.table.internal import Score, StoredGame, WrittenResult

@final
class Record:
    line: int
    number: int
    players: tuple[str, str]
    score: Score | None
    written_result: WrittenResult | None
    white: int | None
    result: Result | None
    kind: str
    winner: int | None
    points: int | None
    rolls: int
    checked: bool
    findings: list[Finding]

    _heading: Heading
    _script: Script
    _start: int
    _stop: int
    _position: Position | None
    _cube: Cube | None
    _crawford: bool | None
    _dice_hash: str | None
    _dice_seed: str | None
    _source: StoredGame | None
    _is_last: bool
    _is_cut_off: bool
    _follows: bool
    _legal: int
    _unplayable: int | None
    _is_edited: bool

    def __new__(
        cls,
        heading: Heading,
        script: Script,
        start: int,
        line: int,
        number: int,
        players: tuple[str, str],
        score: Score | None = None,
        written_result: WrittenResult | None = None,
        /,
    ) -> Record: ...
    @property
    def file(self) -> str: ...
    @property
    def settings(self) -> Settings: ...
    @property
    def rules(self) -> str: ...
    @property
    def match_length(self) -> int: ...
    @property
    def tags(self) -> Mapping[str, str]: ...
    def turns(self) -> Iterator[Turn]: ...
    def _is_illegal(self, index: int) -> bool: ...
    def _cells(self, *, words: bool) -> Iterable[tuple[int, tuple[int, int, int, int, str]]]: ...
    def _report(self, line: int, kind: FindingKind, message: str) -> None: ...
