"""What the stand-ins for other backgammon engines share. The side whose view a board takes is White."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NoReturn

import numpy as np

from nardy_core import NardyError, Position, Side
from nardy_core._integers import checked_integer
from nardy_core.bots.internal import Wager, wager_of
from nardy_core.table import MatchState

RULES = "short"
# From our seven chances to their five: a win, a gammon or more, and a backgammon; and those two for the opponent.
FIVE_OF_SEVEN = np.array(
    [[1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1, 0], [0, 0, 0, 0, 0, 1, 0]]
)
POINTS_OF_SEVEN = (1, 2, 3, -1, -2, -3, 0)
_START = Position.start(RULES)
_CUBE_LIMIT = 4096


class NotOfferedError(NardyError, NotImplementedError):
    """The original does this with something that only it has."""


class NotOffered:
    """Stands under a name that cannot be given. It can be imported, so that a client which never uses it still runs."""

    def __init__(self, name: str, why: str) -> None:
        self._why = f"nardy_core cannot stand in for {name}: {why}"
        self.__doc__ = f"Not offered, because {why}."

    def __call__(self, *args: object, **kwargs: object) -> NoReturn:
        raise NotOfferedError(self._why)

    __getitem__ = __iter__ = __call__


def five_chances(chances: Sequence[float]) -> list[float]:
    """White's."""
    oin, mars, koks, _, lost_mars, lost_koks, _ = chances
    return [min(oin + mars + koks, 1.0), mars + koks, koks, lost_mars + lost_koks, lost_koks]


def inverted(five: Sequence[float]) -> list[float]:
    win, gammon, backgammon, lost_gammon, lost_backgammon = five
    return [1.0 - win, lost_gammon, lost_backgammon, gammon, backgammon]


@lru_cache(1024)
def wager_at(
    away: int,
    other_away: int,
    cube: int,
    owner: Side | None,
    crawford: bool,
    jacoby: bool = False,
    beavers: bool = False,
) -> Wager:
    """Money play is 0 away on both sides. Clients pass rules that cannot apply, so those are dropped."""
    away, other_away = (
        checked_integer(away, "the points needed", 0),
        checked_integer(other_away, "the points needed", 0),
    )
    length = max(away, other_away)
    if length and not min(away, other_away):
        raise NardyError(f"both sides of a match need points, and here they need {away} and {other_away}")
    state = MatchState(
        cube_limit=max(_CUBE_LIMIT, MatchState(cube=cube).cube),
        length=length,
        score=(length - away, length - other_away),
        crawford=crawford and (away == 1) != (other_away == 1),
        jacoby=jacoby and not length,
        beavers=beavers and not length,
    )
    # Clients also call a dead cube centred, which no match could hold.
    wager = wager_of(_START, state)
    return wager._replace(state=replace(wager.state, cube=cube, cube_owner=owner))
