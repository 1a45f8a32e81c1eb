"""Goes through a game: what it was played for, which decisions it held, and what the dice brought."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from nardy_core import Ending, Position, Side
from nardy_core.bots import Advisor, Bot
from nardy_core.bots.internal import (
    Grader,
    MatchTerms,
    Played,
    RolloutKind,
    Wager,
    is_network,
    sign_of,
    state_by_seats,
    weights_digest,
    without_cube,
    without_side_bets,
)
from nardy_core.position import Variant
from nardy_core.records._errors import RecordError
from nardy_core.records.replay.moments import Moment, moments
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.decision import NO_DOUBLE, Decision
from nardy_core.records.reviewing.rating import chance_of, rated_answer, rated_doubling, rated_play, rounded
from nardy_core.table import Action, Cube, Settings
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

    def review(self, record: Transcript, aliases: Mapping[str, str]) -> ReviewedGame:
        course = moments(record)
        is_cube_used = any(moment.action is not Action.PLAY or moment.cube != CENTRED for moment in course)
        settings = record.settings
        if not (self.cube or is_cube_used):
            settings = without_cube(settings)
        # Other programs' records are read with beavers allowed, though few players could make one.
        if record.heading.leniencies and all(moment.action is not Action.BEAVER for moment in course):
            settings = replace(settings, beavers=False)
        walk = _Walk(self.advisor, record, course, _names(record, aliases), _wager(record, settings, is_cube_used))
        decisions = [decision for moment in course for decision in walk.decisions(moment)]
        wager = walk.wager
        has_cube = is_cube_used or (wager.settings.cube and not wager.state.crawford)
        return ReviewedGame(record, walk.players, decisions, has_cube, wager.is_for_match, *walk.results())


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


def _legal_play(moment: Moment) -> Played | None:
    if moment.action is Action.PLAY and moment.legal and moment.position and moment.after:
        return Played(moment.position, moment.roll, moment.after)
    return None


class _Walk:
    """What is carried from one moment of a game to the next."""

    def __init__(
        self, advisor: Advisor, record: Transcript, course: list[Moment], players: tuple[str, str], wager: Wager
    ) -> None:
        self.players, self.wager = players, wager
        self._advisor, self._record, self._course, self._white = advisor, record, course, record.white or 0
        self._graders: dict[Cube, Grader] = {}
        self._is_opening = record.has_opening_roll
        self._doubler: int | None = None  # Whose double has been rated, and waits for its answer.
        # White's, in the stakes' own scale.
        self._start: float | None = None
        self._luck = 0.0
        self._board: Position | None = None  # As the last play left it.

    def _grader(self, cube: Cube) -> Grader:
        if cube not in self._graders:
            owner = None if cube.owner is None else Side(cube.owner ^ self._white)
            wager = self.wager._replace(state=replace(self.wager.state, cube=cube.value, cube_owner=owner))
            played = [play for moment in self._course if moment.cube == cube and (play := _legal_play(moment))]
            self._graders[cube] = Grader(self._advisor, wager, played)
        return self._graders[cube]

    def decisions(self, moment: Moment) -> Iterator[Decision]:
        record, position, action = self._record, moment.position, moment.action
        doubler, self._doubler = self._doubler, None
        shown = Decision(
            file=record.file,
            game=record.number,
            line=moment.line,
            player=self.players[moment.seat],
            seat=moment.seat,
            kind="play" if action is Action.PLAY else "double" if action is Action.DOUBLE else "take",
            position=position,
            cube=moment.cube,
            made=moment.play if action is Action.PLAY else str(action),
            legal=moment.legal,
        )
        if position is None or position.outcome():
            yield replace(shown, roll=moment.roll)
            return
        grader = self._grader(moment.cube)
        if self._start is None and not self._is_opening:
            self._start = grader.worth(position)
        if self._board and self._board != position:  # It was set anew, or a pass is not written: that is no skill.
            self._luck -= grader.worth(self._board) - grader.worth(position)
        self._board = moment.after or position
        if action is Action.PLAY:
            unused = replace(shown, kind="double", made=NO_DOUBLE, legal=True)
            if not self._is_opening and (held := rated_doubling(unused, position, grader)):
                yield held
            yield self._play(replace(shown, roll=moment.roll, after=moment.after), moment, grader)
            self._is_opening = False
        elif action is Action.DOUBLE:
            rated = rated_doubling(shown, position, grader) if moment.legal else None
            self._doubler = moment.seat if rated else None
            yield rated or shown
        else:
            yield rated_answer(shown, position, grader) if moment.legal and doubler == 1 - moment.seat else shown

    def _play(self, shown: Decision, moment: Moment, grader: Grader) -> Decision:
        position, roll, after = shown.position, shown.roll, shown.after
        assert position is not None
        if roll:
            is_lot = self._is_opening and self.wager.settings.plays_lot and roll[0] != roll[1]
            value, mean = grader.roll(position, roll, is_lot=is_lot)
            expected = grader.wager.worth_of_value(mean)
            self._start = expected if self._start is None else self._start
            self._luck += grader.wager.worth_of_value(value) - expected
            shown = replace(shown, luck=rounded(sign_of(position) * (value - mean)))
        if played := _legal_play(moment):
            return rated_play(shown, played, grader)
        moves = tuple(self._record.script.moves(moment.entry))
        return replace(shown, written_moves=moves, chance=after and chance_of(position.turn, after, grader))

    def results(self) -> tuple[float | None, float | None]:
        """Seat 0's result, and that with luck taken off. The edge that a side has at the start counts as luck too."""
        record, sign = self._record, -1 if self._white else 1
        if record.points is None or (record.winner is None and record.points):
            return None, None
        points = record.points if record.winner == self._white else -record.points
        result = self.wager.gain(points)
        adjusted = result if self._start is None else self.wager.worth(points) - self._start - self._luck
        return sign * result, sign * adjusted
