"""The stored form of a game or a match, which saved tables and records share. docs/saving.md describes it.

Reading checks shapes only. Whether the games were played by the rules is for whoever replays them.
"""

import dataclasses
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from nardy_core import OutcomeKind, Position, parse_roll
from nardy_core._values import Roll
from nardy_core.errors import excerpt
from nardy_core.position import write_dice
from nardy_core.table._checks import UNNAMED
from nardy_core.table._cube import Cube
from nardy_core.table._dice import DeckDice, Dice, GivenDice, SeededDice, UnsavedDice, VerifiableDice, read_key
from nardy_core.table._events import Action, Event
from nardy_core.table._json import Node, errors_at, parse_json
from nardy_core.table._scoring import Reason, Result, Score
from nardy_core.table._settings import Settings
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
_DEFAULT_SETTINGS = {field.name: field.default for field in dataclasses.fields(Settings)}
_shared_settings = lru_cache(maxsize=64)(Settings)  # The lines of a file nearly all have the same.
_SEEDED: dict[str, type[SeededDice | DeckDice]] = {"seeded": SeededDice, "deck": DeckDice}


class IllegalPlay(NamedTuple):
    """A play of a record that broke the rules: its index in `events`, and the position it left, if that is known."""

    event: int
    position: Position | None = None


class WrittenResult(NamedTuple):
    """The result as a record's source wrote it, right or wrong."""

    winner: int | None
    points: int


class WrittenCube(NamedTuple):
    """The wrong value that a record's source gave a double or a beaver, and the index of that in `events`."""

    event: int
    value: int


class StoredFinding(NamedTuple):
    """Something that was wrong in a record's source, and that its events do not show."""

    kind: str
    message: str


class StoredGame(NamedTuple):
    """The pickle of a Record holds these fields in order, so a new one goes last."""

    white: int | None = None
    position: Position | None = None
    opening: bool | None = None
    """Whether `position` is a start of the host's own."""
    cube: Cube | None = None
    score: Score | None = None
    crawford: bool | None = None
    dice_hash: str | None = None
    dice_seed: str | None = None
    events: tuple[str, ...] = ()
    """As `write_events` makes them and `read_event` reads them."""
    steps: tuple[tuple[int, ...], ...] = ()
    result: Result | None = None
    illegal_plays: tuple[IllegalPlay, ...] = ()
    written_result: WrittenResult | None = None
    written_result_at: int | None = None
    """The index in `events` before which the source wrote its result, unless it came last."""
    written_cubes: tuple[WrittenCube, ...] = ()
    gaps: tuple[int, ...] = ()
    """The indices in `events` before which the source has lost something."""
    number: int | None = None
    """Unless it is one more than that of the game before, or 1 in the first."""
    players: tuple[str, str] | None = None
    """Where this game spells or seats them otherwise than the table."""
    findings: tuple[StoredFinding, ...] = ()
    settled: bool | None = None
    """Whether the players agreed on the written points."""
    undone: dict[str, Roll] | None = None
    """Throws of the default dice that were taken back, by name."""

    def first_given(self, names: Iterable[str]) -> str | None:
        """The first of these fields that is not empty."""
        return next((name for name in names if getattr(self, name) not in (None, ())), None)


class StoredMatch(NamedTuple):
    length: int
    crawford: bool | None = None
    colours: str | None = None
    forfeited_by: int | None = None


class StoredTable(NamedTuple):
    settings: Settings
    players: tuple[str, str] = UNNAMED
    match: StoredMatch | None = None
    dice: Dice | None = None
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


def read_event(node: Node) -> Iterator[Event]:
    """The one or two events of a string in `events`."""
    found = _EVENT.fullmatch(" ".join(node.text().split()))
    if not found:
        raise node.error(f"not an event: {excerpt(node.value)}")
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
            return _write_dice(value)
        case tuple() if hasattr(value, "_fields"):
            return {
                name: plain(item) for name, item in zip(value._fields, value, strict=True) if item not in (None, ())
            }
        case tuple():
            return [item if type(item) is str else plain(item) for item in value]
    return value


def _write_dice(dice: Dice) -> dict[str, Any] | None:
    match dice:
        case SeededDice() | DeckDice():
            # A string, since many JSON readers would round so long a number.
            return {"kind": "seeded" if isinstance(dice, SeededDice) else "deck", "seed": str(dice.seed)}
        case UnsavedDice():
            return {"kind": "fair"}
        case VerifiableDice():
            return {"kind": "verifiable", "seed": dice.seed.hex(), "match_key": dice.match_key.hex()}
        case GivenDice():
            return {"kind": "given", "rolls": [write_dice(roll) for roll in dice.rolls]}
    return None


