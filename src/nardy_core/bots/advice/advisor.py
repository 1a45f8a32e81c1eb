"""The one owner of the question of what to do in a position."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import pairwise
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from nardy_core import NardyError, Position, batch, parse_roll
from nardy_core._integers import checked_seed, checked_threads
from nardy_core._language import phrase
from nardy_core._values import Roll, RollLike
from nardy_core.bots._inputs import checked_depth
from nardy_core.bots.advice.decisions import Advice, CubeDecision, Ranking, decided
from nardy_core.bots.advice.rolled import candidates_in, line_after, rolled_cube, rolled_plays
from nardy_core.bots.advice.rolling import PLANS, Line, Rolling, RolloutKind
from nardy_core.bots.advice.wager import AtStake, Wager, roll_in, wager_of
from nardy_core.bots.evaluating.appraising import ranked_children, reports_on
from nardy_core.bots.evaluating.evaluators import Bot, Rows, judge_of, require_values
from nardy_core.bots.networks.network import is_network
from nardy_core.engine.appraiser import Appraiser
from nardy_core.errors import excerpt
from nardy_core.position import due_roll, require_position, require_unfinished
from nardy_core.table import MatchState

_Answer = TypeVar("_Answer")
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

    With `rollout`, "truncated" or "full", the search only picks the candidates, which are then played out on the dice
    that `seed` gives.
    A `state` is a MatchState, a Game or a Match. With one, a plain win with the cube as it stands is worth 1.

    Only a network tells a mars from an oin, so the values of any other `bot` are read as chances of a plain win. With a
    stake per checker, a model of the race estimates the checkers that the loser has left.

    A rollout takes the search's best five plays within 0.05, and two at least. They get the same dice, with the 36
    first rolls spread evenly and the luck of later rolls taken off, and one that falls three errors behind stops. The
    first play is chosen at depth 1 and later ones at depth 0, and both sides handle the cube at depth 1. A truncated
    rollout plays 72 to 864 games of 6 stages, or 11 for the cube, and a full one 324 to 2,592 whole games.

    With a network, two kinds of endgame are exact, for the position asked about and for its plays:

    - A bear-off of at most six checkers a side, with the cube and the score; but not in `crazy`, `crazy-gulbar` or
      giveaway, with dice owed, or for a stake per checker. A new cube and score usually takes under 40 ms, and at most
      3 s and 110 MB. The last eight are kept.
    - A race to save a mars or a koks, where the trailer has at most nine checkers outside home, and the leader is at
      home and 99.9% sure to win within three turns. That limit is two turns where a double rolls again or the race is
      at its widest, and one where doubles run on.
    """

    bot: Bot = "network"
    _: KW_ONLY
    depth: int = 2
    rollout: RolloutKind | None = None
    seed: int = 0
    threads: int = 1

    def __post_init__(self) -> None:
        require_values(self.bot)
        object.__setattr__(self, "depth", checked_depth(self.depth))
        if self.rollout not in (None, *PLANS):
            raise NardyError(f"rollout must be 'truncated', 'full' or None, not {excerpt(self.rollout)}")
        object.__setattr__(self, "seed", checked_seed(self.seed))
        object.__setattr__(self, "threads", checked_threads(self.threads))

    def plays(self, position: Position, roll: RollLike | None = None, state: AtStake | None = None) -> list[Advice]:
        """Every legal play, the best first. The roll is by default the state's. Without a state there is no cube.

        Of plays that are equal within 0.0001, the first ends the game, or else takes the most checkers off, or else
        brings them home.
        """
        return list(self.plays_of([(position, roll, state)])[0][:])

    def cube(self, position: Position, state: AtStake | None = None) -> CubeDecision:
        """The cube decision of the side on turn, before its roll. The default state is money play, cube centred.

        It raises NardyError where that side may not double, except that an opening position is judged like any other.
        """
        return self.cubes_of([(position, state)])[0]

    def plays_of(self, questions: Iterable[_PlayQuestion]) -> Sequence[Sequence[Advice]]:
        """`plays` for each (position, roll) or (position, roll, state), searched in one call of the engine."""
        stages = [stage_of(*question) for question in questions]
        found = zip(stages, rankings(self, stages), strict=True)
        return [last(improving_plays(self, ranking, stage.wager)) for stage, ranking in found]

    def cubes_of(self, questions: Iterable[_CubeQuestion]) -> list[CubeDecision]:
        """`cube` for each position or (position, state), searched in one call of the engine."""
        asked = [_may_double(*each) if isinstance(each, tuple) else _may_double(each) for each in questions]
        found = zip(asked, reports(self, asked), strict=True)
        return [last(improving_cube(self, *each, report))[0] for each, report in found]


