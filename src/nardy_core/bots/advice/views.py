"""The Advisor's answers, as single functions."""

from typing import NamedTuple

from nardy_core import Play, Position, batch
from nardy_core._values import RollLike
from nardy_core.bots.advice.advisor import Advisor, rankings, stage_of
from nardy_core.bots.advice.decisions import CubeDecision
from nardy_core.bots.advice.wager import AtStake
from nardy_core.bots.evaluating.evaluators import Bot
from nardy_core.bots.evaluating.search import full_search


class NotSearched(NamedTuple):
    """A pair that says, when it is printed, that its value is an estimate."""

    play: Play
    value: float


def rank_plays(
    position: Position,
    roll: RollLike | None = None,
    evaluator: Bot = "network",
    *,
    depth: int = 0,
    prune: bool = False,
    state: AtStake | None = None,
) -> list[tuple[Play, float]]:
    """The legal plays, the mover's best first, each with White's value of it from a search `depth` stages further.

    With `prune`, these are the plays and values of `Advisor.plays`. Without it every play is searched, and without a
    `state` too, every reply.
    """
    stage, advisor = stage_of(position, roll, state), Advisor(evaluator, depth=depth)
    if not prune and state is None:
        advisor = Advisor(full_search(evaluator, batch.pack([position]), advisor.depth), depth=0)
    [ranking] = rankings(advisor, [stage], prunes=bool(prune))
    return [(one.play, one.value) if one.searched else NotSearched(one.play, one.value) for one in ranking[:]]


def cube_decision(
    position: Position, state: AtStake | None = None, *, depth: int = 2, bot: Bot = "network"
) -> CubeDecision:
    """`Advisor(bot, depth=depth).cube(position, state)`."""
    return Advisor(bot, depth=depth).cube(position, state)
