"""What stands beside the checkers in a game of any rule set."""

from dataclasses import dataclass
from operator import index
from typing import Any, Literal, TypeAlias, get_args

from nardy_core._integers import checked_integer
from nardy_core._values import Roll, Side
from nardy_core.errors import NardyError, excerpt
from nardy_core.position import parse_roll

Offer: TypeAlias = Literal["double", "beaver", "raccoon"]
GameState: TypeAlias = Literal["unstarted", "playing", "over", "resigned", "dropped"]


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchState:
    """The dice, the cube and the score of any game. The default is a money game with White about to roll.

    It is immutable, and `dataclasses.replace` makes a changed copy.
    """

    turn: Side = Side.WHITE
    """Who is on roll. Where an ID is written from a position too, the position decides."""
    roll: Roll | None = None
    """The dice, once they are rolled."""
    cube: int = 1
    cube_owner: Side | None = None
    """None while the cube is centred."""
    cube_limit: int = 1024
    """The highest value of the cube. At 1 the game has no cube."""
    offer: Offer | None = None
    """A "double", "beaver" or "raccoon" that awaits its answer, in an exchange begun by the side on roll."""
    score: tuple[int, int] = (0, 0)
    """White's points, then Black's."""
    length: int = 0
    """The points that win the match, or 0 in money play."""
    crawford: bool = False
    """Whether this is the Crawford game. If not, and a side needs one point, that game is taken to be over."""
    jacoby: bool = False
    """Whether the Jacoby rule holds, in money play."""
    beavers: bool = False
    """Whether beavers are allowed, in money play."""
    resigner: Side | None = None
    """The side that offers to resign."""
    resignation: int = 0
    """What the resigner offers: 1 for an oin, 2 for a mars, 3 for a koks."""
    game: GameState = "playing"
    """It is "unstarted", "playing", "over", "resigned" or "dropped"."""

    def __post_init__(self) -> None:
        if len(self.score) != 2:
            raise NardyError(f"a score is White's points and Black's, not {excerpt(self.score)}")
        checked = {
            "turn": checked_side(self.turn, "the turn"),
            "roll": None if self.roll is None else parse_roll(self.roll),
            "cube": _cube(self.cube, "the cube"),
            "cube_owner": None if self.cube_owner is None else checked_side(self.cube_owner, "the cube's owner"),
            "cube_limit": _cube(self.cube_limit, "the cube's limit"),
            "score": tuple(checked_integer(points, "a score", 0) for points in self.score),
            "length": checked_integer(self.length, "the match length", 0),
            "resigner": None if self.resigner is None else checked_side(self.resigner, "the resigner"),
            "resignation": checked_integer(self.resignation, "a resignation", 0, 3),
            **{flag: bool(getattr(self, flag)) for flag in ("crawford", "jacoby", "beavers")},
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        _choice(self.offer, (None, *get_args(Offer)), "the offer")
        _choice(self.game, get_args(GameState), "the state of the game")
        if self.offer and self.roll:
            raise NardyError(f"a {self.offer} cannot be on offer once the dice are rolled")
        if (self.resigner is None) != (self.resignation == 0):
            raise NardyError("a resigner and a resignation go together")
        if self.crawford and not self.length:
            raise NardyError("money play has no Crawford game")
        if self.length and (self.jacoby or self.beavers):
            raise NardyError("the Jacoby rule and beavers are for money play, not for a match")


def checked_side(value: int, what: str) -> Side:
    return Side(checked_integer(value, what, 0, 1))


def _cube(value: int, what: str) -> int:
    if index(value) < 1 or index(value).bit_count() != 1:
        raise NardyError(f"{what} must be a power of two, not {excerpt(value)}")
    return index(value)


def _choice(value: Any, choices: tuple[Any, ...], what: str) -> None:
    if value not in choices:
        raise NardyError(f"{what} must be one of {', '.join(map(repr, choices))}, not {excerpt(value)}")
