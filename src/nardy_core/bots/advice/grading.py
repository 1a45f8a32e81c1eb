"""What each choice of a played game was worth, beside the others that the player had."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy_core import Play, Position, batch
from nardy_core._values import Roll
from nardy_core.bots.advice.appraising import appraise
from nardy_core.bots.advice.cube_decision import DROP
from nardy_core.bots.advice.ranking import in_order, sign_of
from nardy_core.bots.advice.wager import Stakes
from nardy_core.bots.evaluating.evaluators import Bot, Rows
from nardy_core.bots.evaluating.luck import rolled_and_mean
from nardy_core.engine.search import MOST_SEARCHED, SEARCH_MARGIN
from nardy_core.table import Action

# The first stage of a search settles most of the order, so the dearer ones after it get fewer plays.
_MOST_DEEPENED = 4
_DEEPER_MARGIN = 0.04


class GradedPlay(NamedTuple):
    play: Play
    value: float
    """The mover's."""
    depth: int


class Grader:
    """Judges the positions of one game, for as long as its cube stays as it is. Values count a usual win as 1."""

    def __init__(self, stakes: Stakes, bot: Bot, depth: int) -> None:
        self.stakes, self._evaluator, self.depth = stakes, stakes.evaluator(bot), depth
        # The search of a play is also that of the opponent's cube decision after it.
        self._latest: tuple[Position, np.void] | None = None

    def _appraisal(self, position: Position) -> np.void:
        if self._latest is None or self._latest[0] != position:
            self._latest = position, appraise(self._evaluator, batch.pack([position]), self.depth)[0]
        return self._latest[1]

    def worth(self, position: Position) -> float:
        """Where White stands before the roll, on the scale of `Stakes.worth`."""
        return self.stakes.worth_of_value(float(self._appraisal(position)["value"]) / self.stakes.point)

    def chance(self, position: Position) -> float:
        """The chance that White wins the game if it is played to its end. A draw counts half."""
        chances = self._appraisal(position)["chances"]
        return min(float(chances[:3].sum() + chances[-1] / 2), 1)

    def plays(self, position: Position, roll: Roll | None, after: Position) -> list[GradedPlay]:
        """Every legal play, the best first. The best, and the one that leads to `after`, are searched in full.

        A play that drops out of the search keeps the distance from the best that it had then.
        """
        plays, sign, point = position.plays(roll), sign_of(position), self.stakes.point
        made = [play.position for play in plays].index(after)
        children = batch.pack(play.position for play in plays)
        appraisals = appraise(self._evaluator, children, 0)
        running, gaps, depths = np.arange(len(plays)), np.zeros(len(plays)), np.zeros(len(plays), int)
        for depth in range(self.depth + 1):
            if depth:
                most, margin = (MOST_SEARCHED, SEARCH_MARGIN) if depth == 1 else (_MOST_DEEPENED, _DEEPER_MARGIN)
                running = np.array(sorted({*running[gaps[running] <= margin][:most], made}))
                appraisals[running] = appraise(self._evaluator, children[running], depth)
            running = in_order(running, appraisals, sign)
            values = sign * appraisals["value"][running] / point
            gaps[running], depths[running] = values[0] - values, depth
        self._latest = after, appraisals[made]
        order = sorted(dict.fromkeys([*running, *range(len(plays))]), key=gaps.__getitem__)
        return [GradedPlay(plays[at], float(values[0] - gaps[at]), int(depths[at])) for at in order]

    def cube(self, position: Position) -> tuple[float, dict[Action, float]]:
        """The mover's value with no double, and after each answer to one."""
        seen, sign = self._appraisal(position), sign_of(position)
        answers = {Action.TAKE: sign * float(seen["take"]), Action.DROP: DROP}
        if not np.isnan(seen["beaver"]):
            answers[Action.BEAVER] = sign * float(seen["beaver"])
        return sign * float(seen["no_double"]), answers

    def gains_by_doubling(self, position: Position) -> bool:
        """False where the side on turn wins the match with the cube as it is."""
        return bool(self._appraisal(position)["gains"])

    def roll(self, position: Position, roll: Roll, *, is_lot: bool) -> tuple[float, float]:
        """White's value, without a search, after the roll's best play; and the mean of that over all rolls."""
        value, mean = rolled_and_mean(self._best_values, batch.pack([position]), np.array([roll]), is_lot=is_lot)
        return value.item(), mean.item()

    def _best_values(self, rows: Rows, rolls: NDArray[np.int8]) -> NDArray[np.float64]:
        children, offsets = batch.successors(rows, rolls)
        values: NDArray[np.float64] = appraise(self._evaluator, children, 0)["value"] / self.stakes.point
        return values[batch.best(rows, values, offsets), None]
