"""A recorded game as users see it."""

from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import Any, Self, final

from nardy_core.records._model import Finding, Turn
from nardy_core.records.replay.transcript import Transcript
from nardy_core.table import Result, Settings
from nardy_core.table.internal import Score, WrittenResult


@final
class Record:
    """One game of a record, replayed. Only `read` and `selfplay` make these.

    Seat 0 is the left column of a .mat file, W in SGF, and player 1 in .xg.
    """

    __slots__ = ("_transcript",)

    file: str
    """The path, with `!` before the name of an archive's member."""
    line: int
    """Where the game begins. In .xg it counts the file's entries."""
    number: int
    """The game's number in its match."""
    settings: Settings
    """The terms under which it was checked."""
    rules: str
    match_length: int
    """0 in money play."""
    tags: Mapping[str, str]
    """What the header says besides the terms, such as the site and the date."""
    players: tuple[str, str]
    score: Score | None
    """As written, from before the game."""
    written_result: WrittenResult | None
    """The `winner` and `points` as written, right or wrong."""
    white: int | None
    """The seat that moved first."""
    result: Result | None
    """As the rules give it. None unless the board, a drop or a recorded concession ended the game."""
    kind: str
    """The kind of outcome, such as "mars", or "drop", "resignation", "forfeit", "unfinished" or "unchecked"."""
    winner: int | None
    """A seat, by `result` where there is one, and else by the written result and the next score."""
    points: int | None
    """What the winner got, by the same evidence."""
    rolls: int
    checked: bool
    """Whether every play could be checked."""
    findings: list[Finding]

    def __init__(self, *parts: Any) -> None:
        # The parts are its transcript, or what a pickle holds for one.
        self._transcript: Transcript = parts[0] if len(parts) == 1 else Transcript(*parts)

    def __repr__(self) -> str:
        return f"<Record {self.file}:{self.line}, game {self.number}: {self.rules}, {self.rolls} rolls, {self.kind}>"

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...], object]:
        _, parts, state = self._transcript.__reduce__()
        return type(self), parts, state

    def __setstate__(self, state: object) -> None:
        self._transcript.__setstate__(state)

    def turns(self) -> Iterator[Turn]:
        """The turns in order. A legal play is written a step at a time."""
        return self._transcript.turns()


for _name in Record.__annotations__:
    setattr(Record, _name, property(attrgetter(f"_transcript.{_name}")))


def transcript_of(record: Record) -> Transcript:
    if not isinstance(record, Record):
        raise TypeError(f"expected a Record, not {type(record).__name__}")
    return record._transcript
