"""The tables of plays and of cube actions."""

import base64
import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy_core.batch import POSITION
from nardy_core.records.analysis.rated import CUBE_FIELDS, PLAY_FIELDS, Rated
from nardy_core.records.analysis.tables.arrow import PACKED, pa, table_of
from nardy_core.records.replay.moments import Moment, cube_actions, moments
from nardy_core.records.replay.transcribing import key_bytes, play_rows
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.decision import NO_DOUBLE
from nardy_core.table import Action

_KEY_BYTES, _KEY_LETTERS = 10, 14
# As play_row_t in replay/transcribing.pyx.
_PLAY_ROW = np.dtype(
    [("before", POSITION), ("after", POSITION), ("key", "u1", _KEY_BYTES), ("entry", "i8"), ("line", "i8")]
    + [("choices", "u2")]
    + [(name, "i1") for name in ("seat", "die1", "die2", "owed")]
    + [("legal", "?")]
)
_RATINGS = {"best": pa.string(), "loss": pa.float64()}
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
}


class Plays:
    """The checked turns of some games, which share one script."""

    def __init__(self, games: list[Transcript]) -> None:
        self._games, self._texts = games, list[str]()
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
        for name in ("before", "after"):
            columns[name] = pa.Array.from_buffers(PACKED, len(rows), [None, pa.py_buffer(rows[name].tobytes())])
        columns |= {
            "position_key": _spelled(rows["key"]),
            "text": pa.array(self._texts, pa.string()),
            **self._cube_columns(),
        }
        columns |= {name: game_table[name].take(owners) for name in ("score0", "score1")}
        kinds = {**_RATINGS, "luck": pa.float64()}
        if reviews is None:
            return pa.table(columns | {name: pa.nulls(len(rows), kind) for name, kind in kinds.items()})
        rated = table_of([dict(zip(PLAY_FIELDS, play, strict=True)) for game in reviews for play in game.plays], kinds)
        return pa.table(columns | {name: rated[name] for name in kinds})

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
        rows = []
        for nth, game in enumerate(self._games):
            entries = self._rows["entry"][self._starts[nth] : self._starts[nth] + self._sizes[nth]]
            own = _reviewed_cubes(game, reviews[nth]) if reviews else _cubes(game, entries)
            rows += [{"game_id": ids[nth], **row} for row in own]
        return table_of(rows, _CUBE_COLUMNS)


def _cubes(game: Transcript, entries: NDArray[np.int64]) -> Iterator[dict[str, Any]]:
    """`entries` are those of the game's plays."""
    for moment in cube_actions(game):
        yield {**_cube_row(moment), "play": int(entries.searchsorted(moment.entry)), "action": str(moment.action)}


def _reviewed_cubes(game: Transcript, review: Rated) -> Iterator[dict[str, Any]]:
    """A double that was not made has the line and the board of the roll that came in its place."""
    rows, plays = [dict(zip(CUBE_FIELDS, row, strict=True)) for row in reversed(review.cubes)], 0
    for moment in moments(game) if rows else ():
        is_roll = moment.action is Action.PLAY
        made = plays, moment.seat, NO_DOUBLE if is_roll else moment.action
        if rows and made == (rows[-1]["play"], rows[-1]["seat"], rows[-1]["action"]):
            yield _cube_row(moment._replace(legal=True) if is_roll else moment) | rows.pop()
        plays += moment.after is not None


def _cube_row(source: Moment) -> dict[str, Any]:
    position, (value, owner) = source.position, source.cube
    row = {"line": source.line, "seat": source.seat, "legal": source.legal, "cube": value, "cube_owner": owner}
    if position is None:
        return row
    key = base64.b64encode(key_bytes(position))[:_KEY_LETTERS].decode()
    return {**row, "before": position.to_bytes(), "position_key": key}


def _spelled(keys: NDArray[np.uint8]) -> Any:
    """In base64. Padded to whole groups of three bytes, they can all be encoded at once."""
    letters = np.frombuffer(base64.b64encode(np.pad(keys, [(0, 0), (0, 2)]).tobytes()), np.uint8).reshape(-1, 16)
    buffers = [None, pa.py_buffer(letters[:, :_KEY_LETTERS].tobytes())]
    return pa.Array.from_buffers(pa.binary(_KEY_LETTERS), len(keys), buffers).cast(pa.binary()).cast(pa.string())
