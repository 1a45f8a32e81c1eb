"""GNU Backgammon's IDs. Each is a string of bits, lowest first, in base64 without padding."""

import base64
import re

from nardy_core import BAR, NotationError, Position, Side
from nardy_core._match_state import MatchState, Offer, checked_side
from nardy_core.errors import excerpt
from nardy_core.ids._state import (
    GAME_STATES,
    check_position,
    check_rules,
    check_state,
    doublings,
    reading,
    state_at,
    stripped,
)

POSITION_ID_LENGTH = 14
MATCH_ID_LENGTH = 12

_POINTS = range(1, BAR + 1)
_POSITION_BITS = 80
_MATCH_FIELDS = {
    "doublings": 4,
    "cube_owner": 2,
    "on_roll": 1,
    "crawford": 1,
    "game": 3,
    "to_answer": 1,
    "doubled": 1,
    "resignation": 2,
    "first_die": 3,
    "second_die": 3,
    "length": 15,
    "black_score": 15,
    "white_score": 15,
    "no_jacoby": 1,  # Newer than the published description, which ends at the bit before.
}
"""Each field's width in bits, from the lowest."""
_PLAYERS = (Side.BLACK, Side.WHITE)
_CENTRED = 3


def position_id(position: Position) -> str:
    """The GNU Position ID of a backgammon position. It holds the checkers as the side on roll sees them."""
    check_position(position)
    boards = position.checkers(position.turn.opponent), position.checkers(position.turn)
    bits = "".join("1" * board.get(point, 0) + "0" for board in boards for point in _POINTS)
    return _encode(int(bits[::-1], 2), POSITION_ID_LENGTH)


def from_position_id(text: str, *, turn: int = Side.WHITE, rules: str = "short") -> Position:
    """Read a GNU Position ID, with `turn` as the side on roll. An ID holds no house rules, so `rules` names them."""
    check_rules(rules)
    text, turn = stripped(text, "a Position ID"), checked_side(turn, "the turn")
    with reading("Position ID", text):
        bits = f"{_decode(text.removesuffix('=='), POSITION_ID_LENGTH):0{_POSITION_BITS}b}"[::-1]
        *runs, rest = bits.split("0", 2 * len(_POINTS))
        if len(runs) < 2 * len(_POINTS):
            raise NotationError(f"it holds {bits.count('1')} checkers, and two sides have 30 at most")
        if "1" in rest:
            raise NotationError("it holds checkers beyond the last point")
        waiting, mover = (
            {point: len(run) for point, run in zip(_POINTS, half, strict=True) if run}
            for half in (runs[:BAR], runs[BAR:])
        )
        white, black = (mover, waiting) if turn == Side.WHITE else (waiting, mover)
        return Position(white, black, rules=rules, turn=turn)


def match_id(state: MatchState) -> str:
    """The GNU Match ID of a state. It has no room for `beavers` or `cube_limit`.

    It writes a raccoon as a double. Programs write the dice in either order, and older ones lack bit 67, so to compare
    two Match IDs, compare their states.
    """
    check_state(state)
    if state.resigner is not None:
        to_answer = state.resigner.opponent
    else:
        to_answer = state.turn.opponent if state.offer in ("double", "raccoon") else state.turn
    first_die, second_die = state.roll or (0, 0)
    fields = {
        "doublings": doublings(state.cube),
        "cube_owner": _CENTRED if state.cube_owner is None else _PLAYERS.index(state.cube_owner),
        "on_roll": _PLAYERS.index(state.turn),
        "crawford": state.crawford,
        "game": GAME_STATES.index(state.game),
        "to_answer": _PLAYERS.index(to_answer),
        "doubled": state.offer is not None,
        "resignation": state.resignation,
        "first_die": first_die,
        "second_die": second_die,
        "length": state.length,
        "black_score": state.score[Side.BLACK],
        "white_score": state.score[Side.WHITE],
        "no_jacoby": not state.jacoby,
    }
    key = 0
    for name, width in reversed(_MATCH_FIELDS.items()):
        key = key << width | fields[name]
    return _encode(key, MATCH_ID_LENGTH)


def from_match_id(text: str) -> MatchState:
    """Read a GNU Match ID."""
    text = stripped(text, "a Match ID")
    with reading("Match ID", text):
        key, fields = _decode(text, MATCH_ID_LENGTH), {}
        for name, width in _MATCH_FIELDS.items():
            key, fields[name] = divmod(key, 1 << width)
        if key:
            raise NotationError("its last character sets bits that have no meaning")
        return _match_state(fields)


def _match_state(fields: dict[str, int]) -> MatchState:
    if fields["cube_owner"] not in (0, 1, _CENTRED):
        raise NotationError("the cube belongs to neither player and is not centred")
    if fields["game"] >= len(GAME_STATES):
        raise NotationError(f"there is no game state {fields['game']}")
    turn, to_answer = _PLAYERS[fields["on_roll"]], _PLAYERS[fields["to_answer"]]
    dice = fields["first_die"], fields["second_die"]
    offer: Offer = "beaver" if to_answer == turn and not fields["resignation"] else "double"
    return MatchState(
        turn=turn,
        roll=dice if any(dice) else None,
        cube=1 << fields["doublings"],
        cube_owner=None if fields["cube_owner"] == _CENTRED else _PLAYERS[fields["cube_owner"]],
        offer=offer if fields["doubled"] else None,
        score=(fields["white_score"], fields["black_score"]),
        length=fields["length"],
        crawford=bool(fields["crawford"] and fields["length"]),
        jacoby=not fields["no_jacoby"] and not fields["length"],
        resigner=to_answer.opponent if fields["resignation"] else None,
        resignation=fields["resignation"],
        game=GAME_STATES[fields["game"]],
    )


def gnu_id(position: Position, state: MatchState | None = None) -> str:
    """The Position ID and the Match ID, joined by a colon as GNU Backgammon copies them."""
    return f"{position_id(position)}:{match_id(state_at(position, state))}"


def _encode(key: int, length: int) -> str:
    return base64.b64encode(key.to_bytes(6 * length // 8, "little")).decode()[:length]


def _decode(text: str, length: int) -> int:
    if stray := re.search(r"[^A-Za-z0-9+/]", text):
        raise NotationError(f"character {stray.start() + 1}, {excerpt(stray[0])}, is not a letter, a digit, + or /")
    if len(text) != length:
        raise NotationError(f"it must have {length} characters, not {len(text)}")
    key = int.from_bytes(base64.b64decode(text + "=" * (-length % 4)), "little")
    if _encode(key, length) != text:
        raise NotationError("its last character sets bits that have no meaning")
    return key
