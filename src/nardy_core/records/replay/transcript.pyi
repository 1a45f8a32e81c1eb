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
class Transcript:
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
    forced: int
    passes: int
    checked: bool
    findings: list[Finding]

    heading: Heading
    script: Script
    start: int
    stop: int
    said_white: int | None
    said_position: Position | None
    is_opening: bool
    said_cube: Cube | None
    crawford: bool | None
    dice_hash: str | None
    dice_seed: str | None
    source: object
    noted: list[tuple[FindingKind, str]] | None
    is_settled: bool
    is_last: bool
    is_cut_off: bool
    follows: int | None
    first_position: Position | None
    first_cube: Cube | None
    replayed: Replayed
    legal: int
    unplayable: int | None
    unreadable: int | None
    wrong_values: tuple[int, ...]
    trail: list[tuple[int, Action, Cube, Position | None, bool]]
    has_opening_roll: bool
    unchecked_from: int
    is_edited: bool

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
    ) -> Transcript: ...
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
    def __reduce__(self) -> tuple[type[Transcript], tuple[object, ...], object]: ...
    def __setstate__(self, state: object) -> None: ...
    def turns(self) -> Iterator[Turn]: ...
    def cube_actions(self) -> list[tuple[int, int, int, Action, Cube, Position | None, bool | None]]: ...
    def is_illegal(self, index: int) -> bool: ...
    def cells(self, *, words: bool) -> list[tuple[int, tuple[int, int, int, int, str]]]: ...
    def unwritable_findings(self, kinds: Iterable[FindingKind] = ()) -> list[tuple[FindingKind, str]]: ...
    def report(self, line: int, kind: FindingKind, message: object, entry: int | None = None) -> None: ...
    def places_of_findings(self) -> Iterator[tuple[int | None, int | None]]: ...
    def phrase_of(self, finding: Finding) -> Phrase | str: ...
