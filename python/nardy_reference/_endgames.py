"""Best play of the checkers and the cube, found by trying every roll and every play to the end of the game.

It suits only small races in which every roll makes progress. Where a position can recur, the recursion has no end.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import NamedTuple

from nardy_reference._game import ROLLS, Outcome, outcome
from nardy_reference._stage import Roll, Stage
from nardy_reference._state import WHITE, State
from nardy_reference._turn import results

_CHANCE_OF_ROLL: dict[Roll | None, float] = {roll: 1 / 36 if roll[0] == roll[1] else 2 / 36 for roll in ROLLS}


class Cube(NamedTuple):
    """The doubling cube. A centred one has no owner."""

    value: int = 1
    owner: int | None = None


class Stakes(NamedTuple):
    """What a game is played for. The default is money play without a cube."""

    payoff: Callable[[int], float] = float  # The worth to White of winning so many points, or of losing them.
    cube_limit: int = 1
    jacoby: bool = False
    beavers: bool = False


CENTRED, CUBELESS = Cube(), Stakes()


class Endgame:
    """A state, with all that can follow it. Every value is White's, in the units of the payoff."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.outcome = outcome(state)
        self._values: dict[tuple[Cube, Stakes], float] = {}

    @staticmethod
    @cache
    def of(state: State) -> "Endgame":
        """One object for each state, so that none is solved twice."""
        return Endgame(state)

    @cached_property
    def _branches(self) -> list[tuple[float, list["Endgame"]]]:
        """The chance of each roll, with what its plays lead to."""
        rolls: dict[Roll | None, float] = {None: 1.0} if self.state.owed else _CHANCE_OF_ROLL
        return [
            (chance, [Endgame.of(after) for after in results(Stage(self.state, roll))])
            for roll, chance in rolls.items()
        ]

    def value(self, cube: Cube = CENTRED, stakes: Stakes = CUBELESS) -> float:
        """The value before the side on turn has decided whether to double."""
        if self.outcome:
            points = min(self.outcome.points, 1) if stakes.jacoby and cube.owner is None else self.outcome.points
            return _paid(stakes, self.outcome.winner, points * cube.value)
        if (cube, stakes) not in self._values:
            choices = [self.no_double(cube, stakes)]
            if self.may_double(cube, stakes):
                choices.append(_best(1 - self.state.turn, self.answers(cube, stakes).values()))
            self._values[cube, stakes] = _best(self.state.turn, choices)
        return self._values[cube, stakes]

    def no_double(self, cube: Cube, stakes: Stakes) -> float:
        """The value if the side on turn plays on with the cube as it stands."""
        return sum(
            chance * _best(self.state.turn, [after.value(cube, stakes) for after in plays])
            for chance, plays in self._branches
        )

    def may_double(self, cube: Cube, stakes: Stakes) -> bool:
        """Whether the side on turn may double now."""
        state = self.state
        begins_a_turn = not (state.owed or state.reroll or state.is_last_roll)
        has_cube = state.ending != "giveaway" and cube.owner in (None, state.turn)
        return begins_a_turn and has_cube and 2 * cube.value <= stakes.cube_limit

    def answers(self, cube: Cube, stakes: Stakes) -> dict[str, float]:
        """The value of each answer that the opponent may give to a double."""
        doubler, taker = self.state.turn, 1 - self.state.turn
        values = {
            "take": self.no_double(Cube(2 * cube.value, taker), stakes),
            "drop": _paid(stakes, doubler, cube.value),
        }
        if stakes.beavers and 4 * cube.value <= stakes.cube_limit:
            values["beaver"] = self.no_double(Cube(4 * cube.value, taker), stakes)
        return values

    @cached_property
    def chances(self) -> dict[Outcome, float]:
        """The chance of each outcome that can come of best play for money without a cube."""
        if self.outcome:
            return {self.outcome: 1}
        total: dict[Outcome, float] = defaultdict(float)
        for chance, plays in self._branches:
            by_value = {after.value(): after for after in plays}
            for end, share in by_value[_best(self.state.turn, by_value)].chances.items():
                total[end] += chance * share
        return dict(total)


def _best(side: int, values: Iterable[float]) -> float:
    return max(values) if side == WHITE else min(values)


def _paid(stakes: Stakes, winner: int | None, points: int) -> float:
    return stakes.payoff(points if winner == WHITE else -points)