def read_table(text: str | bytes, *, max_games: int | None = None) -> StoredTable:
    """Raises SavedGameError, whatever is wrong."""
    root = parse_json(text)
    if not isinstance(root.value, dict) or root.field("format").value != FORMAT:
        raise root.error(f'not a saved game: expected a JSON object with "format": "{FORMAT}"')
    if not 1 <= (version := root.field("version").number()) <= VERSION:
        raise root.error(f"the format's version is {version}, and this release reads versions 1 to {VERSION}")
    root.only(("format", "version", *StoredTable._fields))
    games = root.field("games")
    if max_games is not None and isinstance(games.value, list) and len(games.value) > max_games:
        raise games.error(f"expected at most {max_games:,} games, found {len(games.value):,}")
    return StoredTable(
        _settings(root.field("settings")),
        root.field("players").optional(lambda node: node.pair(Node.text)) or UNNAMED,
        root.field("match").optional(_match),
        root.field("dice").optional(_dice),
        root.field("tags").optional(_tags),
        games.each(_game),
    )


def _settings(node: Node) -> Settings:
    readers: dict[type, Callable[[Node], object]] = {str: Node.text, int: Node.number}
    node.only(_DEFAULT_SETTINGS)
    given: dict[str, Any] = {
        name: readers.get(type(default), Node.flag)(node.field(name))
        for name, default in _DEFAULT_SETTINGS.items()
        if name == "rules" or node.value.get(name) is not None
    }
    with errors_at(node.place):
        return _shared_settings(**given)


def _match(node: Node) -> StoredMatch:
    node.only(StoredMatch._fields)
    return StoredMatch(
        node.field("length").number(),
        node.field("crawford").optional(Node.flag),
        node.field("colours").optional(lambda colours: colours.choice(("swap", "lot"))),
        node.field("forfeited_by").optional(Node.seat),
    )


def _dice(node: Node) -> Dice:
    kind = node.field("kind").choice(("fair", *_SEEDED, "verifiable", "given"))
    if kind == "fair":
        node.only(("kind",))
        return UnsavedDice()
    if kind == "verifiable":
        node.only(("kind", "seed", "match_key"))
        return VerifiableDice(_key(node.field("seed")), match_key=_key(node.field("match_key")))
    if kind == "given":
        node.only(("kind", "rolls"))
        rolls = node.field("rolls").each(Node.text)
        with errors_at(node.field("rolls").place):
            return GivenDice(rolls)
    node.only(("kind", "seed"))
    seed = node.field("seed")
    if not re.fullmatch("[0-9]{1,78}", seed.text()):
        raise seed.error("expected a string of at most 78 decimal digits")
    with errors_at(seed.place):
        return _SEEDED[kind](int(seed.text()))


def _tags(node: Node) -> dict[str, str]:
    return {name: Node(value, f"{node.place}[{excerpt(name)}]").text() for name, value in node.of_type(dict).items()}


def _undone(node: Node) -> dict[str, Roll]:
    rolls = _tags(node)
    with errors_at(node.place):
        return {name: parse_roll(roll) for name, roll in rolls.items()}


def _game(node: Node) -> StoredGame:
    node.only(_GAME_READERS)
    given = (name for name, value in node.value.items() if value is not None)
    return StoredGame(**{name: _GAME_READERS[name](node.field(name)) for name in given})


def _key(node: Node) -> str:
    text = node.text()
    with errors_at(node.place):
        return read_key("it", text).hex()


def _position(node: Node) -> Position:
    text = node.text()
    with errors_at(node.place):
        return Position.parse(text)


def _cube(node: Node) -> Cube:
    node.only(Cube._fields)
    return Cube(node.field("value").number(), node.field("owner").optional(Node.seat))


def _result(node: Node) -> Result:
    node.only(Result._fields)
    return Result(
        node.field("winner").optional(Node.seat),
        OutcomeKind(node.field("kind").choice(tuple(OutcomeKind))),
        node.field("points").number(),
        Reason(node.field("reason").choice(tuple(Reason))),
    )


def _illegal_play(node: Node) -> IllegalPlay:
    node.only(IllegalPlay._fields)
    return IllegalPlay(node.field("event").number(), node.field("position").optional(_position))


def _written_result(node: Node) -> WrittenResult:
    node.only(WrittenResult._fields)
    return WrittenResult(node.field("winner").optional(Node.seat), node.field("points").number())


def _written_cube(node: Node) -> WrittenCube:
    node.only(WrittenCube._fields)
    return WrittenCube(node.field("event").number(), node.field("value").number(LARGEST_NUMBER))


def _finding(node: Node) -> StoredFinding:
    node.only(StoredFinding._fields)
    return StoredFinding(node.field("kind").text(), node.field("message").text())


_GAME_READERS: dict[str, Callable[[Node], Any]] = {
    "white": Node.seat,
    "position": _position,
    "opening": Node.flag,
    "cube": _cube,
    "score": lambda score: score.pair(Node.number),
    "crawford": Node.flag,
    "dice_hash": _key,
    "dice_seed": _key,
    "events": Node.texts,
    "steps": lambda steps: steps.each(lambda step: tuple(map(Node.number, step.items(3)))),
    "result": _result,
    "illegal_plays": lambda plays: plays.each(_illegal_play),
    "written_result": _written_result,
    "written_result_at": Node.number,
    "settled": Node.flag,
    "undone": _undone,
    "written_cubes": lambda cubes: cubes.each(_written_cube),
    "gaps": lambda gaps: gaps.each(Node.number),
    "number": lambda number: number.number(LARGEST_NUMBER),
    "players": lambda players: players.pair(Node.text),
    "findings": lambda findings: findings.each(_finding),
}
