"""The stored form of a game or a match, which saved tables and records share. docs/formats.md describes it.

The classes here are its one declaration. Reading checks shapes only: whether the games were played by the rules is for
whoever replays them.
"""

import dataclasses
import json
import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, NamedTuple, TypeAlias

from nardy_core import OutcomeKind, Position, parse_roll
from nardy_core._values import Roll
from nardy_core.errors import excerpt
from nardy_core.position import write_dice
from nardy_core.table._checks import UNNAMED
from nardy_core.table._cube import Cube, Seat
from nardy_core.table._dice import Dice, read_key
from nardy_core.table._errors import SavedGameError
from nardy_core.table._events import Action, Event
from nardy_core.table._json import Written, parse_json
from nardy_core.table._match import Colours
from nardy_core.table._scoring import Result, Score
from nardy_core.table._settings import Settings
from nardy_core.table._stored_dice import StoredDice, stored_dice
from nardy_core.table._structures import read_as
from nardy_core.table.stakes import LARGEST_NUMBER

FORMAT = "nardy-table"
VERSION = 3
RECORD_FIELDS = (
    "illegal_plays",
    "written_result",
    "written_result_at",
    "settled",
    "written_cubes",
    "gaps",
    "number",
    "players",
    "findings",
)

_EVENT = re.compile(
    r"lot (?P<lot>[1-6]-[1-6])"
    r"|(?P<seat>[01]) (?:"
    r"(?P<roll>[1-6]-[1-6])(?:: (?P<rolled_play>.+))?"
    r"|play (?P<play>.+)"
    r"|(?P<action>double|take|drop|beaver|accept|refuse)"
    r"|(?P<concession>resign|forfeit) (?P<kind>oin|mars|koks))"
)
_Position: TypeAlias = Annotated[Position, Written(str, Position.parse)]
_Key: TypeAlias = Annotated[str, Written(str, lambda text: read_key("it", text).hex())]
_Rolls: TypeAlias = Annotated[
    dict[str, Roll], Written(dict[str, str], lambda rolls: {name: parse_roll(roll) for name, roll in rolls.items()})
]
_Large: TypeAlias = Annotated[int, range(LARGEST_NUMBER + 1)]


class IllegalPlay(NamedTuple):
    """A play of a record that broke the rules: its index in `events`, and the position it left, if that is known."""

    event: int
    position: _Position | None = None


class WrittenResult(NamedTuple):
    """The result as a record's source wrote it, right or wrong."""

    winner: Seat | None
    points: int


class WrittenCube(NamedTuple):
    """The wrong value that a record's source gave a double or a beaver, and the index of that in `events`."""

    event: int
    value: _Large


class StoredFinding(NamedTuple):
    """Something that was wrong in a record's source, and that its events do not show."""

    kind: str
    message: str


class StoredGame(NamedTuple):
    """The pickle of a Record holds these fields in order, so a new one goes last."""

    white: Seat | None = None
    position: _Position | None = None
    opening: bool | None = None
    """Whether `position` is a start of the host's own."""
    cube: Cube | None = None
    score: Score | None = None
    crawford: bool | None = None
    dice_hash: _Key | None = None
    dice_seed: _Key | None = None
    events: tuple[str, ...] = ()
    """As `write_events` makes them and `read_event` reads them."""
    steps: tuple[tuple[int, int, int], ...] = ()
    result: Result | None = None
    illegal_plays: tuple[IllegalPlay, ...] = ()
    written_result: WrittenResult | None = None
    written_result_at: int | None = None
    """The index in `events` before which the source wrote its result, unless it came last."""
    written_cubes: tuple[WrittenCube, ...] = ()
    gaps: tuple[int, ...] = ()
    """The indices in `events` before which the source has lost something."""
    number: _Large | None = None
    """Unless it is one more than that of the game before, or 1 in the first."""
    players: tuple[str, str] | None = None
    """Where this game spells or seats them otherwise than the table."""
    findings: tuple[StoredFinding, ...] = ()
    settled: bool | None = None
    """Whether the players agreed on the written points."""
    undone: _Rolls | None = None
    """Throws of the default dice that were taken back, by name."""

    def first_given(self, names: Iterable[str]) -> str | None:
        """The first of these fields that is not empty."""
        return next((name for name in names if getattr(self, name) not in (None, ())), None)


