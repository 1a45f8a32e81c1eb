"""eXtreme Gammon's ID: a letter for each point, then the cube, the turn, the dice and the score."""

import re

from nardy_core import BAR, NotationError, Position, Side
from nardy_core._match_state import MatchState, Offer
from nardy_core._values import Roll
from nardy_core.errors import excerpt
from nardy_core.ids._state import (
    MAX_DOUBLINGS,
    MAX_POINTS,
    check_rules,
    doublings,
    reading,
    state_at,
    stripped,
)

_PREFIX = "XGID="
_FIELDS = 10
_BOARD_LENGTH = BAR + 1
"""Black's bar, White's points from 1 to 24, and White's bar."""
_LETTERS = {Side.WHITE: "-ABCDEFGHIJKLMNOP", Side.BLACK: "-abcdefghijklmnop"}
_SIGNS = {Side.WHITE: "1", Side.BLACK: "-1", None: "0"}
_SIDES = {sign: side for side, sign in _SIGNS.items()}
_OFFERS: dict[str, Offer] = {"D": "double", "B": "beaver", "R": "raccoon"}
_JACOBY, _BEAVERS = 1, 2


def xgid(position: Position, state: MatchState | None = None) -> str:
    """The XGID of a backgammon position. It has no room for a resignation or the state of the game.

    Nor can it say that a game has no cube: a `cube_limit` of 1 is written as no limit, which reads back as 32768.
    """
    state = state_at(position, state)
    board = ["-"] * _BOARD_LENGTH
    for side in Side:
        for point, count in position.checkers(side).items():
            board[point if side == Side.WHITE else BAR - point] = _LETTERS[side][count]
    fields = (
        "".join(board),
        doublings(state.cube),
        _SIGNS[state.cube_owner],
        _SIGNS[state.turn],
        state.offer[0].upper() if state.offer else "{}{}".format(*state.roll or (0, 0)),
        *state.score,
        int(state.crawford) if state.length else _JACOBY * state.jacoby + _BEAVERS * state.beavers,
        state.length,
        doublings(state.cube_limit),
    )
    return _PREFIX + ":".join(map(str, fields))


def from_xgid(text: str, *, rules: str = "short") -> tuple[Position, MatchState]:
    """Read an XGID, with or without `XGID=`. An ID holds no house rules, so `rules` names them."""
    check_rules(rules)
    text = stripped(text, "an XGID")
    with reading("XGID", text):
        fields = (text[len(_PREFIX) :].lstrip() if text[: len(_PREFIX)].upper() == _PREFIX else text).split(":")
        if len(fields) == _FIELDS - 1:  # Some programs leave out the cube's limit.
            fields.append(str(doublings(MatchState().cube_limit)))
        if len(fields) != _FIELDS:
            raise NotationError(f"it must have {_FIELDS} fields with colons between them, not {len(fields)}")
        white, black = _boards(fields[0])
        state = _match_state(*fields[1:])
        return Position(white, black, rules=rules, turn=state.turn), state


def _boards(letters: str) -> tuple[dict[int, int], dict[int, int]]:
    if len(letters) != _BOARD_LENGTH:
        raise NotationError(f"the board must have {_BOARD_LENGTH} characters, not {len(letters)}")
    boards: tuple[dict[int, int], dict[int, int]] = {}, {}
    for place, letter in enumerate(letters):
        if letter == "-":
            continue
        side = next((side for side in Side if letter in _LETTERS[side]), None)
        if side is None:
            raise NotationError(f"character {place + 1} of the board, {excerpt(letter)}, is not -, A to P or a to p")
        point = place if side == Side.WHITE else BAR - place
        if point == 0:
            raise NotationError(f"character {place + 1} of the board, {letter!r}, stands on the other side's bar")
        boards[side][point] = _LETTERS[side].index(letter)
    return boards


def _match_state(
    cube: str, owner: str, turn: str, dice: str, white: str, black: str, flags: str, length: str, limit: str
) -> MatchState:
    if owner not in _SIDES:
        raise NotationError(f"the cube's owner must be 1, 0 or -1, not {excerpt(owner)}")
    if (mover := _SIDES.get(turn)) is None:
        raise NotationError(f"the turn must be 1 or -1, not {excerpt(turn)}")
    points = _number(length, MAX_POINTS, "the match length")
    crawford = _number(flags, 1, "the Crawford flag") if points else 0
    money_rules = 0 if points else _number(flags, _JACOBY + _BEAVERS, "the Jacoby and beaver flags")
    return MatchState(
        turn=mover,
        roll=_roll(dice),
        cube=1 << _number(cube, MAX_DOUBLINGS, "the cube's power of two"),
        cube_owner=_SIDES[owner],
        cube_limit=1 << (_number(limit, MAX_DOUBLINGS, "the limit's power of two") or MAX_DOUBLINGS),  # 0: none.
        offer=_OFFERS.get(dice),
        score=(_number(white, MAX_POINTS, "a score"), _number(black, MAX_POINTS, "a score")),
        length=points,
        crawford=bool(crawford),
        jacoby=bool(money_rules & _JACOBY),
        beavers=bool(money_rules & _BEAVERS),
    )


def _roll(dice: str) -> Roll | None:
    if dice == "00" or dice in _OFFERS:
        return None
    if not re.fullmatch("[1-6]{2}", dice):
        raise NotationError(f"the dice must be two digits from 1 to 6, or 00, D, B or R, not {excerpt(dice)}")
    return int(dice[0]), int(dice[1])


def _number(field: str, most: int, what: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", field) or int(field) > most:
        raise NotationError(f"{what} must be a number from 0 to {most}, not {excerpt(field)}")
    return int(field)
