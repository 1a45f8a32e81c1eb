"""The tables of plays and of cube actions."""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from itertools import repeat, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy_core import batch
from nardy_core.batch import POSITION
from nardy_core.records.analysis.rated import CUBE_FIELDS, PLAY_FIELDS, Rated
from nardy_core.records.analysis.tables.arrow import PACKED, pa
from nardy_core.records.analysis.tables.phases import PHASE_COLUMNS, phase_columns
from nardy_core.records.replay.moments import Moment, cube_actions, moments
from nardy_core.records.replay.transcribing import key_bytes, play_rows
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.decision import NO_DOUBLE
from nardy_core.table import Action

_KEY_BYTES, _KEY_LETTERS = 10, 14
# As play_row_t in replay/transcribing.pyx.
_PLAY_ROW = np.dtype(
    [("before", POSITION), ("after", POSITION), ("key", "u1", _KEY_BYTES), ("entry", "i8"), ("line", "i8")]
    + [("text_end", "i4"), ("choices", "u2")]
    + [(name, "i1") for name in ("seat", "die1", "die2", "owed")]
    + [("legal", "?")]
)
_RATINGS = {"best": pa.string(), "loss": pa.float64()}
_LATER_RATINGS = {"value": pa.float64(), "obvious": pa.bool_(), "error": pa.float64()}
_CUBE_COLUMNS = {
    "game_id": pa.int64(),
    "play": pa.int32(),
    "line": pa.int64(),
    "seat": pa.int8(),
    "action": pa.string(),
    "legal": pa.bool_(),
    "cube": pa.int64(),
    "cube_owner": pa.int8(),
    "before": PACKED,
    "position_key": pa.string(),
    **_RATINGS,
    **_LATER_RATINGS,
    **PHASE_COLUMNS,
}


