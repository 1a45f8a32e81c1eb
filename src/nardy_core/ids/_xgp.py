"""eXtreme Gammon's file of one position. It is a match of one turn: the cube's record, and perhaps a roll's."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from nardy_core import NotationError, Position, Side, rule_set
from nardy_core._board_counts import board_of
from nardy_core._match_state import MatchState
from nardy_core._xg_file import layout
from nardy_core._xg_file.archive import RECORD_SIZE, XG_MAGIC, records_in
from nardy_core._xg_file.layout import CubeRecord, GameHeader, Kind, MatchHeader, MoveRecord
from nardy_core.ids._state import MAX_DOUBLINGS, check_rules, check_state, reading

_Fields = TypeVar("_Fields")

_MOST_BYTES = 4 * 2**20
_MOST_RECORDS = 8  # A position needs four, and the rest is room for footers.
_LONGEST_SHOWN_PATH = 500
_HOUSE_RULES = dict(zip(layout.VARIATIONS, (None, "nackgammon", "hypergammon"), strict=False))
_MANY_TURNS = "it holds the turns of a game, and not one position: `nardy review` reads those"


def from_xgp(path: os.PathLike[str], rules: str) -> tuple[Position, MatchState]:
    check_rules(rules)
    with reading("file", os.fspath(path), _LONGEST_SHOWN_PATH):
        records = list(records_in(_content(Path(path)), ".xgp", _require_few_records))
        if not records or not (terms := layout.match_header(records[0])):
            raise NotationError("it does not begin with the header of a match")
        turn = _turn(records)
        if not (game := _only(records, Kind.GAME_HEADER, layout.game_header)) or not turn:
            raise NotationError("it holds no position")
        state = _state(terms, game, turn)
        check_state(state)
        white, black = board_of(turn.before)
        return Position(white, black, rules=_with_variation(rules, terms.variation), turn=state.turn), state


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise NotationError((error.strerror or str(error)).lower()) from None
    except ValueError:
        raise NotationError("no file can have such a name") from None
    if not content.startswith(XG_MAGIC):
        raise NotationError("it is not a file of eXtreme Gammon" if content else "it is empty")
    if len(content) > _MOST_BYTES:
        raise NotationError(f"it is larger than {_MOST_BYTES // 2**20} MiB, the most that a position may take")
    return content


def _require_few_records(size: int) -> None:
    if size > _MOST_RECORDS * RECORD_SIZE:
        raise NotationError(_MANY_TURNS)


def _only(records: list[bytes], kind: Kind, fields_of: Callable[[bytes], _Fields]) -> _Fields | None:
    found = [record for record in records if layout.kind_of(record) == kind]
    if len(found) > 1:
        raise NotationError(_MANY_TURNS)
    return fields_of(found[0]) if found else None


def _turn(records: list[bytes]) -> CubeRecord | MoveRecord | None:
    """The cube's record has dice too, but before a roll they are a placeholder."""
    cube, move = _only(records, Kind.CUBE, layout.cube_record), _only(records, Kind.MOVE, layout.move_record)
    if move and any(move.before) and any(move.roll):
        return move
    return cube if cube and any(cube.before) else None


def _state(terms: MatchHeader, game: GameHeader, turn: CubeRecord | MoveRecord) -> MatchState:
    doublings, owner = layout.doublings_and_owner(turn.cube, game.automatic_doubles)
    if doublings > MAX_DOUBLINGS:
        raise NotationError(f"its cube is past {2**MAX_DOUBLINGS}, the highest that an ID holds")
    return MatchState(
        turn=Side(turn.seat),
        roll=turn.roll if isinstance(turn, MoveRecord) else None,
        cube=2**doublings,
        cube_owner=None if owner is None else Side(owner),
        cube_limit=2 ** (terms.most_doublings if 0 < terms.most_doublings < MAX_DOUBLINGS else MAX_DOUBLINGS),
        score=game.score,
        length=terms.length,
        crawford=terms.has_crawford and game.is_crawford,
        jacoby=terms.jacoby,
        beavers=terms.beavers,
    )


def _with_variation(rules: str, variation: str) -> str:
    if variation not in _HOUSE_RULES:
        raise NotationError(f"it is a position of {variation}, which is none of the rule sets that `nardy rules` lists")
    given, house_rule = rule_set(rules), _HOUSE_RULES[variation]
    return given.name if house_rule in (None, *given.house_rules) else f"{given.name}+{house_rule}"