class StoredMatch(NamedTuple):
    length: int
    crawford: bool | None = None
    colours: Colours | None = None
    forfeited_by: Seat | None = None


class StoredTable(NamedTuple):
    settings: Settings
    players: tuple[str, str] = UNNAMED
    match: StoredMatch | None = None
    dice: Annotated[Dice, Written(StoredDice, lambda stored: stored.dice())] | None = None
    tags: dict[str, str] | None = None
    games: tuple[StoredGame, ...] = ()


def write_events(history: Iterable[Event]) -> tuple[str, ...]:
    """A roll and the play straight after it share one string, which halves a file."""
    lines: list[str] = []
    roller = None
    for event in history:
        if event.action is Action.PLAY and event.seat == roller:
            lines[-1] += f": {event.play}"
        else:
            lines.append(str(event))
        roller = event.seat if event.action is Action.ROLL else None
    return tuple(lines)


def read_event(text: str, place: str) -> Iterator[Event]:
    """The one or two events of a string in `events`."""
    found = _EVENT.fullmatch(" ".join(text.split()))
    if not found:
        raise SavedGameError(f"{place}: not an event: {excerpt(text)}")
    if lot := found["lot"]:
        yield Event(Action.THROW_LOT, roll=(int(lot[0]), int(lot[2])))
        return
    seat = int(found["seat"])
    if roll := found["roll"]:
        yield Event(Action.ROLL, seat, (int(roll[0]), int(roll[2])))
    if play := found["rolled_play"] or found["play"]:
        yield Event(Action.PLAY, seat, play=play)
    if found["action"]:
        yield Event(Action(found["action"]), seat)
    if found["concession"]:
        yield Event(Action(found["concession"]), seat, kind=OutcomeKind(found["kind"]))


def write_table(table: StoredTable) -> str:
    """One line of JSON, without the fields that are empty."""
    document = {"format": FORMAT, "version": VERSION, **plain(table)}
    line = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    if line.isprintable():
        return line
    # JSON itself lets through some characters that a terminal obeys, or that end a line.
    return "".join(letter if letter.isprintable() else json.dumps(letter)[1:-1] for letter in line)


def plain(value: Any) -> Any:
    """A stored value as JSON's own types."""
    match value:
        case Position() | str():
            return str(value)
        case Settings():
            fields = dataclasses.fields(value)
            changed = {field.name: own for field in fields if (own := getattr(value, field.name)) != field.default}
            return {"rules": value.rules, **changed}
        case dict():
            return {name: item if isinstance(item, str) else write_dice(item) for name, item in value.items()}
        case Dice():
            return stored_dice(value)
        case tuple() if hasattr(value, "_fields"):
            return {
                name: plain(item) for name, item in zip(value._fields, value, strict=True) if item not in (None, ())
            }
        case tuple():
            return [item if type(item) is str else plain(item) for item in value]
    return value


def read_table(text: str | bytes, *, max_games: int) -> StoredTable:
    """Raises SavedGameError, whatever is wrong."""
    document = parse_json(text)
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise SavedGameError(f'not a saved game: expected a JSON object with "format": "{FORMAT}"')
    version, games = document.pop("version", None), document.get("games")
    if type(version) is not int or not 1 <= version <= VERSION:
        raise SavedGameError(
            f"the format's version is {excerpt(version)}, and this release reads versions 1 to {VERSION}"
        )
    if isinstance(games, list) and len(games) > max_games:
        raise SavedGameError(f"games: expected at most {max_games:,} games, found {len(games):,}")
    table = read_as(StoredTable, document)
    if "rules" not in document["settings"]:  # In a file they have no default.
        raise SavedGameError("settings: object missing required field `rules`")
    return table
