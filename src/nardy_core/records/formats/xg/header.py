"""The first record of an .xg file: the players, the terms and the tags."""

import struct
from datetime import date, timedelta

from nardy_core._xg_file.layout import match_header
from nardy_core.records._errors import RecordError
from nardy_core.records.formats.piece import Piece
from nardy_core.records.formats.terms import MOST_DOUBLINGS, cube_settings, rules_named, with_house_rules
from nardy_core.records.replay.heading import Heading
from nardy_core.records.replay.leniency import USUAL_LENIENCIES
from nardy_core.records.sources.text import candidates, encoding_of, player_name

_DAY_ZERO = date(1899, 12, 30)
_LAST_DAY = (date.max - _DAY_ZERO).days

# Where each text stands: in eight bits with its room, and since a later version in UTF-16.
_NARROW = {"Player 1": (9, 41), "Player 2": (50, 41), "Event": (136, 129), "Site": (283, 129), "Round": (417, 129)}
_WIDE = {"Event": 622, "Player 1": 880, "Player 2": 1138, "Site": 1396, "Round": 1654}
_WIDE_BYTES = 258
_WIDE_SINCE = 24
_TRANSCRIBER, _TRANSCRIBER_SINCE = 1960, 30


def read_match_header(record: bytes, piece: Piece, rules: str | None) -> tuple[Heading, tuple[str, str]]:
    if not (terms := match_header(record)):
        raise RecordError("the .xg file does not begin with the header of a match", 1)
    settings = cube_settings(
        with_house_rules(rules_named(terms.variation), rules),
        2**terms.most_doublings if 0 < terms.most_doublings <= MOST_DOUBLINGS else 0,
        beavers=terms.beavers,
        jacoby=terms.jacoby,
    )
    texts = _texts(record, terms.version, piece.encoding)
    players = player_name(texts.pop("Player 1")), player_name(texts.pop("Player 2"))
    tags = {name: text for name, text in texts.items() if text}
    if 1 <= terms.day <= _LAST_DAY:
        tags["EventDate"] = f"{_DAY_ZERO + timedelta(int(terms.day)):%Y.%m.%d}"
    return Heading(piece.file, settings, tags, USUAL_LENIENCIES, terms.length, terms.has_crawford), players


def _texts(record: bytes, version: int, encoding: str | None) -> dict[str, str]:
    wide = {name: _wide_text(record, start) for name, start in _WIDE.items()} if version >= _WIDE_SINCE else {}
    narrow: dict[str, bytes] = {
        name: struct.unpack_from(f"{room}p", record, start)[0]
        for name, (start, room) in _NARROW.items()
        if not wide.get(name)
    }
    together = b" ".join(narrow.values())
    encoding = "ascii" if together.isascii() else encoding_of(together.replace(b"\0", b" "), candidates(encoding))
    texts = wide | {name: raw.decode(encoding, "replace").strip() for name, raw in narrow.items()}
    if version >= _TRANSCRIBER_SINCE:
        texts["Transcriber"] = _wide_text(record, _TRANSCRIBER)
    return texts


def _wide_text(record: bytes, start: int) -> str:
    return record[start : start + _WIDE_BYTES].decode("utf-16-le", "replace").partition("\0")[0].strip()
