"""Rolls several choices of one decision out on the same dice, a set of games at a time."""

from collections.abc import Sequence
from math import inf, sqrt
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nardy_core import Position, Side, batch
from nardy_core.bots.advice.wager import Wager
from nardy_core.bots.advice.wager_map import WagerMap
from nardy_core.bots.evaluating.appraising import ranked_children
from nardy_core.bots.evaluating.estimates import Estimate
from nardy_core.bots.evaluating.evaluators import Bot, judge_of
from nardy_core.bots.evaluating.trying import TRIAL, played
from nardy_core.engine.appraiser import Appraiser
from nardy_core.engine.cube_map import INPUTS
from nardy_core.position import ROLL_CHANCES

RolloutKind: TypeAlias = Literal["truncated", "full"]
_Floats: TypeAlias = NDArray[np.float64]

SET = 36  # Games, one for each way for the first dice to fall.
_FIRST_ROLLS = np.array([*ROLL_CHANCES], np.int8)
_FIRST_ROLL_OF_GAME = np.repeat(np.arange(len(_FIRST_ROLLS)), [round(SET * share) for share in ROLL_CHANCES.values()])
_CLEAR_LEAD = 3  # In standard errors.
_PLAYS_IN_A_STAGE = 30  # A stage costs about as much as this many plays do, beside its own.


class Plan(NamedTuple):
    stages: int
    """After the first roll. Each one adds noise, and two plays differ ever less in what it corrects."""
    cube_stages: int
    """The same for a cube decision, where the judge's bias does not cancel."""
    table_checkers: int
    """A side, from which a bear-off ends at the two-sided table. Each one more makes that five times as large."""
    rounds: tuple[int, ...]
    """The sets that have been played after each."""
    least_sets: int
    resolution: float
    """An error so small that no more games are played."""
    most_work: float
    """In plays weighed at one stage of all games. It stands in for a clock, which would make results vary."""


_TO_THE_END = 2**30
PLANS: dict[RolloutKind, Plan] = {
    "truncated": Plan(5, 10, 4, (2, 3, 4, 6, 8, 11, 14, 18, 24), 2, 0.001, 25_000),
    "full": Plan(_TO_THE_END, _TO_THE_END, 6, (1, 2, *range(3, 73, 3)), 9, 0.0005, inf),
}


class Line:
    """The games from one position and cube. Values are White's, on the scale of the decision's own cube."""

    def __init__(self, firsts: NDArray[np.void], place: int) -> None:
        self.firsts, self.place = firsts, place
        self.trials = np.zeros(0, TRIAL)

    @property
    def sets(self) -> int:
        return len(self.trials) // SET

    @property
    def values(self) -> _Floats:
        return self.trials["value"]

    @property
    def chances(self) -> _Floats:
        """With the luck taken off, a rare result can come out below 0."""
        mean: _Floats = np.maximum(self.trials["chances"].mean(axis=0, dtype=np.float64), 0)
        return mean / float(mean.sum())


def mean_of(values: _Floats) -> Estimate:
    """Of whole sets. The first rolls are not left to chance, so only games that share one tell the error."""
    first_rolls = np.resize(_FIRST_ROLL_OF_GAME, len(values))
    means = np.bincount(first_rolls, values) / np.bincount(first_rolls)
    variance = np.square(values - means[first_rolls]).sum() / (len(values) - len(means))
    return Estimate(float(values.mean()), sqrt(variance / len(values)))


def difference(one: Line, other: Line) -> Estimate:
    """Over the games that both have played."""
    shared = min(len(one.values), len(other.values))
    return mean_of(one.values[:shared] - other.values[:shared])


class Rolling:
    """The rollouts of one decision."""

    def __init__(
        self, bot: Bot, kind: RolloutKind, seed: int, threads: int, position: Position, wager: Wager | None
    ) -> None:
        self.plan, self._seed, self._threads, self._work = PLANS[kind], seed, threads, 0.0
        self._leaves = judge_of(bot, batch.pack([position]))
        self._first, self._map = self._appraiser(wager), WagerMap((self._leaves, None))
        self.lines: list[Line] = []
        self._stage_work, self.stages = 0.0, self.plan.stages
        if wager:
            self._map.begin(wager)
        else:
            self._map.add((None, None), (None, None), (self._first, None), 0, 0, 1, [[0] * INPUTS] * 2)

    def _appraiser(self, wager: Wager | None) -> Appraiser:
        return wager.appraiser(self._leaves) if wager else Appraiser(self._leaves)

    def doubled(self, wager: Wager, doubler: Side, *, is_beavered: bool = False) -> Wager:
        place = self._map.places[self._map.numbers[wager]]
        later = (place.beavered if is_beavered else place.taken)[doubler]
        assert later
        return later

    def line(self, position: Position, wager: Wager | None) -> Line:
        """The side on turn rolls without doubling. Many games share each first play, so that is chosen at depth 1."""
        rolls = np.zeros((1, 2), np.int8) if position.owed else _FIRST_ROLLS
        rows, appraisers = batch.pack([position] * len(rolls)), [self._appraiser(wager)] * len(rolls)
        found, offsets = ranked_children(rows, rolls, appraisers, 1, self._threads, True, False)
        self._stage_work = max(self._stage_work, _PLAYS_IN_A_STAGE + len(found) / len(rolls))
        firsts, place = found[offsets[:-1]][_FIRST_ROLL_OF_GAME % len(rolls)], self._map.numbers[wager] if wager else 0
        if wager:
            firsts["value"] = self._map.places[place].offset + self._map.places[place].scale * firsts["value"]
        self.lines.append(Line(firsts, place))
        return self.lines[-1]

    @staticmethod
    def known_line(report: np.void, value: float) -> Line:
        """Of a position that needs no games."""
        firsts = np.full(SET, report)
        firsts["value"], firsts["is_settled"] = value, True
        return Line(firsts, 0)

    def can_afford(self, lines: Sequence[Line], sets: int) -> bool:
        return self._work + self._cost(lines, sets) <= self.plan.most_work or not self._work

    def _cost(self, lines: Sequence[Line], sets: int) -> float:
        games = sum(max(sets - line.sets, 0) * int((~line.firsts["is_settled"]).sum()) for line in lines)
        return games * self._stage_work

    def is_clear(self, gap: Estimate, sets: int) -> bool:
        """Whether more games would tell no more about a choice."""
        plan = self.plan
        return not gap.error or (
            sets >= plan.least_sets and gap.error < max(abs(gap.mean) / _CLEAR_LEAD, plan.resolution)
        )

    def play(self, lines: Sequence[Line], sets: int) -> None:
        """Brings each line up to so many sets. If it is interrupted, they all stay as they were."""
        self._work += self._cost(lines, sets)
        numbers = [np.arange(len(line.trials), sets * SET) for line in lines]
        firsts = np.concatenate([line.firsts[some % SET] for line, some in zip(lines, numbers, strict=True)])
        trials, is_open = np.zeros(len(firsts), TRIAL), ~firsts["is_settled"]
        for name in ("position", "value", "chances"):
            trials[name] = firsts[name]
        counts = [len(some) for some in numbers]
        trials["number"], trials["place"] = np.concatenate(numbers), np.repeat([line.place for line in lines], counts)
        terms = self._seed, self.stages, self.plan.table_checkers, self._threads
        trials[is_open] = played(trials[is_open], self._map, self._first, *terms)
        for line, more in zip(lines, np.split(trials, np.cumsum(counts)[:-1]), strict=True):
            line.trials = np.concatenate([line.trials, more])
