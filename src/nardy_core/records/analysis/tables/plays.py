"""The tables of plays and of cube actions."""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from itertools import repeat, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy_core import batch
from nardy_core.records.analysis.rated import CUBE_FIELDS, PLAY_FIELDS, Rated
from nardy_core.records.analysis.tables.arrow import PACKED, pa
from nardy_core.records.analysis.tables.columns import Turns, padded_keys
from nardy_core.records.analysis.tables.phases import PHASE_COLUMNS, phase_columns
from nardy_core.records.replay.moments import Moment, cube_actions, moments
from nardy_core.records.replay.script import NOBODY
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.decision import NO_DOUBLE
from nardy_core.table import Action

_KEY_LETTERS = 14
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
        turns = Turns(games)
        self._games, self._turns, self._sizes = games, turns.columns, turns.sizes
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._is_set_up = np.array([bool(game.first_position) and not game.is_opening for game in games], bool)

    def fingerprints(self) -> list[str | None]:
        """Of each game's rolls and positions, so that names, seats and notation make no difference."""
        course, width = self._turns["course"].view(np.uint8).data, self._turns["course"].itemsize
        return [
            hashlib.blake2b(course[start : start + size], digest_size=8).hexdigest() if size else None
            for start, size in zip((self._starts * width).tolist(), (self._sizes * width).tolist(), strict=True)
        ]

    def table(self, game_table: Any, reviews: list[Rated] | None) -> Any:
        turns, owners = self._turns, np.repeat(np.arange(len(self._games)), self._sizes)
        rows, text = turns["before"], map(pa.py_buffer, (turns["text_offset"], turns["text"]))
        columns = {
            "game_id": game_table["game_id"].take(owners),
            "play": (np.arange(len(rows)) - self._starts[owners]).astype(np.int32),
            **{name: turns[name] for name in ("line", "seat", "die1", "die2", "owed", "legal")},
            "choices": pa.array(turns["choices"], mask=~turns["legal"]),
            **{name: game_table[name].take(owners) for name in ("winner", "kind", "points")},
            **{name: _packed(turns[name]) for name in ("before", "after")},
            "position_key": _spelled_keys(rows),
            "text": pa.StringArray.from_buffers(len(rows), *text),
            "cube": turns["cube"],
            "cube_owner": pa.array(turns["cube_owner"], mask=turns["cube_owner"] == NOBODY),
        }
        columns |= {name: game_table[name].take(owners) for name in ("score0", "score1")}
        kinds = {**_RATINGS, "luck": pa.float64(), **_LATER_RATINGS}
        if reviews is None:
            columns |= {name: pa.nulls(len(rows), kind) for name, kind in kinds.items()}
        else:
            rated = _rating_columns([play for game in reviews for play in game.plays], PLAY_FIELDS)
            columns |= {name: pa.array(rated[name], kind) for name, kind in kinds.items()}
        return pa.table(columns | phase_columns(rows, columns["play"], self._is_set_up[owners]))

    def cube_table(self, ids: list[int], reviews: list[Rated] | None = None) -> Any:
        found = [
            (nth, *action)
            for nth, game in enumerate(self._games)
            for action in (_reviewed_cubes(game, reviews[nth]) if reviews else zip(cube_actions(game), repeat(())))
        ]
        games, actions, ratings = zip(*found, strict=True) if found else ((), (), ())
        entries, lines, seats, made, cubes, positions, legal, *_ = zip(*actions, strict=True) if found else [()] * 7
        owners = np.array(games, int)
        plays = np.searchsorted(self._turns["entry"], np.array(entries, int)) - self._starts[owners]
        known = [position for position in positions if position]
        rows, is_known = batch.pack(known), np.array([bool(position) for position in positions], bool)
        of_known = {"before": _packed(rows), "position_key": _spelled_keys(rows)}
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
    return pa.Array.from_buffers(PACKED, len(rows), [None, pa.py_buffer(rows.view(np.uint8))])


def _spelled_keys(rows: NDArray[np.void]) -> Any:
    letters = np.frombuffer(base64.b64encode(padded_keys(rows).data), [("key", f"V{_KEY_LETTERS}"), ("padding", "V2")])
    offsets = np.arange(len(rows) + 1, dtype=np.int32) * _KEY_LETTERS
    return pa.StringArray.from_buffers(len(rows), pa.py_buffer(offsets), pa.py_buffer(letters["key"].tobytes()))
