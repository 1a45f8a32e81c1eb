"""The score, the cube and the dice, which gnubg_nn keeps for the whole process."""

from dataclasses import dataclass, field
from random import Random

from nardy_core import NardyError, Side
from nardy_core._integers import checked_integer
from nardy_core.adapters._backgammon import NotOffered, wager_at
from nardy_core.adapters.gnubg_nn._boards import is_x
from nardy_core.bots import match_equity
from nardy_core.bots.internal import Wager


@dataclass
class _Match:
    o_away: int = 0
    x_away: int = 0
    crawford: bool = False
    cube: int = 1
    x_owns: bool = False
    dice: Random = field(default_factory=Random)

    def wager(self, x_is_on_roll: bool) -> Wager:
        away = (self.x_away, self.o_away) if x_is_on_roll else (self.o_away, self.x_away)
        return wager_at(*away, self.cube, None if self.cube == 1 else Side(self.x_owns != x_is_on_roll), self.crawford)


MATCH = _Match()


class Settings:
    """gnubg_nn's `set`."""

    equities = NotOffered("set.equities", "the match equities follow from our own network")

    @staticmethod
    def score(us_away: int, op_away: int, crawford: int = 0, /) -> None:
        """The points that O needs, and those that X does. Both are 0 in money play."""
        if bool(crawford) != wager_at(us_away, op_away, 1, None, bool(crawford)).state.crawford:
            raise NardyError(f"the Crawford game needs just one side 1 away, not {us_away} and {op_away}")
        MATCH.o_away, MATCH.x_away, MATCH.crawford = us_away, op_away, bool(crawford)

    @staticmethod
    def cube(value: int, owner: str | bytes = "", /) -> None:
        """Above 1 it needs its owner, 'X' or 'O'."""
        if wager_at(0, 0, value, None, False).cube.value > 1 and not owner:
            raise NardyError(f"a cube at {value} has an owner: give 'X' or 'O'")
        MATCH.cube, MATCH.x_owns = value, is_x(owner)

    @staticmethod
    def seed(seed: int, /) -> None:
        """For `roll` and the rollouts."""
        MATCH.dice.seed(seed)

    @staticmethod
    def ps(*tuning: float) -> None:
        """It tunes the original's search, and ours needs none. So do `shortcuts` and `osdb`."""

    shortcuts = osdb = ps


class Equities:
    """gnubg_nn's `equities`."""

    @staticmethod
    def value(x_away: int, o_away: int, /) -> float:
        """From -1 for a match that the first side has lost, to 1."""
        away, other_away = (checked_integer(points, "the points needed", 0) for points in (x_away, o_away))
        return 2 * match_equity(away, other_away) - 1 if away and other_away else float((not away) - (not other_away))


def roll() -> tuple[int, int]:
    """Two fair dice."""
    return MATCH.dice.randint(1, 6), MATCH.dice.randint(1, 6)
