"""What each choice of some played games was worth, beside the others that the player had."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy_core import Position, batch
from nardy_core.bots._inputs import sign_of
from nardy_core.bots.advice.advisor import (
    Advisor,
    Stage,
    appraisers_for,
    candidate_lines,
    improving_cube,
    last,
    ranked,
    reports,
    rolling_for,
)
from nardy_core.bots.advice.decisions import DROP, Advice, CubeDecision, Ranking, decided
from nardy_core.bots.advice.rolled import is_close, is_close_cube, line_after, rolled_apart, rolled_plays
from nardy_core.bots.advice.wager import Wager
from nardy_core.bots.evaluating.appraising import values_by_roll
from nardy_core.bots.evaluating.luck import rolled_and_mean
from nardy_core.table import Action


class Grade(NamedTuple):
    """A play that was made, against the best one. The value is White's."""

    best: bytes | None
    """The packed position that the best play leaves, unless it is the one that was made."""
    value: float
    loss: float
    error: float | None
    choices: int
    spread: float
    """From the best play to the worst."""


class Grader:
    """Judges plays, which are known by their places in `stages`. All are searched in one call of the engine.

    A play that was made is searched in full, even if it had dropped out. If the Advisor rolls out, it is asked to only
    where its search calls a decision close or wrong.
    """

    def __init__(self, advisor: Advisor, stages: Sequence[Stage], afters: Sequence[Position]) -> None:
        self.advisor, self._stages, self._afters = advisor, stages, afters
        self._found, self._offsets = found, offsets = ranked(advisor, stages)
        counts = np.diff(offsets)
        self._made = np.flatnonzero(found["position"] == np.repeat(batch.pack(afters), counts))
        made, best = found[self._made], found[offsets[:-1]]
        apart = np.flatnonzero(made["depth"] < advisor.depth)
        made[apart] = reports(advisor, [(afters[nth], stages[nth].wager) for nth in apart.tolist()])
        signs = np.array([sign_of(stage.position) for stage in stages], int)
        made["loss"][apart] = np.maximum(signs * (best["value"] - made["value"]), 0)[apart]
        values, spreads = best["value"] - signs * made["loss"], found["loss"][offsets[1:] - 1]
        is_best = (self._made == offsets[:-1]).tolist()
        bests = [None if same else packed for same, packed in zip(is_best, best["position"].tolist(), strict=True)]
        columns = values.tolist(), made["loss"].tolist(), [None] * len(stages), counts.tolist(), spreads.tolist()
        self._grades = list(map(Grade, bests, *columns))
        # The search of a play is also that of the opponent's cube decision after it.
        self._seen, self._chances = made, _whites_chances(made).tolist()
        self._places = {
            (after, id(stage.wager)): nth for nth, (stage, after) in enumerate(zip(stages, afters, strict=True))
        }
        self._others: dict[tuple[Position, Wager], np.void] = {}
        self._rolled_plays: dict[int, tuple[Ranking, Advice]] = {}
        self._rolled_cubes: dict[tuple[Position, Wager], tuple[CubeDecision, np.void]] = {}

    def _report(self, position: Position, wager: Wager) -> np.void:
        report: np.void
        if (place := self._places.get((position, id(wager)))) is not None:
            report = self._seen[place]
        elif (report := self._others.get((position, wager))) is None:  # type: ignore[assignment]
            report = self._others[position, wager] = reports(self.advisor, [(position, wager)])[0]
        return report

    def worth(self, position: Position, wager: Wager) -> float:
        """Where White stands before the roll, on the scale of `Wager.worth`."""
        return wager.worth_of_value(float(self._report(position, wager)["value"]) / wager.point)

    def chance(self, position: Position, wager: Wager) -> float:
        """The chance that White wins the game if it is played to its end. A draw counts half."""
        place = self._places.get((position, id(wager)))
        return float(_whites_chances(self._report(position, wager)) if place is None else self._chances[place])

    def grade(self, nth: int) -> Grade:
        if not self._is_rolled_out(nth):
            return self._grades[nth]
        ranking, made = self.plays(nth)
        best = None if made.play == ranking[0].play else ranking[0].play.position.to_bytes()
        return self._grades[nth]._replace(best=best, value=made.value, loss=made.loss, error=made.error)

    def plays(self, nth: int) -> tuple[Ranking, Advice]:
        """The Advisor's ranking, and the play that was made."""
        ranking, place = self._ranking(nth)
        made, (_, value, loss, *_) = ranking[place], self._grades[nth]
        if self._is_rolled_out(nth):
            if nth not in self._rolled_plays:
                self._rolled_plays[nth] = self._roll_out(nth, ranking, made)
            return self._rolled_plays[nth]
        if not made.searched:
            chances = tuple(self._seen["chances"][nth].tolist())
            made = replace(made, value=value, loss=loss, chances=chances, depth=self.advisor.depth, searched=True)
        return ranking, made

    def _ranking(self, nth: int) -> tuple[Ranking, int]:
        (position, roll, _), (start, stop) = self._stages[nth], self._offsets[nth : nth + 2]
        return Ranking(position, roll, self._found[start:stop], True), int(self._made[nth] - start)

    def _is_rolled_out(self, nth: int) -> bool:
        if not self.advisor.rollout:
            return False
        (ranking, place), wager = self._ranking(nth), self._stages[nth].wager
        return is_close(ranking, wager.point if wager else 1, place)

    def _roll_out(self, nth: int, searched: Ranking, made: Advice) -> tuple[Ranking, Advice]:
        position, _, wager = self._stages[nth]
        rolling, sign = rolling_for(self.advisor, position, wager), sign_of(position)
        lines = candidate_lines(self.advisor, rolling, searched, wager)
        ranking = last(rolled_plays(rolling, searched, lines))
        made, best = next(advice for advice in ranking[:] if advice.play == made.play), ranking[0]
        if made.searched:
            return ranking, made
        leader = lines[[advice.play for advice in searched[: len(lines)]].index(best.play)]
        line = line_after(rolling, self._seen[nth], wager)
        loss, error = rolled_apart(rolling, line, leader, sign)
        chances = tuple(line.chances.tolist())
        return ranking, Advice(made.play, best.value - sign * loss, loss, error, chances, best.depth, True)

    def cube(self, position: Position, wager: Wager, made: Action) -> tuple[CubeDecision, dict[Action, float]]:
        """The Advisor's decision, and the mover's value after each answer to a double. ROLL is made for no double."""
        seen, sign = self._report(position, wager), sign_of(position)
        decision = decided(position, wager, seen)
        if self.advisor.rollout and is_close_cube(decision, made):
            if (position, wager) not in self._rolled_cubes:
                self._rolled_cubes[position, wager] = last(improving_cube(self.advisor, position, wager, seen))
            decision, seen = self._rolled_cubes[position, wager]
        answers = {Action.TAKE: sign * float(seen["take"]), Action.DROP: DROP}
        if not np.isnan(seen["beaver"]):
            answers[Action.BEAVER] = sign * float(seen["beaver"])
        return decision, answers

    def gains_by_doubling(self, position: Position, wager: Wager) -> bool:
        """False where the side on turn wins the match with the cube as it is."""
        return bool(self._report(position, wager)["gains"])


def _whites_chances(found: NDArray[np.void] | np.void) -> NDArray[np.float64]:
    chances = found["chances"].astype(np.float64)
    whites: NDArray[np.float64] = np.minimum(chances[..., :3].sum(axis=-1) + chances[..., -1] / 2, 1)
    return whites


def luck_of(
    advisor: Advisor, stages: Sequence[Stage], are_lots: Sequence[bool]
) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
    """White's value, without a search, after the best play of each roll; and the mean of that over all rolls."""
    rows, rolls = batch.pack(stage.position for stage in stages), np.array([stage.roll for stage in stages], np.int8)
    values = values_by_roll(rows, appraisers_for(advisor.bot, rows, [stage.wager for stage in stages]))
    rolled, mean = rolled_and_mean(values[..., None], rolls.reshape(-1, 2), np.array(are_lots, bool))
    return rolled[:, 0], mean[:, 0]
