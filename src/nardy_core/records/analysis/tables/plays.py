"""The tables of plays and of cube actions."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy_core.records.analysis.rated import CUBE_FIELDS, PLAY_FIELDS, Rated
from nardy_core.records.analysis.tables.arrow import PACKED, nullable, pa
from nardy_core.records.analysis.tables.decision_rows import PHASES, Boards, CubeActions, Turns
from nardy_core.records.replay.moments import Moment, moments
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.decision import NO_DOUBLE
from nardy_core.table import Action

_RATINGS = {"best": pa.string(), "loss": pa.float64()}
_LATER_RATINGS = {"value": pa.float64(), "obvious": pa.bool_(), "error": pa.float64()}
_PLAY_RATINGS = {**_RATINGS, "luck": pa.float64(), **_LATER_RATINGS}
_FACTS = ("phase", "pips", "opponent_pips", "prime", "opponent_prime")
_ACTION_NAMES = {action: action.value for action in Action} | {Action.PLAY: NO_DOUBLE}


def plays_table(turns: Turns, games: Any, ratings: Sequence[Sequence[Any]]) -> Any:
    rows, boards, sizes = turns.rows.array, _board_columns(turns.boards), np.array(turns.sizes, int)
    owners = pa.array(np.repeat(np.arange(len(games), dtype=np.int32), sizes))
    of_games = {name: games[name].combine_chunks() for name in ("game_id", "winner", "points", "score0", "score1")}
    of_games["kind"] = games["kind"].combine_chunks().dictionary_encode()
    of_games = {name: column.take(owners) for name, column in of_games.items()}
    text = map(pa.py_buffer, (turns.text_offsets.array, turns.text.array))
    columns = {
        "game_id": of_games["game_id"],
        **{name: rows[name].copy() for name in ("play", "line", "seat", "die1", "die2", "owed")},
        "legal": rows["legal"].astype(bool),
        "choices": nullable(rows["choices"], pa.int16()),
        **{name: of_games[name] for name in ("winner", "kind", "points")},
        "before": boards["before"],
        "after": _packed(turns.after.array),
        "position_key": boards["position_key"],
        "text": pa.StringArray.from_buffers(len(rows), *text),
        "cube": rows["cube"].copy(),
        "cube_owner": nullable(rows["cube_owner"], pa.int8()),
        **{name: of_games[name] for name in ("score0", "score1")},
        **_rating_columns(ratings, len(rows), PLAY_FIELDS, _PLAY_RATINGS),
        **{name: boards[name] for name in _FACTS},
    }
    return pa.table(columns)


def cube_table(cubes: CubeActions, first_id: int, ratings: Sequence[Sequence[Any]]) -> Any:
    rows = cubes.rows.array
    places = nullable(rows["board"], pa.int32())
    boards = {name: column.take(places) for name, column in _board_columns(cubes.boards).items()}
    columns = {
        "game_id": first_id + rows["game"].astype(np.int64),
        **{name: rows[name].copy() for name in ("play", "line", "seat")},
        "action": pa.array([_ACTION_NAMES[action] for action in cubes.actions], pa.string()),
        "legal": nullable(rows["legal"], pa.bool_()),
        "cube": rows["cube"].copy(),
        "cube_owner": nullable(rows["cube_owner"], pa.int8()),
        **{name: boards[name] for name in ("before", "position_key")},
        **_rating_columns(ratings, len(rows), CUBE_FIELDS, _RATINGS | _LATER_RATINGS),
        **{name: boards[name] for name in _FACTS},
    }
    return pa.table(columns)


def reviewed_cubes(game: Transcript, review: Rated) -> Iterator[tuple[Moment, Sequence[Any]]]:
    """A double that was not made has the line and the board of the roll that came in its place."""
    ratings, plays = [*reversed(review.cubes)], 0
    for moment in moments(game) if ratings else ():
        is_roll = moment.action is Action.PLAY
        if ratings and [plays, moment.seat, NO_DOUBLE if is_roll else moment.action] == [*ratings[-1][:3]]:
            yield moment._replace(legal=True) if is_roll else moment, ratings.pop()
        plays += moment.after is not None


def _rating_columns(
    ratings: Sequence[Sequence[Any]], rows: int, fields: Sequence[str], kinds: dict[str, Any]
) -> dict[str, Any]:
    """Without ratings all is null, and so is what a rating is too short to hold."""
    held = dict(zip(fields, zip_longest(*ratings), strict=False))
    return {name: pa.array(held[name], kind) if name in held else pa.nulls(rows, kind) for name, kind in kinds.items()}


def _board_columns(boards: Boards) -> dict[str, Any]:
    facts, keys = boards.facts.array, boards.keys.array
    columns = {name: pa.array(facts[name].copy()) for name in _FACTS}
    offsets = np.arange(0, keys.nbytes + 1, keys.itemsize, dtype=np.int32)
    return columns | {
        "before": _packed(boards.packed.array),
        "position_key": pa.StringArray.from_buffers(
            len(keys), pa.py_buffer(offsets), pa.py_buffer(keys.view(np.uint8))
        ),
        "phase": pa.DictionaryArray.from_arrays(columns["phase"], pa.array(PHASES), safe=False),
    }


def _packed(rows: NDArray[np.void]) -> Any:
    return pa.Array.from_buffers(PACKED, len(rows), [None, pa.py_buffer(rows.view(np.uint8))])