def plays_in_rounds(
    advisor: Advisor, position: Position, roll: RollLike | None, state: AtStake | None
) -> Iterator[Sequence[Advice]]:
    """Ever better answers. The first is the search's, and the last is that of `plays`."""
    stage = stage_of(position, roll, state)
    return improving_plays(advisor, rankings(advisor, [stage])[0], stage.wager)


def cube_in_rounds(advisor: Advisor, position: Position, state: AtStake | None) -> Iterator[CubeDecision]:
    """The same for `cube`."""
    asked = _may_double(position, state)
    return (decision for decision, _ in improving_cube(advisor, *asked, reports(advisor, [asked])[0]))


def last(answers: Iterable[_Answer]) -> _Answer:
    return deque(answers, 1)[0]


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


def ranked(
    advisor: Advisor, stages: Sequence[Stage], *, prunes: bool = True, needs_values: bool = True
) -> tuple[NDArray[np.void], NDArray[np.int64]]:
    """The reports on all the stages' plays, and their offsets. Without `needs_values`, a lone play is not searched."""
    rows = batch.pack(stage.position for stage in stages)
    rolls = np.array([stage.roll or (0, 0) for stage in stages], np.int8).reshape(-1, 2)
    appraisers = appraisers_for(advisor.bot, rows, [stage.wager for stage in stages])
    return ranked_children(rows, rolls, appraisers, advisor.depth, advisor.threads, prunes, needs_values)


def rankings(
    advisor: Advisor, stages: Sequence[Stage], *, prunes: bool = True, needs_values: bool = True
) -> list[Ranking]:
    found, offsets = ranked(advisor, stages, prunes=prunes, needs_values=needs_values)
    has_chances = is_network(advisor.bot)
    return [
        Ranking(stage.position, stage.roll, found[start:stop], has_chances)
        for stage, (start, stop) in zip(stages, pairwise(offsets.tolist()), strict=True)
    ]


def reports(advisor: Advisor, asked: Sequence[tuple[Position, Wager | None]]) -> NDArray[np.void]:
    """What the search finds in each position before its roll."""
    rows = batch.pack(position for position, _ in asked)
    appraisers = appraisers_for(advisor.bot, rows, [wager for _, wager in asked])
    return reports_on(rows, appraisers, advisor.depth, advisor.threads)


def rolling_for(advisor: Advisor, position: Position, wager: Wager | None) -> Rolling:
    assert advisor.rollout
    return Rolling(advisor.bot, advisor.rollout, advisor.seed, advisor.threads, position, wager)


def candidate_lines(advisor: Advisor, rolling: Rolling, ranking: Ranking, wager: Wager | None) -> list[Line]:
    """A runner-up is always among them, so that the best play's lead has an error."""
    count = candidates_in(ranking, wager.point if wager else 1)
    found = [*ranking.reports[:count]]
    if count == 1 < len(ranking):
        found.append(reports(advisor, [(ranking[1].play.position, wager)])[0])
    return [line_after(rolling, report, wager) for report in found]


def improving_plays(advisor: Advisor, searched: Ranking, wager: Wager | None) -> Iterator[Ranking]:
    """The search's answer, and then the Advisor's after each round of its rollout."""
    yield searched
    if advisor.rollout and searched:
        rolling = rolling_for(advisor, searched.position, wager)
        yield from rolled_plays(rolling, searched, candidate_lines(advisor, rolling, searched, wager))


def improving_cube(
    advisor: Advisor, position: Position, wager: Wager, searched: np.void
) -> Iterator[tuple[CubeDecision, np.void]]:
    """As `improving_plays`. Each decision comes with the report that it follows from."""
    yield decided(position, wager, searched), searched
    if advisor.rollout:
        yield from rolled_cube(rolling_for(advisor, position, wager), position, wager, searched)


def appraisers_for(bot: Bot, rows: Rows, wagers: Sequence[Wager | None]) -> list[Appraiser]:
    leaves = judge_of(bot, rows)
    # A game's decisions share their wager, whose hash costs more than a search at depth 0.
    distinct = {id(wager): wager for wager in wagers}
    made = {wager: wager.appraiser(leaves) if wager else Appraiser(leaves) for wager in set(distinct.values())}
    by_identity = {identity: made[wager] for identity, wager in distinct.items()}
    return [by_identity[id(wager)] for wager in wagers]
