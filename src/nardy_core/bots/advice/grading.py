"""What each choice of a played game was worth, beside the others that the player had."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy_core import Position, batch
from nardy_core._values import Roll
from nardy_core.bots._inputs import sign_of
from nardy_core.bots.advice.advisor import (
    Advisor,
    Stage,
    candidate_lines,
    improving_cube,
    last,
    rankings,
    reports,
    rolling_for,
)
from nardy_core.bots.advice.decisions import DROP, Advice, CubeDecision, Ranking, decided
from nardy_core.bots.advice.rolled import is_close, is_close_cube, line_after, rolled_apart, rolled_plays
from nardy_core.bots.advice.wager import Wager
from nardy_core.bots.evaluating.appraising import reports_on
from nardy_core.bots.evaluating.choosing import children_of
from nardy_core.bots.evaluating.evaluators import Rows, judge_of
from nardy_core.bots.evaluating.luck import rolled_and_mean
from nardy_core.table import Action


class Played(NamedTuple):
    """A legal play, by the position that it left."""

    position: Position
    roll: Roll | None
    after: Position


class Grader:
    """Judges the positions of one game that share a cube. All of its plays are searched at once.

    If the Advisor rolls out, it is asked to only where its search calls a decision close or wrong.
    """

    def __init__(self, advisor: Advisor, wager: Wager, played: Sequence[Played]) -> None:
        self.advisor, self.wager = advisor, wager
        found = rankings(advisor, [Stage(position, roll, wager) for position, roll, _ in played])
        self._rankings: dict[Played, tuple[Ranking, int]] = {}
        # The search of a play is also that of the opponent's cube decision after it.
        self._reports: dict[Position, np.void] = {}
        self._rolled_cubes: dict[Position, tuple[CubeDecision, np.void]] = {}
        for play, after, ranking in zip(played, batch.pack(play.after for play in played), found, strict=True):
            place = int(np.argmax(ranking.reports["position"] == after))
            self._rankings[play] = ranking, place
            if ranking.reports[place]["depth"] == advisor.depth:
                self._reports[play.after] = ranking.reports[place]
        apart = [play.after for play in played if play.after not in self._reports]
        self._reports.update(zip(apart, reports(advisor, [(after, wager) for after in apart]), strict=True))

    def _report(self, position: Position) -> np.void:
        if position not in self._reports:
            [self._reports[position]] = reports(self.advisor, [(position, self.wager)])
        return self._reports[position]

    def worth(self, position: Position) -> float:
        """Where White stands before the roll, on the scale of `Wager.worth`."""
        return self.wager.worth_of_value(float(self._report(position)["value"]) / self.wager.point)

    def chance(self, position: Position) -> float:
        """The chance that White wins the game if it is played to its end. A draw counts half."""
        chances = self._report(position)["chances"]
        return min(float(chances[:3].sum() + chances[-1] / 2), 1)

    def plays(self, played: Played) -> tuple[Ranking, Advice]:
        """The Advisor's ranking, and the play that was made. That is searched in full, even if it had dropped out."""
        ranking, place = self._rankings[played]
        made = ranking[place]
        if self.advisor.rollout and is_close(ranking, self.wager.point, place):
            return self._rolled_plays(ranking, made, played.after)
        if not made.searched:
            best, sign = ranking[0], sign_of(played.position)
            loss = max(sign * (best.value - float(self._report(played.after)["value"])), 0)
            made = replace(made, value=best.value - sign * loss, loss=loss, depth=best.depth, searched=True)
        return ranking, made

    def _rolled_plays(self, searched: Ranking, made: Advice, after: Position) -> tuple[Ranking, Advice]:
        rolling, sign = rolling_for(self.advisor, searched.position, self.wager), sign_of(searched.position)
        lines = candidate_lines(self.advisor, rolling, searched, self.wager)
        ranking = last(rolled_plays(rolling, searched, lines))
        made, best = next(advice for advice in ranking[:] if advice.play == made.play), ranking[0]
        if made.searched:
            return ranking, made
        leader = lines[[advice.play for advice in searched[: len(lines)]].index(best.play)]
        loss, error = rolled_apart(rolling, line_after(rolling, self._report(after), self.wager), leader, sign)
        value = best.value - sign * loss
        return ranking, replace(made, value=value, loss=loss, error=error, depth=best.depth, searched=True)

    def cube(self, position: Position, made: Action) -> tuple[CubeDecision, dict[Action, float]]:
        """The Advisor's decision, and the mover's value after each answer to a double. ROLL is made for no double."""
        seen, sign = self._report(position), sign_of(position)
        decision = decided(position, self.wager, seen)
        if self.advisor.rollout and is_close_cube(decision, made):
            if position not in self._rolled_cubes:
                self._rolled_cubes[position] = last(improving_cube(self.advisor, position, self.wager, seen))
            decision, seen = self._rolled_cubes[position]
        answers = {Action.TAKE: sign * float(seen["take"]), Action.DROP: DROP}
        if not np.isnan(seen["beaver"]):
            answers[Action.BEAVER] = sign * float(seen["beaver"])
        return decision, answers

    def gains_by_doubling(self, position: Position) -> bool:
        """False where the side on turn wins the match with the cube as it is."""
        return bool(self._report(position)["gains"])

    def roll(self, position: Position, roll: Roll, *, is_lot: bool) -> tuple[float, float]:
        """White's value, without a search, after the roll's best play; and the mean of that over all rolls."""
        value, mean = rolled_and_mean(self._best_values, batch.pack([position]), np.array([roll]), is_lot=is_lot)
        return value.item(), mean.item()

    def _best_values(self, rows: Rows, rolls: NDArray[np.int8]) -> NDArray[np.float64]:
        appraiser = self.wager.appraiser(judge_of(self.advisor.bot, rows))
        values = reports_on(children_of(appraiser, rows, rolls, 1), [appraiser] * len(rows), 0, 1)["value"]
        return values[:, None].astype(np.float64) / self.wager.point
