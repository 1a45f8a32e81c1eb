from collections.abc import Iterable, Iterator, Mapping
from typing import final

from nardy_core import Position
from nardy_core._language import Phrase
from nardy_core.records._model import Finding, FindingKind, Turn
from nardy_core.records.replay.heading import Heading
from nardy_core.records.replay.script import Script
from nardy_core.table import Action, Cube, Result, Settings
from nardy_core.table.internal import Replayed, Score, WrittenResult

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
    _white: int | None
    _position: Position | None
    _is_opening: bool
    _cube: Cube | None
    _crawford: bool | None
    _dice_hash: str | None
    _dice_seed: str | None
    _source: object
    _noted: list[tuple[FindingKind, str]] | None
    _is_settled: bool
    _is_last: bool
    _is_cut_off: bool
    _follows: int | None
    _first_position: Position | None
    _first_cube: Cube | None
    _replayed: Replayed
    _legal: int
    _unplayable: int | None
    _unreadable: int | None
    _wrong_values: tuple[int, ...]
    _trail: list[tuple[int, Action, Cube, Position | None, bool]]
    _has_opening_roll: bool
    _unchecked_from: int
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
    def _cells(self, *, words: bool) -> list[tuple[int, tuple[int, int, int, int, str]]]: ...
    def _unwritable_findings(self, kinds: Iterable[FindingKind] = ()) -> list[tuple[FindingKind, str]]: ...
    def _report(self, line: int, kind: FindingKind, message: Phrase | str) -> None: ...
    def _phrase_of(self, finding: Finding) -> Phrase | str: ...
