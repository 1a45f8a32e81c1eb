"""What a picture shows, whatever it is drawn with.

A *place* is a point by the own number of the side that looks at the board, and a numbering changes only its label.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Unpack

from nardy_core._language import Phrase, phrase, say
from nardy_core._printable import IN_NAMES, printable
from nardy_core._values import BAR, Numbering, Side
from nardy_core.errors import NardyError
from nardy_core.position._draft import Draft
from nardy_core.position._numbering import POINTS
from nardy_core.position._variant import due_roll
from nardy_core.position.objects import (
    Play,
    Position,
    checkers_a_side,
    foreign_play_error,
    origin_of,
    renumbering_in,
    sides_meet,
)
from nardy_core.position.pictures.captions import status_of, title_of
from nardy_core.position.pictures.options import Options, PictureOptions, picture_options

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

    @property
    def caption(self) -> Phrase:
        return phrase("pips {pips}, off {off}", pips=self.pips, off=self.off)


class Arrows(NamedTuple):
    side: Side
    moves: list[tuple[int, int]]
    """Between places. The bar and off keep their numbers."""
    are_made: bool = False
    """Whether the board is that after the moves."""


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
    status: Phrase
    arrows: Arrows | None
    notation: str
    """The play that the arrows show, as players write it."""
    options: Options

    @property
    def viewer(self) -> Side:
        return self.options.viewer

    @property
    def match_caption(self) -> Phrase | None:
        length = self.options.match_length
        return phrase("match to {length}", length=length) if length else None

    def say(self, words: object) -> str:
        return printable(say(words, self.options.language), IN_NAMES)


def compose(
    position: Position, numbering: Numbering = "own", draft: Draft | None = None, /, **given: Unpack[PictureOptions]
) -> Scene:
    """The position, or a draft of it. A play half made need not be a valid position."""
    # A game's `to_play` is empty before the roll.
    roll = given.get("dice")
    given["dice"] = None if isinstance(roll, tuple) and not roll else due_roll(position, roll)
    options = picture_options(**given)
    viewer, play = options.viewer, options.play
    has_moved = bool(draft and draft.steps)
    arrows = None if play is None else _arrows_of_play(position, viewer, play, has_moved)
    dice = draft.dice_left if draft else position.owed or options.dice
    if play and arrows and not (dice or arrows.are_made):
        dice = origin_of(play)[1] or ()
    shown = position.turn if numbering == "own" else numbering
    label = renumbering_in(position, viewer, "own", shown).point
    return Scene(
        stacks={
            place: Stack(side, count)
            for side in Side
            for place, count in (draft or position).checkers(side, viewer).items()
            if place != BAR
        },
        labels={place: label(place) for place in POINTS},
        tallies={side: _tally((draft or position).checkers(side), checkers_a_side(position)) for side in Side},
        sides_meet=sides_meet(position),
        mover=None if position.outcome() else position.turn,
        dice=dice,
        title=say(title_of(position), options.language),
        status=status_of(position, dice, has_moved),
        arrows=arrows,
        notation=play.notation(shown) if play else "",
        options=options,
    )


def arrows_of(position: Position, viewer: Side, moves: Iterable[tuple[int, int]]) -> Arrows:
    """The arrows for moves of the side on turn, which are in its own numbering."""
    place = renumbering_in(position, position.turn, "own", viewer).point
    return Arrows(position.turn, [(place(source), place(target)) for source, target in moves])


def _arrows_of_play(position: Position, viewer: Side, play: Play, has_moved: bool) -> Arrows:
    before, _ = origin_of(play)
    if position not in (before, play.position):
        raise foreign_play_error(str(play))
    if has_moved:
        raise NardyError("a play cannot be drawn on a draft that has steps: draw it on the position")
    return arrows_of(before, viewer, (step[:2] for step in play.steps))._replace(are_made=position != before)


def _tally(board: Mapping[int, int], full: int) -> Tally:
    pips = sum(point * count for point, count in board.items())
    return Tally(bar=board.get(BAR, 0), off=full - sum(board.values()), pips=pips)