class Plays:
    """The checked turns of some games, which share one script."""

    def __init__(self, games: list[Transcript]) -> None:
        self._games, self._texts = games, bytearray()
        self._is_set_up = np.array([bool(game.first_position) and not game.is_opening for game in games], bool)
        chunks = [play_rows(game.script, game.start, game.stop, self._texts) for game in games]
        self._rows = np.frombuffer(b"".join(chunks), _PLAY_ROW)
        self._sizes = np.array([len(chunk) // _PLAY_ROW.itemsize for chunk in chunks], np.int64)
        self._starts = np.cumsum(self._sizes) - self._sizes

    def fingerprints(self) -> list[str | None]:
        """Of each game's rolls and positions, so that names, seats and notation make no difference."""
        rows = self._rows
        dice = np.sort(np.column_stack([rows["die1"], rows["die2"]])).view(np.uint8)
        course = np.column_stack(
            [dice, np.frombuffer(rows["after"].tobytes(), np.uint8).reshape(-1, POSITION.itemsize)]
        )
        return [
            hashlib.blake2b(course[start : start + size].tobytes(), digest_size=8).hexdigest() if size else None
            for start, size in zip(self._starts.tolist(), self._sizes.tolist(), strict=True)
        ]

    def table(self, game_table: Any, reviews: list[Rated] | None) -> Any:
        rows, owners = self._rows, np.repeat(np.arange(len(self._games)), self._sizes)
        columns = {
            "game_id": game_table["game_id"].take(owners),
            "play": (np.arange(len(rows)) - self._starts[owners]).astype(np.int32),
        }
        columns |= {
            name: np.ascontiguousarray(rows[name]) for name in ("line", "seat", "die1", "die2", "owed", "legal")
        }
        columns["choices"] = pa.array(rows["choices"].astype(np.int16), mask=~rows["legal"])
        columns |= {name: game_table[name].take(owners) for name in ("winner", "kind", "points")}
        columns |= {name: _packed(rows[name]) for name in ("before", "after")}
        columns |= {
            "position_key": _spelled(rows["key"]),
            "text": self._text_column(),
            **self._cube_columns(),
        }
        columns |= {name: game_table[name].take(owners) for name in ("score0", "score1")}
        kinds = {**_RATINGS, "luck": pa.float64(), **_LATER_RATINGS}
        if reviews is None:
            columns |= {name: pa.nulls(len(rows), kind) for name, kind in kinds.items()}
        else:
            rated = _rating_columns([play for game in reviews for play in game.plays], PLAY_FIELDS)
            columns |= {name: pa.array(rated[name], kind) for name, kind in kinds.items()}
        return pa.table(columns | phase_columns(rows["before"], columns["play"], self._is_set_up[owners]))

    def _text_column(self) -> Any:
        offsets = np.concatenate([np.zeros(1, np.int32), self._rows["text_end"]])
        return pa.StringArray.from_buffers(len(self._rows), pa.py_buffer(offsets), pa.py_buffer(bytes(self._texts)))

    def _cube_columns(self) -> dict[str, Any]:
        """A play has the cube of the latest note in the trail."""
        notes = [(entry, cube.value, cube.owner) for game in self._games for entry, _, cube, _, _ in game.trail]
        entries, values, owners = zip(*notes, strict=True) if notes else ((), (), ())
        latest = np.searchsorted(entries, self._rows["entry"], "right") - 1
        return {
            "cube": pa.array(values, pa.int64()).take(latest),
            "cube_owner": pa.array(owners, pa.int8()).take(latest),
        }

    def cube_table(self, ids: list[int], reviews: list[Rated] | None = None) -> Any:
        found = [
            (nth, *action)
            for nth, game in enumerate(self._games)
            for action in (_reviewed_cubes(game, reviews[nth]) if reviews else zip(cube_actions(game), repeat(())))
        ]
        games, actions, ratings = zip(*found, strict=True) if found else ((), (), ())
        entries, lines, seats, made, cubes, positions, legal, *_ = zip(*actions, strict=True) if found else [()] * 7
        owners = np.array(games, int)
        plays = np.searchsorted(self._rows["entry"], np.array(entries, int)) - self._starts[owners]
        known = [position for position in positions if position]
        rows, is_known = batch.pack(known), np.array([bool(position) for position in positions], bool)
        keys = np.frombuffer(b"".join(map(key_bytes, known)), np.uint8).reshape(-1, _KEY_BYTES)
        of_known = {"before": _packed(rows), "position_key": _spelled(keys)}
        of_known |= phase_columns(rows, plays[is_known], self._is_set_up[owners[is_known]])
        places = pa.array(np.cumsum(is_known) - 1, mask=~is_known)
        columns = {
            **_rating_columns(ratings, CUBE_FIELDS),
            **{name: pa.array(column).take(places) for name, column in of_known.items()},
            **{"game_id": np.array(ids, int)[owners], "play": plays, "line": lines, "seat": seats, "legal": legal},
            "action": [NO_DOUBLE if action is Action.PLAY else action.value for action in made],
            "cube": [cube.value for cube in cubes],
            "cube_owner": [cube.owner for cube in cubes],
        }
        return pa.table(columns, pa.schema(_CUBE_COLUMNS))


def _reviewed_cubes(game: Transcript, review: Rated) -> Iterator[tuple[Moment, Sequence[Any]]]:
    """A double that was not made has the line and the board of the roll that came in its place."""
    ratings, plays = [*reversed(review.cubes)], 0
    for moment in moments(game) if ratings else ():
        is_roll = moment.action is Action.PLAY
        if ratings and [plays, moment.seat, NO_DOUBLE if is_roll else moment.action] == [*ratings[-1][:3]]:
            yield moment._replace(legal=True) if is_roll else moment, ratings.pop()
        plays += moment.after is not None


def _rating_columns(ratings: Sequence[Sequence[Any]], names: Sequence[str]) -> dict[str, Any]:
    """What a rating is too short to hold is null."""
    return dict.fromkeys(names, (None,) * len(ratings)) | dict(zip(names, zip_longest(*ratings), strict=False))


def _packed(rows: NDArray[np.void]) -> Any:
    return pa.Array.from_buffers(PACKED, len(rows), [None, pa.py_buffer(rows.tobytes())])


def _spelled(keys: NDArray[np.uint8]) -> Any:
    """In base64. Padded to whole groups of three bytes, they can all be encoded at once."""
    letters = np.frombuffer(base64.b64encode(np.pad(keys, [(0, 0), (0, 2)]).tobytes()), np.uint8).reshape(-1, 16)
    buffers = [None, pa.py_buffer(letters[:, :_KEY_LETTERS].tobytes())]
    return pa.Array.from_buffers(pa.binary(_KEY_LETTERS), len(keys), buffers).cast(pa.binary()).cast(pa.string())
