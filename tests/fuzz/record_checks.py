"""What must hold for any file of records, whatever its format."""

import json
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch
from zlib import crc32

from fuzz.inputs import attempt, scratch_file, scratch_path
from nardy_core import records
from nardy_core.records.formats import cutting

_SMALL_PIECE = 64
_MOST_REVIEWED = 2
# Where the reader is not told, it replays a faulty game three times to choose the rules, and guesses the encoding.
_RULES = (None, "classic+koks", *["short"] * 6)
_ENCODINGS = (None, *["cp1251"] * 3)


class Reading(NamedTuple):
    path: Path
    options: dict[str, str | None]
    games: list[records.Record]
    refusals: list[records.Finding]


def check_file(data, name, rarity=1):
    """Tells whether the file holds a game. One input in `rarity` gets one of the slow checks too."""
    lot = crc32(data)  # The input itself decides, so that a find can be replayed.
    options = {"rules": _RULES[(lot >> 24) % len(_RULES)], "encoding": _ENCODINGS[(lot >> 16) % len(_ENCODINGS)]}
    path, _, games, refusals = reading = read(scratch_file(name, data), options)
    assert games or refusals or records.analyze(path, **options).to_dict()["skipped"]["count"], "it passed unmentioned"
    assert all(str(finding).isprintable() for game in games for finding in game.findings)
    assert all(str(finding).isprintable() for finding in refusals)
    if (nth := lot % (rarity * len(SLOW_CHECKS))) < len(SLOW_CHECKS):
        SLOW_CHECKS[nth](reading)
    return bool(games)


def read(path, options):
    refusals = []
    return Reading(path, options, list(records.read(path, **options, on_unreadable=refusals.append)), refusals)


def _check_summary(reading):
    path, options, games, _ = reading
    summary = json.loads(json.dumps(records.analyze(path, **options).to_dict(), allow_nan=False))
    assert (summary["games"], summary["rolls"]) == (len(games), sum(game.rolls for game in games))


def _check_in_pieces(reading):
    with patch.object(cutting, "PIECE_BYTES", _SMALL_PIECE):  # Cut it up as if it were huge.
        cut = read(reading.path, reading.options)
    assert bool(cut.games or cut.refusals) == bool(reading.games or reading.refusals)


def _check_as_mat(reading):
    _check_round_trip(reading.games, scratch_path("copy.mat"))


def _check_as_jsonl(reading):
    _check_round_trip(reading.games, scratch_path("copy.jsonl"))


def _check_review(reading):
    review = records.review(reading.games[:_MOST_REVIEWED], depth=0)
    json.dumps(review.to_dict(), allow_nan=False)
    assert all(decision.loss is None or decision.loss >= 0 for decision in review.decisions)


# Under the sanitizers, most take as long as five readings.
SLOW_CHECKS = (_check_summary, _check_in_pieces, _check_as_mat, _check_as_jsonl, _check_review)


def _check_round_trip(games, path):
    """Whatever is written can be read, and a game with nothing wrong comes back with the same plays."""
    if not attempt(records.write, games, path):
        return
    copies = list(records.read(path))
    assert len(copies) == len(games)
    for game, copy in zip(games, copies, strict=True):
        plays, copied = _legal_plays(game), _legal_plays(copy)
        assert game.findings or copied == plays


def _legal_plays(game):
    turns = [turn for turn in game.turns() if turn.legal]
    for turn in turns:
        assert turn.before.play(turn.play or "pass", None if turn.before.owed else turn.roll) == turn.after
    return [(turn.seat, turn.after) for turn in turns]
