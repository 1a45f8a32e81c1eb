"""One decision of a reviewed game, and the scales that it is measured on."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from nardy_core import Position, Step
from nardy_core._values import Roll
from nardy_core.table import Cube

Moves: TypeAlias = tuple[tuple[int, int], ...]

NO_DOUBLE = "no double"
GRADES = {"very bad": 0.12, "bad": 0.06, "doubtful": 0.03}
"""The least loss of each."""
NOTABLE_LUCK, GREAT_LUCK = 0.3, 0.6
_PLAIN = ("made", "legal", "best", "value", "loss", "error", "grade", "luck", "chance")
_PLAIN_OF_OPTION = ("choice", "value", "depth", "searched", "error")


class Option(NamedTuple):
    """Something that the player could do, and his value after it from a search of `depth` stages."""

    choice: str
    value: float
    depth: int
    steps: tuple[Step, ...] = ()
    error: float | None = None
    """The standard error of its distance from the best, if it was rolled out."""
    searched: bool = True
    """If false, its value is an estimate."""
    chances: tuple[float, ...] = ()
    """Of the seven results without a cube, White's first."""


class CubeValues(NamedTuple):
    """For the side that may double."""

    no_double: float
    take: float
    drop: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """A play, the choice whether to double, or the answer to a double. A plain win with the cube as it is counts 1."""

    file: str
    """It is "table", and `line` is 0, for a Game or a Match."""
    game: int
    line: int
    player: str
    seat: int
    kind: Literal["play", "double", "take"]
    """It is "double" whether or not the player doubled, and "take" for any answer."""
    position: Position | None
    """Before it, or None where the board is unknown."""
    roll: Roll | None = None
    """None for a cube decision, and for owed dice."""
    cube: Cube
    made: str
    """A play in notation, "double", "no double", "take", "drop" or "beaver"."""
    legal: bool | None
    """None if it could not be checked."""
    written_moves: Moves = ()
    """Of a play that is not rated: the source and the target of each, as they were written."""
    after: Position | None = None
    """The position that a play left."""
    options: tuple[Option, ...] = ()
    """The best four, the best first, and always the one that was made.

    Each has its `choice` and `value`, and the `depth`, `searched`, `error` and `chances` of an Advice.
    """
    cube_values: CubeValues | None = None
    """Of a cube decision that is rated: `no_double`, `take` and `drop`, for the side that may double."""
    value: float | None = None
    """The player's, after what he did."""
    loss: float | None = None
    """None if it is not rated."""
    error: float | None = None
    """The standard error of `loss`, if the decision was rolled out."""
    luck: float | None = None
    """What the roll brought the player, against the mean of all rolls."""
    chance: float | None = None
    """That the player wins the game, once he has decided. A draw counts half."""
    is_counted: bool = False
    """Whether the error rate counts it: a play that is not forced, or a cube decision that is close or acted on."""
    is_obvious: bool = True
    """Whether PR leaves it out."""

    @property
    def best(self) -> str | None:
        """The best choice, written as `made` is."""
        return self.options[0].choice if self.options else None

    @property
    def grade(self) -> str | None:
        """Doubtful, bad or very bad, by its loss. None if it lost less."""
        return next((grade for grade, least in GRADES.items() if (self.loss or 0) >= least), None)

    def to_dict(self) -> dict[str, Any]:
        """In JSON's types, as `nardy review --json` prints it.

        The keys are the attributes' names, less any `is_`. `after` and `written_moves` are left out.
        """
        return {
            **{name: getattr(self, name) for name in ("file", "game", "line", "player", "seat", "kind")},
            "position": self.position and str(self.position),
            "roll": self.roll and list(self.roll),
            "cube": self.cube._asdict(),
            **{name: getattr(self, name) for name in _PLAIN},
            "cube_values": self.cube_values and self.cube_values._asdict(),
            "counted": self.is_counted,
            "obvious": self.is_obvious,
            "options": [
                {name: getattr(one, name) for name in _PLAIN_OF_OPTION} | {"chances": [*one.chances]}
                for one in self.options
            ],
        }
