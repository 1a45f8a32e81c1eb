"""Knows a game by what was played in it, whatever its file, its format and its players' names."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from nardy_core.records.analysis.rated import CUBE_FIELDS, PLAY_FIELDS, NamedTally, Rated
from nardy_core.records.analysis.tables.parts import Filling
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.decision import NO_DOUBLE
from nardy_core.table.internal import plain

_COURSE = ("rules", "ending", "rolls", "match_length", "crawford", "white", "winner", "points")


class Identity(NamedTuple):
    fingerprint: str | None
    """Games that have the same are the same game, though a record may say other things of it."""
    course: str
    """All else in the tables that a review depends on."""
    names: str
    place: str
    terms: str | None = None
    """What a review depends on and the tables do not show. None for a game that is known from those alone."""
    has_cube: bool = False


def identities(games: list[Transcript]) -> list[Identity]:
    filling = Filling(0, 0)
    filling.add([*games])
    found = _identities(filling.games(), filling.cube_actions())
    return [
        identity._replace(terms=_terms(game), has_cube=game.settings.cube)
        for identity, game in zip(found, games, strict=True)
    ]


def reviewed_in(
    tables: dict[str, Any], tallies: Sequence[NamedTally], weights: str
) -> Iterator[tuple[Identity, Rated]]:
    """The games of one stored part. `weights` serve for tables that do not say theirs."""
    games, cube_table = tables["games"], tables["cube_actions"]
    plays, cubes = _by_game(tables["plays"], PLAY_FIELDS), _by_game(cube_table, CUBE_FIELDS)
    for nth, (game, identity) in enumerate(zip(games.to_pylist(), _identities(games, cube_table), strict=True)):
        own = plays[game["game_id"]], cubes[game["game_id"]]
        was_offered_cube = any(action == NO_DOUBLE for _, _, action, *_ in own[1])
        rated = Rated(game.get("weights") or weights, *own, (), () if nth else tallies)
        yield identity._replace(has_cube=was_offered_cube), rated


def _identities(games: Any, cube_table: Any) -> Iterator[Identity]:
    cubes = _by_game(cube_table, ("action", "play", "seat"))
    for game in games.to_pylist():
        actions = [action for action in cubes[game["game_id"]] if action[0] != NO_DOUBLE]
        score = (game["score0"], game["score1"]) if game["match_length"] else None
        yield Identity(
            game["fingerprint"],
            json.dumps([game["fingerprint"], *(game[name] for name in _COURSE), score, actions]),
            json.dumps([game["written_player0"], game["written_player1"]]),
            f"{game['file']}:{game['line']}",
        )


def _by_game(table: Any, names: Sequence[str]) -> dict[int, list[Any]]:
    """The last of the names may be of columns that an older table lacks."""
    rows, held = defaultdict(list), [name for name in ("game_id", *names) if name in table.column_names]
    for game_id, *row in zip(*(table[name].to_pylist() for name in held), strict=True):
        rows[game_id].append(tuple(row))
    return rows


def _terms(game: Transcript) -> str:
    heading = game.heading
    start = plain(game.first_position), plain(game.first_cube)
    follows = game.follows == game.number - 1 and heading.crawford
    assumes_beavers = game.settings.beavers and bool(heading.leniencies)
    return json.dumps([plain(game.settings), *start, heading.crawford, follows, assumes_beavers])
