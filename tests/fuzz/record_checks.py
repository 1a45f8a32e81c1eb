"""What must hold for any file of records, whatever its format."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from fuzz.inputs import attempt
from nardy_core import records
from nardy_core.records.formats import cutting

_SMALL_PIECE = 256
_MOST_REVIEWED = 2


def check_file(data, name):
    """Tells whether the file holds a game."""
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(data)
        games, refusals = _read(path)
        assert games or refusals or records.analyze(path).to_dict()["skipped"]["count"], "it passed unmentioned"
        assert all(str(finding).isprintable() for game in games for finding in game.findings + refusals)

        # The input picks one of the slower checks.
        match sum(data) % 5:
            case 0:
                summary = json.loads(json.dumps(records.analyze(path).to_dict(), allow_nan=False))
                assert (summary["games"], summary["rolls"]) == (len(games), sum(game.rolls for game in games))
            case 1:
                with patch.object(cutting, "PIECE_BYTES", _SMALL_PIECE):  # Cut it up as if it were huge.
                    assert any(_read(path)) == bool(games or refusals)
            case 2:
                _check_round_trip(games, Path(folder, "copy.mat"))
            case 3:
                _check_round_trip(games, Path(folder, "copy.jsonl"))
            case 4:
                review = records.review(games[:_MOST_REVIEWED], depth=0)
                json.dumps(review.to_dict(), allow_nan=False)
                assert all(decision.loss is None or decision.loss >= 0 for decision in review.decisions)
    return bool(games)


def _read(path):
    refusals = []
    return list(records.read(path, on_unreadable=refusals.append)), refusals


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


def mutate_parts(parts, rng):
    """Drop, repeat or swap whole lines or nodes."""
    first, second = rng.randrange(len(parts)), rng.randrange(len(parts))
    match rng.randrange(3):
        case 0:
            del parts[first : first + rng.randint(1, 3)]
        case 1:
            parts.insert(first, parts[second])
        case 2:
            parts[first], parts[second] = parts[second], parts[first]
    return parts
