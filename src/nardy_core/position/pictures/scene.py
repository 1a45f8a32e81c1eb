"""What a picture shows, whatever it is drawn with.

A *place* is a point by the own number of the side that looks at the board, and a numbering changes only its label.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, get_args

from nardy_core._values import BAR, OFF, Ending, Numbering, Outcome, Side
from nardy_core.errors import NotationError, excerpt
from nardy_core.position.objects import Position, checkers_a_side, sides_meet

NUMBERINGS: tuple[str, ...] = get_args(Numbering)
TOP_ROW = range(13, 25)
BOTTOM_ROW = range(12, 0, -1)
TALLEST_STACK = 5
"""A stack of more checkers is cut to this height and shows its count."""


class Stack(NamedTuple):
    side: Side
    size: int


class Tally(NamedTuple):
    """One side's checkers that stand on no point, and how far it has to go."""

    bar: int
    off: int
    pips: int


@dataclass(frozen=True, slots=True)
class Scene:
    stacks: dict[int, Stack]
    labels: dict[int, int]
    tallies: dict[Side, Tally]
    sides_meet: bool
    mover: Side | None
    """None once the game is over."""
    dice: tuple[int, ...]
    title: str
    status: str
    viewer: Side = Side.WHITE
    cube: tuple[int, Side | None] | None = None
    """Its value and its owner."""


def side_name(side: Side) -> str:
    return side.name.title()


def place_of(position: Position, side: Side, point: int) -> int:
    """White's number for a side's own point. It is its own inverse, so it also gives a side's number for a place."""
    if side == Side.WHITE:
        return point
    return 25 - point if sides_meet(position) else (point + 11) % 24 + 1


def label_of(position: Position, place: int, numbering: str) -> int:
    """The number that a place, as White sees it, bears in a numbering."""
    if numbering == "own":
        return place_of(position, position.turn, place)
    return place if numbering == "descending" else 25 - place


def place_for(viewer: Side, position: Position, side: Side, point: int) -> int:
    """The place of a side's own point."""
    return place_of(position, viewer, place_of(position, side, point))


def arrows_of(position: Position, viewer: Side, moves: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """The mover's moves between places. The bar and off keep their numbers."""

    def place(point: int) -> int:
        return point if point in (BAR, OFF) else place_for(viewer, position, position.turn, point)

    return [(place(source), place(target)) for source, target in moves]


def compose(
    position: Position,
    white: Mapping[int, int],
    black: Mapping[int, int],
    dice: tuple[int, ...],
    numbering: str,
    viewer: Side = Side.WHITE,
) -> Scene:
    """Lay out two boards, each in its own numbering, as they stand after `position` with `dice` left to play."""
    if not isinstance(numbering, str):
        raise TypeError(f"a numbering is named by a str, not by {type(numbering).__name__}")
    if numbering not in NUMBERINGS:
        raise NotationError(f"unknown numbering {excerpt(numbering)}: choose from {', '.join(NUMBERINGS)}")
    boards = {Side.WHITE: white, Side.BLACK: black}
    has_moved = boards[position.turn] != position.checkers(position.turn)
    dice = dice if has_moved else position.owed or dice
    return Scene(
        stacks={
            place_for(viewer, position, side, point): Stack(side, count)
            for side, board in boards.items()
            for point, count in board.items()
            if count and point != BAR
        },
        labels={place_of(position, viewer, place): label_of(position, place, numbering) for place in range(1, 25)},
        tallies={side: _tally(board, checkers_a_side(position)) for side, board in boards.items()},
        sides_meet=sides_meet(position),
        mover=None if position.outcome() else position.turn,
        dice=dice,
        title=position.rules if position.ending == Ending.NORMAL else f"{position.rules}, {position.ending} ending",
        status=status_of(position, dice, has_moved),
        viewer=viewer,
    )


def _tally(board: Mapping[int, int], full: int) -> Tally:
    pips = sum(point * count for point, count in board.items())
    return Tally(bar=board.get(BAR, 0), off=full - sum(board.values()), pips=pips)


def _result(outcome: Outcome) -> str:
    if outcome.winner is None:
        return "Draw" if outcome.kind == "draw" else f"Draw by {outcome.kind}"
    return f"{side_name(outcome.winner)} wins: {outcome.kind}, {outcome.points} point{'s' * (outcome.points > 1)}"


def status_of(position: Position, dice: tuple[int, ...] = (), has_moved: bool = False) -> str:
    """In a few words, the result or what is due."""
    if outcome := position.outcome():
        return _result(outcome)
    mover, faces = side_name(position.turn), "-".join(map(str, dice or position.owed))
    if has_moved and not dice:
        return f"{mover} has played"
    if position.owed:
        source = f", left over by {side_name(position.turn.opponent)}" if position.is_inherited else ""
        return f"{mover} owes {faces}{source}"
    occasion = " (re-roll)" if position.is_reroll else " (last roll)" if position.is_last_roll else ""
    return f"{mover} to play {faces}{occasion}" if dice else f"{mover} to roll{occasion}"
