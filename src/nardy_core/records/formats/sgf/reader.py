"""Reads SGF, a tree to a game."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

from nardy_core import BAR, NardyError
from nardy_core.errors import excerpt
from nardy_core.records._errors import RecordError
from nardy_core.records.formats.piece import Piece
from nardy_core.records.formats.sgf.scan import read_tree, trees
from nardy_core.records.formats.sgf.spelling import APPLICATION
from nardy_core.records.formats.terms import NO_CUBE, cube_settings, rules_named, with_house_rules
from nardy_core.records.replay.edits import Edit
from nardy_core.records.replay.heading import Heading, seat_change
from nardy_core.records.replay.leniency import USUAL_LENIENCIES
from nardy_core.records.replay.script import DOUBLE, NO_VALUE, TAKE, Script
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.sources.text import checked_encoding, player_name
from nardy_core.table.internal import WrittenResult, is_crawford_game

Properties: TypeAlias = dict[bytes, list[bytes]]

_TAGS = {b"DT": "EventDate", b"EV": "Event", b"RO": "Round", b"PC": "Site"}
_GAME_NAME = re.compile(r"\w*gammon\w*", re.IGNORECASE)
_RESULT = re.compile(r"([WB])\s*\+\s*([0-9]{1,8})?", re.IGNORECASE)
_MATCH_ITEM = re.compile(rb"\s*(\w+)\s*:\s*([0-9]{1,8})\s*")
_GAME_NUMBER = re.compile(rb"\[\s*game\s*:\s*([0-9]{1,8})\s*\]", re.IGNORECASE)
_CHARSET = re.compile(rb"(?<![A-Z])CA\s*\[\s*([\w-]{1,40})\s*\]")
_SEATS = {"w": 0, "b": 1}


def declared_encoding(head: bytes) -> str | None:
    """The 8-bit encoding that `CA` names. An editor leaves that as it was, so a BOM overrules it."""
    found = None if head.startswith(codecs.BOM_UTF8) else _CHARSET.search(head)
    try:
        encoding = checked_encoding(found[1].decode()) if found else None
    except NardyError:
        return None
    return None if encoding and encoding.startswith(("utf", "ascii")) else encoding


def first_of_match(games: list[bytes]) -> int:
    """Which of these trees begins the match of the last. It shows whether the games are counted from 0."""
    numbers = [int(found[1]) if (found := _GAME_NUMBER.search(tree)) else 0 for tree in games]
    return next((index for index in range(len(games) - 1, 0, -1) if numbers[index] <= numbers[index - 1]), 0)


def read_sgf(piece: Piece, script: Script, rules: str | None) -> Iterator[Transcript | RecordError]:
    text, line = piece.in_context()
    whole, open_at = trees(text, line)
    reader, counted = _Reader(piece.file, script, rules), 0
    for start, end in whole:
        line += text.count(b"\n", counted, start)
        counted = start
        try:
            yield reader.read_game(text[start:end], line)
        except RecordError as error:
            yield RecordError(str(error), error.line or line)
    if open_at >= 0:
        yield RecordError("the file ends inside a game's tree", line + text.count(b"\n", counted, open_at))


class _Reader:
    def __init__(self, file: str, script: Script, rules: str | None) -> None:
        self._file, self._script, self._rules = file, script, rules
        self._previous: Transcript | None = None
        self._counts_from_zero = False

    def read_game(self, tree: bytes, line: int) -> Transcript:
        script, previous = self._script, self._previous
        start, first_note = script.begin_game(), len(script.notes)
        properties, root = read_tree(script, tree, line)
        if root and _holds_last_cube(root, script, start):
            for key in (b"CV", b"CO", b"CP"):
                root.pop(key, None)
        script.notes[first_note:] = map(_edit, script.notes[first_note:])
        if (game := _text_of(properties, b"GM")) not in ("6", "") or (not game and b"MI" not in properties):
            raise RecordError(f"it is SGF of game {excerpt(game or '1')}, and backgammon is GM[6]")
        switches = {word.strip().lower() for word in _text_of(properties, b"RU").split(":")}
        items = (_MATCH_ITEM.fullmatch(item) for item in properties.get(b"MI", ()))
        match = {found[1].lower(): int(found[2]) for found in items if found}
        players = player_name(_text_of(properties, b"PW")), player_name(_text_of(properties, b"PB"))
        number, length = match.get(b"game", 0), match.get(b"length", 0)
        score = (match[b"ws"], match[b"bs"]) if b"ws" in match and b"bs" in match else None
        is_next = previous and number > previous.number - self._counts_from_zero and previous.match_length == length
        before = previous if previous and is_next and seat_change(previous.players, players) is not None else None

        # CO[n] stands both for a match without a cube and for the Crawford game of one that has it.
        is_crawford, is_cube_off = "crawfordgame" in switches, _text_of(properties, b"CO").lower() == "n"
        if is_cube_off and score and is_crawford_game(length, score, post_crawford=False):
            is_crawford |= before.settings.cube if before else "crawford" in switches
        has_cube = "nocube" not in switches and (is_crawford or not is_cube_off)

        heading = self._heading(properties, switches, length, has_cube)
        if before and before.settings == heading.settings:
            heading = before.heading
        else:
            # The standard counts from 1. GNU Backgammon does not, and others follow it.
            self._counts_from_zero = not number or _text_of(properties, b"AP").startswith(("GNU", APPLICATION))

        result = _RESULT.match(_text_of(properties, b"RE"))
        written = WrittenResult(int(result[1] in "Bb"), int(result[2] or NO_VALUE)) if result else None
        self._previous = Transcript(
            heading, script, start, line, number + self._counts_from_zero, players, score, written
        )
        self._previous.crawford = is_crawford or None
        return self._previous

    def _heading(self, properties: Properties, switches: set[str], length: int, has_cube: bool) -> Heading:
        names = _GAME_NAME.findall(_text_of(properties, b"RU"))
        games = [rules_named(name) for name in names if name.lower() != "backgammon"]
        settings = cube_settings(
            with_house_rules(games[0] if games else "short", self._rules),
            0 if has_cube else NO_CUBE,
            beavers=not length,
            jacoby="jacoby" in switches and not length,
        )
        tags = {name: _text_of(properties, key) for key, name in _TAGS.items() if key in properties}
        crawford = bool(length and settings.cube) and "crawford" in switches
        return Heading(self._file, settings, tags, USUAL_LENIENCIES, length, crawford)


def _holds_last_cube(root: Properties, script: Script, start: int) -> bool:
    """PlayStrategy writes a game's last cube in its root. Nobody owns the cube on the starting board."""
    if any(key in root for key in (b"AE", b"AW", b"AB")):
        return False
    cube, acts = _edit(root), [script.entry(index)[0] for index in range(start, len(script))]
    is_what_the_takes_make = TAKE in acts and cube.cube_value == 2 ** acts.count(TAKE) and not cube.centres_cube
    return is_what_the_takes_make or (DOUBLE in acts and cube.cube_owner is not None)


def _text_of(properties: Properties, key: bytes) -> str:
    if key not in properties:
        return ""
    return re.sub(r"\\\n|\\(.)", r"\1", properties[key][0].decode(errors="replace")).strip()


def _edit(node: Properties) -> Edit:
    value, owner, mover = (_text_of(node, key).lower() for key in (b"CV", b"CO" if b"CO" in node else b"CP", b"PL"))
    return Edit(
        (set(_points(node.get(b"AE", []), 0)), set(_points(node.get(b"AE", []), 1))),
        (Counter(_points(node.get(b"AW", []), 0)), Counter(_points(node.get(b"AB", []), 1))),
        _SEATS.get(mover),
        int(value) if re.fullmatch("[1-9][0-9]{0,8}", value) else None,
        _SEATS.get(owner),
        centres_cube=bool(owner),
    )


def _points(values: list[bytes], seat: int) -> Iterator[int]:
    """A value is a letter, or a range of them such as `a:y`."""
    for value in filter(None, (value.strip().lower() for value in values)):
        for letter in range(max(value[0], ord("a")), min(value[-1], ord("y")) + 1):
            point = letter - ord("a") + 1
            yield BAR - point if seat and point != BAR else point
