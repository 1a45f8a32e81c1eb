"""Which game is being played, and what follows from that alone."""

from functools import cache
from typing import NamedTuple

from nardy_core._values import Ending, RollLike
from nardy_core.errors import NardyError
from nardy_core.position._rule_sets import rule_set
from nardy_core.position.objects import Position, allows_koks
from nardy_core.position.stages import ROLL_CHANCES

LOT_ROLLS = tuple(roll for roll in ROLL_CHANCES if roll[0] != roll[1])
"""The dice of the lot are never a double."""
_start_of = cache(Position.start)


class Variant(NamedTuple):
    """A rule set with its house rules, by the name that `Position.rules` gives, and an ending."""

    rules: str
    ending: Ending

    @classmethod
    def of(cls, position: Position) -> "Variant":
        return cls(position.rules, position.ending)

    @property
    def start(self) -> Position:
        return _start_of(self.rules, self.ending)

    @property
    def most_points(self) -> int:
        """The most that a game can be worth without a cube."""
        if self.ending == Ending.GIVEAWAY:
            return 1
        return 3 if allows_koks(self.start) else 2


def opens_with_lot(position: Position) -> bool:
    """Whether a game from here begins with the dice of the lot."""
    return rule_set(position.rules).opens_with_lot and position == Variant.of(position).start


def due_roll(position: Position, dice: RollLike | None) -> RollLike | None:
    """A game's `to_play`, as `Position.plays` takes it: owed dice are no roll."""
    return None if position.owed and isinstance(dice, tuple | list) and tuple(dice) == position.owed else dice


def require_position(position: Position) -> None:
    if not isinstance(position, Position):
        raise TypeError(f"position must be a Position, not {type(position).__name__}")


def require_unfinished(position: Position) -> None:
    if position.outcome():
        raise NardyError(f"the game is over in {position}, so there is nothing to play")
