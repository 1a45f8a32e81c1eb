"""The Advisor's word on where White stands, with each figure's own error, as other engines' interfaces give it."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nardy_core import Play, Position
from nardy_core.bots._inputs import sign_of
from nardy_core.bots.advice.advisor import (
    Advisor,
    Stage,
    candidate_lines,
    rankings,
    reports,
    rolling_for,
)
from nardy_core.bots.advice.decisions import CubeDecision, decided
from nardy_core.bots.advice.rolled import line_after, rolled_cube, rolled_plays
from nardy_core.bots.advice.rolling import Line, Rolling, mean_of
from nardy_core.bots.advice.wager import Wager

OnRound = Callable[[int, int], object]
"""It is told the rounds that a rollout has played, and the most that it may."""


class Standing(NamedTuple):
    value: float
    chances: tuple[float, ...]
    depth: int
    line: Line | None = None
    """The games, if it was rolled out."""

    @property
    def error(self) -> float | None:
        return mean_of(self.line.values).error if self.line else None

    def error_of(self, weights: ArrayLike) -> float | None:
        """Of a weighted sum of the seven chances."""
        return mean_of(self.line.trials["chances"] @ np.asarray(weights, float)).error if self.line else None


def standing(advisor: Advisor, position: Position, wager: Wager | None, on_round: OnRound) -> Standing:
    """Before the roll and the cube decision of the side on turn."""
    [report] = reports(advisor, [(position, wager)])
    if not advisor.rollout:
        return Standing(float(report["value"]), tuple(report["chances"].tolist()), advisor.depth)
    rolling = rolling_for(advisor, position, wager)
    return _rolled_alone(rolling, line_after(rolling, report, wager), advisor.depth, on_round)


def _rolled_alone(rolling: Rolling, line: Line, depth: int, on_round: OnRound) -> Standing:
    rounds = rolling.plan.rounds
    for done, sets in enumerate(rounds, 1):
        if line.sets and not rolling.can_afford([line], sets):
            break
        rolling.play([line], sets)
        on_round(done, len(rounds))
        if rolling.is_clear(mean_of(line.values)._replace(mean=0), sets):
            break
    return Standing(float(line.values.mean()), tuple(line.chances.tolist()), depth, line)


def standings_after(
    advisor: Advisor, stage: Stage, wanted: Container[Position], on_round: OnRound
) -> list[tuple[Play, Standing]]:
    """Each play, the best first. Those that leave a `wanted` position are judged in full, even if they fall behind."""
    position, _, wager = stage
    [ranking], lines = rankings(advisor, [stage]), {}
    if advisor.rollout and ranking:
        rolling = rolling_for(advisor, position, wager)
        candidates = candidate_lines(advisor, rolling, ranking, wager)
        lines = {advice.play: line for advice, line in zip(ranking[: len(candidates)], candidates, strict=True)}
        for done, ranking in enumerate(rolled_plays(rolling, ranking, candidates), 1):  # noqa: B007, B020
            on_round(done, len(rolling.plan.rounds))
    found = [
        (advice.play, standing(advisor, advice.play.position, wager, on_round))
        if not advice.searched and advice.play.position in wanted
        else (advice.play, Standing(advice.value, advice.chances or (), advice.depth, lines.get(advice.play)))
        for advice in ranking[:]
    ]
    return sorted(found, key=lambda each: -sign_of(position) * each[1].value)


def cube_standing(
    advisor: Advisor, position: Position, wager: Wager, on_round: OnRound
) -> tuple[CubeDecision, Standing]:
    """`Advisor.cube`, and where White stands without a double.

    It also answers where the side on turn may not double. Nothing is then rolled out.
    """
    [report] = reports(advisor, [(position, wager)])
    decision, held = decided(position, wager, report), None
    if wager.why_no_double(position):
        decision = replace(decision, doubles=False)
    elif advisor.rollout:
        rolling = rolling_for(advisor, position, wager)
        for done, (decision, _) in enumerate(rolled_cube(rolling, position, wager, report), 1):  # noqa: B007
            on_round(done, len(rolling.plan.rounds))
        held = rolling.lines[0] if rolling.lines else rolling.known_line(report, float(report["no_double"]))
    return decision, Standing(sign_of(position) * decision.no_double, decision.chances, advisor.depth, held)
