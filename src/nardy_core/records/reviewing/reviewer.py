"""Reviews games: works out what each was played for, and puts all their decisions to the engine together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from nardy_core import Ending
from nardy_core.bots import Advisor, Bot
from nardy_core.bots.internal import (
    Grader,
    MatchTerms,
    RolloutKind,
    Wager,
    is_network,
    luck_of,
    state_by_seats,
    weights_digest,
    without_cube,
    without_side_bets,
)
from nardy_core.position import Variant
from nardy_core.records._errors import RecordError
from nardy_core.records.replay.moments import moments
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.decision import Decision
from nardy_core.records.reviewing.walk import Answers, Questions, Walk
from nardy_core.table import Action, Settings
from nardy_core.table.internal import CENTRED, flag, is_crawford_game

USUAL_DEPTH = 2


class Method(NamedTuple):
    """What a review says of how it was made."""

    depth: int
    rollout: RolloutKind | None


class ReviewedGame(NamedTuple):
    record: Transcript
    players: tuple[str, str]
    decisions: list[Decision]
    has_cube: bool
    is_for_match: bool
    """Whether the next two are in chances of the match. If not, they are in points."""
    result: float | None
    """Seat 0's, or None if the game has none."""
    adjusted: float | None
    """The result with luck taken off."""


@dataclass(frozen=True, slots=True)
class Reviewer:
    """How games are to be judged. It is sent to other processes."""

    depth: int = USUAL_DEPTH
    bot: Bot = "network"
    cube: bool = True
    """If false, a game in which nobody doubled had no cube."""
    rollout: RolloutKind | None = None

    def __post_init__(self) -> None:
        flag("cube", self.cube)
        if not is_network(self.bot):
            raise RecordError(
                "only a network gives the chances that a review needs: give 'network' or your own weights, "
                "which in Python are bots.Network.load(path)"
            )
        object.__setattr__(self, "depth", self.advisor.depth)

    @property
    def advisor(self) -> Advisor:
        return Advisor(self.bot, depth=self.depth, rollout=self.rollout)

    @property
    def method(self) -> Method:
        return Method(self.depth, self.rollout)

    @property
    def identity(self) -> tuple[object, ...]:
        """Equal for reviewers that were asked for in the same way. The shipped weights of all releases count as one."""
        return self.depth, self.cube, weights_digest(self.bot), *filter(None, [self.rollout])

    def weights_for(self, record: Transcript) -> str | None:
        return weights_digest(self.bot, Variant(record.rules, Ending(record.settings.ending)))

    def review(
        self, records: Sequence[Transcript], aliases: Mapping[str, str], *, is_brief: bool = False
    ) -> list[ReviewedGame]:
        """If it `is_brief`, no notation is written that only a reader would want: see `rated_play`."""
        walks, questions, advisor = [self._walk(record, aliases) for record in records], Questions(), self.advisor
        for walk, _ in walks:
            walk.ask(questions)
        rolled, means = luck_of(advisor, questions.rolls, questions.are_lots)
        rolls = zip(rolled.tolist(), means.tolist(), strict=True)
        answers = Answers(Grader(advisor, questions.plays, questions.afters), count(), rolls, is_brief)
        return [
            ReviewedGame(
                walk.record, walk.players, walk.decisions(answers), has_cube, walk.wager.is_for_match, *walk.results()
            )
            for walk, has_cube in walks
        ]

    def _walk(self, record: Transcript, aliases: Mapping[str, str]) -> tuple[Walk, bool]:
        """With it comes whether the game had a cube."""
        course = moments(record)
        is_cube_used = any(moment.action is not Action.PLAY or moment.cube != CENTRED for moment in course)
        settings = record.settings
        if not (self.cube or is_cube_used):
            settings = without_cube(settings)
        # Other programs' records are read with beavers allowed, though few players could make one.
        if record.heading.leniencies and all(moment.action is not Action.BEAVER for moment in course):
            settings = replace(settings, beavers=False)
        wager = _wager(record, settings, is_cube_used)
        has_cube = is_cube_used or (wager.settings.cube and not wager.state.crawford)
        return Walk(record, course, _names(record, aliases), wager), has_cube


def _names(record: Transcript, aliases: Mapping[str, str]) -> tuple[str, str]:
    """Two players stay two, even if the record gives them one name or none."""
    first, second = (aliases.get(name, name) or f"Player {seat + 1}" for seat, name in enumerate(record.players))
    return (first, second) if first != second else (f"{first} (1)", f"{second} (2)")


def _wager(record: Transcript, settings: Settings, is_cube_used: bool) -> Wager:
    """With the cube centred. A score at which the match would be over is taken for money play."""
    length, score = record.match_length, record.score or (0, 0)
    if max(score) >= length:
        return Wager(settings)
    has_crawford, is_crawford = record.heading.crawford, record.crawford
    if is_crawford is None and record.follows != record.number - 1:
        # Without the game before, only its cube tells. After the Crawford game, the trailer doubles at once.
        is_crawford = has_crawford and is_crawford_game(length, score, post_crawford=is_cube_used)
    terms = MatchTerms.usual(without_side_bets(settings))._replace(has_crawford=has_crawford)
    return Wager(settings, state_by_seats(record.white, CENTRED, length, score, bool(is_crawford)), terms)
