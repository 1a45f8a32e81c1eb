"""What rollouts make of a search's answer. Each function gives a better answer after each round of games."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from nardy_core import Position, batch
from nardy_core.bots._inputs import sign_of
from nardy_core.bots.advice.decisions import AT_RISK, DROP, CubeDecision, Ranking, decided
from nardy_core.bots.advice.rolling import Line, Rolling, difference, mean_of
from nardy_core.bots.advice.wager import Wager
from nardy_core.bots.evaluating.estimates import Estimate
from nardy_core.engine.ranking import TIE
from nardy_core.table import Action

_MOST_CANDIDATES = 5
_CANDIDATES_MARGIN = 0.05
_CLOSE_PLAYS = 0.03
_CLOSE_CUBE = 0.06
_NO_DIFFERENCE = 0.001


def candidates_in(ranking: Ranking, point: float) -> int:
    """How many of the first plays a rollout might put first."""
    reports = ranking.reports[:_MOST_CANDIDATES]
    return int(((reports["loss"] <= _CANDIDATES_MARGIN * point) & (reports["depth"] == reports["depth"][:1])).sum())


def is_close(searched: Ranking, point: float, made: int = 0) -> bool:
    """Whether the plays differ, and the search leaves the best in doubt or finds fault with the one at `made`."""
    losses = searched.reports["loss"] / point
    return bool(losses[-1] > _NO_DIFFERENCE and (made or losses[1] < _CLOSE_PLAYS))


def is_close_cube(searched: CubeDecision, made: Action) -> bool:
    """The same, of the choice to which `made` belongs: ROLL or DOUBLE, or an answer."""
    if made in (Action.ROLL, Action.DOUBLE):
        gap = abs(min(searched.take, DROP) - searched.no_double)
        return gap < _CLOSE_CUBE or searched.doubles != (made == Action.DOUBLE)
    return abs(searched.take - DROP) < _CLOSE_CUBE or searched.answer != made


def line_after(rolling: Rolling, report: np.void, wager: Wager | None) -> Line:
    """From the position that a play leaves. Its search says whether the opponent doubles at once."""
    [position] = batch.unpack(np.array([report["position"]]))
    if report["is_settled"]:
        return rolling.known_line(report, float(report["value"]))
    if wager and not wager.why_no_double(position) and (decision := decided(position, wager, report)).doubles:
        if decision.answer == Action.DROP:
            return rolling.known_line(report, sign_of(position) * DROP)
        wager = rolling.doubled(wager, position.turn, is_beavered=decision.answer == Action.BEAVER)
    return rolling.line(position, wager)


def rolled_plays(rolling: Rolling, searched: Ranking, lines: Sequence[Line]) -> Iterator[Ranking]:
    """`lines` are those of the first plays. One that has stopped goes on again if the leader falls back."""
    sign, running = sign_of(searched.position), list(lines)
    for sets in rolling.plan.rounds:
        if not rolling.can_afford(running, sets):
            return
        rolling.play(running, sets)
        means = [sign * line.values.mean() for line in running]
        leader = next(line for line, mean in zip(running, means, strict=True) if mean >= max(means) - TIE)
        losses = [loss_of(line, leader, sign) for line in lines]
        yield _reranked(searched, lines, leader, losses)
        running = [
            line
            for line, loss in zip(lines, losses, strict=True)
            if line is leader or not rolling.is_clear(loss, line.sets)
        ]
        if len(running) == 1 and sets >= rolling.plan.least_sets:
            return


def loss_of(line: Line, leader: Line, sign: int) -> Estimate:
    gap = difference(leader, line)
    return Estimate(max(sign * gap.mean, 0.0), gap.error)


def _reranked(searched: Ranking, lines: Sequence[Line], leader: Line, losses: Sequence[Estimate]) -> Ranking:
    """A play that was not rolled out stays as far behind the search's best as it was."""
    reports, rolled = searched.reports.copy(), len(lines)
    errors = np.full(len(reports), np.nan)
    reports["loss"][rolled:] += losses[0].mean
    reports["loss"][:rolled], errors[:rolled] = zip(*losses, strict=True)
    reports["chances"][:rolled] = [line.chances for line in lines]
    reports["depth"][:rolled] = reports["depth"][0]
    order = sorted(range(rolled), key=lambda nth: (lines[nth] is not leader, losses[nth].mean))
    reports[:rolled], errors[:rolled] = reports[order], errors[order]
    reports["loss"] = np.maximum.accumulate(reports["loss"])
    reports["value"] = leader.values.mean() - sign_of(searched.position) * reports["loss"]
    return replace(searched, reports=reports, errors=errors)


def rolled_apart(rolling: Rolling, line: Line, leader: Line, sign: int) -> Estimate:
    """The loss of a play that was no candidate."""
    for sets in rolling.plan.rounds:
        rolling.play([line], sets)
        if rolling.is_clear(loss := loss_of(line, leader, sign), sets) or sets >= leader.sets:
            break
    return loss


def rolled_cube(
    rolling: Rolling, position: Position, wager: Wager, searched: np.void
) -> Iterator[tuple[CubeDecision, np.void]]:
    """Each decision comes with the report that it follows from."""
    if searched["is_settled"]:
        yield replace(decided(position, wager, searched), error=0.0, take_error=0.0), searched
        return
    report, rolling.stages = np.array([searched])[0], rolling.plan.cube_stages
    held, taken = lines = [rolling.line(position, cube) for cube in (wager, rolling.doubled(wager, position.turn))]
    for sets in rolling.plan.rounds:
        if not rolling.can_afford(lines, sets):
            return
        rolling.play(lines, sets)
        report["no_double"], report["take"], report["chances"] = held.values.mean(), taken.values.mean(), held.chances
        # Beavers are for money, where they double all that a take wins or loses.
        report["beaver"] = searched["beaver"] + 2 * (report["take"] - searched["take"])
        decision = decided(position, wager, report)
        stake = AT_RISK[decision.answer]
        doubling = Estimate(min(decision.take, DROP) - decision.no_double, _error(stake * taken.values - held.values))
        taking = Estimate(decision.take - DROP, max(stake, 1) * _error(taken.values))
        yield replace(decision, error=doubling.error, take_error=taking.error), report
        if rolling.is_clear(doubling, sets) and rolling.is_clear(taking, sets):
            return


def _error(values: NDArray[np.float64]) -> float:
    return mean_of(values).error
