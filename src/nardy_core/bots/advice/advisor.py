"""The one owner of the question of what to do in a position."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nardy_core import NardyError, Position, batch, parse_roll
from nardy_core._integers import checked_threads
from nardy_core._language import phrase
from nardy_core._values import Roll, RollLike
from nardy_core.bots._inputs import checked_depth
from nardy_core.bots.advice.decisions import Advice, CubeDecision, Ranking, decided
from nardy_core.bots.advice.wager import AtStake, Wager, roll_in, wager_of
from nardy_core.bots.evaluating.appraising import ranked_children, reports_on
from nardy_core.bots.evaluating.evaluators import Bot, Rows, judge_of, require_values
from nardy_core.bots.networks.network import is_network
from nardy_core.engine.appraiser import Appraiser
from nardy_core.position import due_roll, require_position, require_unfinished
from nardy_core.table import MatchState

_PlayQuestion: TypeAlias = tuple[Position, RollLike | None] | tuple[Position, RollLike | None, AtStake | None]
_CubeQuestion: TypeAlias = Position | tuple[Position, AtStake | None]


class Stage(NamedTuple):
    """A play to be found, checked. There is no roll where dice are owed, and no wager where points alone count."""

    position: Position
    roll: Roll | None
    wager: Wager | None


@dataclass(frozen=True, slots=True)
class Advisor:
    """Finds the best play and the right cube decision, by a search `depth` stages ahead. Threads may share one.

    A `state` is a MatchState, a Game or a Match. With one, a plain win with the cube as it stands is worth 1.
    """

    bot: Bot = "network"
    _: KW_ONLY
    depth: int = 2
    threads: int = 1

    def __post_init__(self) -> None:
        require_values(self.bot)
        object.__setattr__(self, "depth", checked_depth(self.depth))
        object.__setattr__(self, "threads", checked_threads(self.threads))

    def plays(self, position: Position, roll: RollLike | None = None, state: AtStake | None = None) -> list[Advice]:
        """Every legal play, the best first. The roll is by default the state's. Without a state there is no cube."""
        return rankings(self, [stage_of(position, roll, state)])[0][:]

    def cube(self, position: Position, state: AtStake | None = None) -> CubeDecision:
        """The cube decision of the side on turn, before its roll. The default state is money play, cube centred."""
        return self.cubes_of([(position, state)])[0]

    def plays_of(self, questions: Iterable[_PlayQuestion]) -> Sequence[Sequence[Advice]]:
        """`plays` for each (position, roll) or (position, roll, state), all in one call of the engine."""
        return rankings(self, [stage_of(*question) for question in questions])

    def cubes_of(self, questions: Iterable[_CubeQuestion]) -> list[CubeDecision]:
        """`cube` for each position or (position, state), all in one call of the engine."""
        asked = [_may_double(*each) if isinstance(each, tuple) else _may_double(each) for each in questions]
        return [decided(*each, report) for each, report in zip(asked, reports(self, asked), strict=True)]


def stage_of(position: Position, roll: RollLike | None = None, state: AtStake | None = None) -> Stage:
    require_position(position)
    wager = None if state is None else wager_of(position, state)
    due = due_roll(position, roll_in(position, state) if roll is None else roll)
    position.plays(due)  # It refuses dice that are not due, and the lack of those that are.
    return Stage(position, None if due is None else parse_roll(due), wager)


def _may_double(position: Position, state: AtStake | None = None) -> tuple[Position, Wager]:
    require_position(position)
    require_unfinished(position)
    wager = wager_of(position, MatchState() if state is None else state)
    if objection := wager.why_no_double(position):
        raise NardyError(phrase("{side} cannot double: {why}", side=position.turn, why=objection))
    return position, wager


def rankings(
    advisor: Advisor, stages: Sequence[Stage], *, prunes: bool = True, needs_values: bool = True
) -> list[Ranking]:
    """Without `needs_values`, a search ends as soon as one play is left."""
    rows = batch.pack(stage.position for stage in stages)
    rolls = np.array([stage.roll or (0, 0) for stage in stages], np.int8).reshape(-1, 2)
    appraisers = _appraisers(advisor.bot, rows, [stage.wager for stage in stages])
    found, offsets = ranked_children(rows, rolls, appraisers, advisor.depth, advisor.threads, prunes, needs_values)
    has_chances = is_network(advisor.bot)
    return [
        Ranking(stage.position, stage.roll, found[start:stop], has_chances)
        for stage, (start, stop) in zip(stages, pairwise(offsets.tolist()), strict=True)
    ]


def reports(advisor: Advisor, asked: Sequence[tuple[Position, Wager]]) -> NDArray[np.void]:
    """What the search finds in each position before its roll."""
    rows = batch.pack(position for position, _ in asked)
    appraisers = _appraisers(advisor.bot, rows, [wager for _, wager in asked])
    return reports_on(rows, appraisers, advisor.depth, advisor.threads)


def _appraisers(bot: Bot, rows: Rows, wagers: Sequence[Wager | None]) -> list[Appraiser]:
    leaves = judge_of(bot, rows)
    made = {wager: wager.appraiser(leaves) if wager else Appraiser(leaves) for wager in set(wagers)}
    return [made[wager] for wager in wagers]
