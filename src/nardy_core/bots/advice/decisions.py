"""What an Advisor answers: the plays of a roll in order, and whether to double and how to reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isnan, nan
from typing import overload

import numpy as np
from numpy.typing import NDArray

from nardy_core import Play, Position
from nardy_core._values import RollLike
from nardy_core.bots._inputs import sign_of
from nardy_core.bots.advice.wager import Wager, payoffs
from nardy_core.table import Action

DROP = 1.0
AT_RISK: dict[str, int] = {Action.DROP: 0, Action.TAKE: 1, Action.BEAVER: 2}  # In takes. A drop's cost is certain.
DIGITS = 6  # Values that are equal but for rounding errors should come out equal.


@dataclass(frozen=True, slots=True)
class Advice:
    """One play of a roll. Its value and chances are White's."""

    play: Play
    """The play itself, whose `position` is the one that it leaves."""
    value: float
    """White's value after the play."""
    loss: float
    """What the side on turn gives up by it, against the best play."""
    error: float | None
    """The standard error of `loss`, or None if the play was not rolled out."""
    chances: tuple[float, ...] | None
    """Of White's oin, mars and koks, of Black's, and of a draw, without a cube. Only a network has any."""
    depth: int
    """How far it was searched."""
    searched: bool
    """If false, it fell behind before the last depth or the rollout, and its value and loss are estimates."""


@dataclass(frozen=True, eq=False)
class Ranking(Sequence[Advice]):
    """The plays of a roll, the best first. Each is made into an object only when it is looked at."""

    position: Position
    roll: RollLike | None
    reports: NDArray[np.void]
    has_chances: bool
    errors: NDArray[np.float64] | None = None
    """After a rollout, with NaN for the plays that it left out."""

    @cached_property
    def _plays(self) -> list[Play]:
        return self.position.plays(self.roll)

    def __len__(self) -> int:
        return len(self.reports)

    @overload
    def __getitem__(self, index: int) -> Advice: ...
    @overload
    def __getitem__(self, index: slice) -> list[Advice]: ...
    def __getitem__(self, index: int | slice) -> Advice | list[Advice]:
        if not isinstance(index, slice):
            place = range(len(self))[index]
            return self[place : place + 1][0]
        chosen, full_depth = self.reports[index], self.reports["depth"][:1].tolist()
        columns = (chosen[name].tolist() for name in ("play", "value", "loss", "chances", "depth"))
        errors = [nan] * len(chosen) if self.errors is None else self.errors[index].tolist()
        return [
            Advice(
                self._plays[play],
                value,
                loss,
                None if isnan(error) else error,
                tuple(chances) if self.has_chances else None,
                depth,
                [depth] == full_depth if self.errors is None else not isnan(error),
            )
            for play, value, loss, chances, depth, error in zip(*columns, errors, strict=True)
        ]


@dataclass(frozen=True, slots=True)
class CubeDecision:
    """Three values for the side on turn, where a dropped double is worth 1, and what follows from them."""

    no_double: float
    """If it rolls without doubling. Above 1, the side is too good to double."""
    take: float
    """After a double that is taken, or beavered where that is allowed and better."""
    drop: float
    """After a double that is dropped, which is always 1."""
    doubles: bool
    """Whether it should double."""
    answer: Action
    """The opponent's best answer to a double, right or wrong: TAKE, BEAVER or DROP."""
    chances: tuple[float, ...]
    """Of the seven results without a cube."""
    error: float | None = None
    """The standard error of doubling against not doubling, or None if nothing was rolled out."""
    take_error: float | None = None
    """That of `take`, and so of taking against dropping."""


def decided(position: Position, wager: Wager, report: np.void, misjudgement: float = 0) -> CubeDecision:
    """`misjudgement` is added to the value of the game as it stands, and so twice to that of a taken double."""
    sign, chances = sign_of(position), report["chances"]
    no_double = round(sign * float(report["no_double"]) + misjudgement, DIGITS)
    is_beaver = sign * report["beaver"] < sign * report["take"]
    taken = float(report["beaver" if is_beaver else "take"])
    # No error makes a take cost more than can be lost, so nobody drops where that gives up the match.
    most = max(sign * paid for level in payoffs(wager) for paid in level)
    take = round(min(sign * taken + 2 * misjudgement, most), DIGITS)
    # Where waiting is just as good, a side that can win doubles now: a certain game ends, and a free double is used.
    can_win = chances[3 * position.turn : 3 * position.turn + 3].sum() > 10**-DIGITS
    doubles = bool(report["gains"] and can_win and min(take, DROP) >= no_double)
    answer = Action.DROP if take > DROP else Action.BEAVER if is_beaver else Action.TAKE
    return CubeDecision(no_double, take, DROP, doubles, answer, tuple(chances.tolist()))
