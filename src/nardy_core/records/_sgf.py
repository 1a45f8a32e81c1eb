"""Reads backgammon in the Smart Game Format, a tree to a game."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

from nardy_core import BAR, NardyError, Position
from nardy_core.errors import excerpt
from nardy_core.records._errors import RecordError
from nardy_core.records._mat_header import cube_settings
from nardy_core.records._model import Heading
from nardy_core.records._pieces import Piece
from nardy_core.records._record import Record
from nardy_core.records._script import Script
from nardy_core.records._sgf_scan import read_tree, trees
from nardy_core.records._text import decode, player_name
from nardy_core.records._variations import rules_named, with_house_rules
from nardy_core.table import Cube
from nardy_core.table.internal import WrittenResult

Properties: TypeAlias = dict[bytes, list[bytes]]

_TAGS = {b"DT": "EventDate", b"EV": "Event", b"RO": "Round", b"PC": "Site"}
_GAME_NAME = re.compile(r"\w*gammon\w*", re.IGNORECASE)
_RESULT = re.compile(r"([WB])\s*\+\s*([0-9]{1,8})", re.IGNORECASE)
_MATCH_ITEM = re.compile(rb"\s*(\w+)\s*:\s*([0-9]{1,8})\s*")
_SEATS = {b"w": 0, b"b": 1}


def read_sgf(piece: Piece, script: Script, rules: str | None) -> Iterator[Record | RecordError]:
    text, line = piece.lead + piece.text, piece.line - piece.lead.count(b"\n")
    whole, open_at = trees(text, line)
    counted, previous = 0, None
    for start, end in whole:
        line += text.count(b"\n", counted, start)
        counted = start
        try:
            previous = _read_game(piece.file, script, text[start:end], line, previous, rules)
            yield previous
        except RecordError as error:
            yield RecordError(str(error), error.line or line)
    if open_at >= 0:
        yield RecordError("the file ends inside a game's tree", line + text.count(b"\n", counted, open_at))


def _text_of(properties: Properties, key: bytes) -> str:
    return re.sub(r"\\\n|\\(.)", r"\1", decode(properties[key][0])).strip() if key in properties else ""


def _read_game(file: str, script: Script, tree: bytes, line: int, previous: Record | None, rules: str | None) -> Record:
    start = script.begin_game()
    properties = read_tree(script, tree, line)
    if (game := _text_of(properties, b"GM")) not in ("6", "") or (not game and b"MI" not in properties):
        raise RecordError(f"it is SGF of game {excerpt(game or '1')}, and backgammon is GM[6]")
    written_rules = _text_of(properties, b"RU")
    games = [rules_named(name) for name in _GAME_NAME.findall(written_rules) if name.lower() != "backgammon"]
    switches = {word.strip().lower() for word in written_rules.split(":")}
    items = (_MATCH_ITEM.fullmatch(item) for item in properties.get(b"MI", ()))
    match = {found[1].lower(): int(found[2]) for found in items if found}
    length = match.get(b"length", 0)

    number = match.get(b"game", 0)
    number += not number or _text_of(properties, b"AP").startswith("GNU")  # It counts from 0, against the standard.
    players = player_name(_text_of(properties, b"PW")), player_name(_text_of(properties, b"PB"))
    settings = cube_settings(
        with_house_rules(games[0] if games else "short", rules),
        "1" if "nocube" in switches else "",
        beavers=not length,
        jacoby="jacoby" in switches and not length,
        opens_with_lot=None,
    )
    terms = settings, length, players
    if previous and match.get(b"game") and (previous.settings, previous.match_length, previous.players) == terms:
        heading = previous._heading
    else:
        tags = {name: _text_of(properties, key) for key, name in _TAGS.items() if key in properties}
        heading = Heading(file, settings, tags, length, bool(length and settings.cube) and "crawford" in switches)

    score = (match[b"ws"], match[b"bs"]) if b"ws" in match and b"bs" in match else None
    result = _RESULT.match(_text_of(properties, b"RE"))
    written = WrittenResult(int(result[1] in "Bb"), int(result[2])) if result else None
    record = Record(heading, script, start, line, number, players, score, written)
    record._crawford = "crawfordgame" in switches or None
    return record


def edited_cube(setup: Properties, cube: Cube) -> Cube:
    value, owner = setup.get(b"CV", [b""])[0].strip(), setup.get(b"CO") or setup.get(b"CP")
    return Cube(
        int(value) if re.fullmatch(rb"[1-9][0-9]{0,8}", value) else cube.value,
        _SEATS.get(owner[0].strip().lower()) if owner else cube.owner,
    )


def edited_board(setup: Properties, position: Position, white: int) -> Position | None:
    """The position after a node's AE, AW, AB and PL, or None if that is no position."""
    if setup.keys().isdisjoint((b"AE", b"AW", b"AB", b"PL")):
        return position
    boards = [Counter(position.checkers(seat ^ white)) for seat in (0, 1)]
    for seat, key in enumerate((b"AW", b"AB")):
        for point in _points(setup.get(b"AE", []), seat):
            del boards[seat][point]
        boards[seat].update(_points(setup.get(key, []), seat))
    mover = _SEATS.get(setup.get(b"PL", [b""])[0].strip().lower(), position.turn ^ white)
    try:
        return Position(boards[white], boards[1 - white], rules=position.rules, turn=mover ^ white)
    except NardyError:
        return None


def _points(values: list[bytes], seat: int) -> Iterator[int]:
    """A value is a letter, or a range of them such as `a:y`."""
    for value in filter(None, (value.strip().lower() for value in values)):
        for letter in range(max(value[0], ord("a")), min(value[-1], ord("y")) + 1):
            point = letter - ord("a") + 1
            yield BAR - point if seat and point != BAR else point
