"""Goes through a game: which decisions it held, and what the dice brought."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from nardy_core import Position, Side
from nardy_core.bots.internal import Grader, Stage, Wager, sign_of
from nardy_core.records.replay.moments import Moment
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.decision import NO_DOUBLE, Decision
from nardy_core.records.reviewing.rating import Fields, chance_of, rated_answer, rated_doubling, rated_play, rounded
from nardy_core.table import Action, Cube


class Questions:
    """What some games ask of the engine. The answers are taken in the same order."""

    def __init__(self) -> None:
        self.plays: list[Stage] = []
        self.afters: list[Position] = []
        self.rolls: list[Stage] = []
        self.are_lots: list[bool] = []


class Answers(NamedTuple):
    grader: Grader
    plays: Iterator[int]
    """Their places in the grader."""
    rolls: Iterator[tuple[float, float]]
    """White's value after each, and the mean over all rolls."""
    is_brief: bool


class _Stakes(NamedTuple):
    """A wager, with what is too slow to work out at each turn."""

    wager: Wager
    has_cube: bool
    level: float
    """The worth of a value of 0,"""
    slope: float
    """and what each 1 of value adds to it."""


class Walk:
    """What is carried from one moment of a game to the next. `wager` has the cube centred."""

    def __init__(self, record: Transcript, course: list[Moment], players: tuple[str, str], wager: Wager) -> None:
        self.record, self.players, self.wager = record, players, wager
        self._course, self._white, self._file = course, record.white or 0, record.file
        self._stakes = {cube: self._stakes_with(cube) for cube in {moment.cube for moment in course}}
        self._is_opening = record.has_opening_roll
        self._doubler: int | None = None  # Whose double has been rated, and waits for its answer.
        # White's, in the stakes' own scale.
        self._start: float | None = None
        self._luck = 0.0
        self._board: Position | None = None  # As the last play left it.

    def _stakes_with(self, cube: Cube) -> _Stakes:
        owner = None if cube.owner is None else Side(cube.owner ^ self._white)
        wager = self.wager._replace(state=replace(self.wager.state, cube=cube.value, cube_owner=owner))
        level = wager.worth_of_value(0)
        return _Stakes(wager, wager.settings.cube, level, wager.worth_of_value(1) - level)

    def ask(self, questions: Questions) -> None:
        may_be_lot = self._is_opening and self.wager.settings.plays_lot
        for _, _, _, action, cube, position, legal, roll, _, after in self._course:
            if action is not Action.PLAY or position is None or position.outcome():
                continue
            stage = Stage(position, roll, self._stakes[cube].wager)
            if roll:
                questions.rolls.append(stage)
                questions.are_lots.append(may_be_lot and roll[0] != roll[1])
            if legal and after:
                questions.plays.append(stage)
                questions.afters.append(after)
            may_be_lot = False

    def decisions(self, answers: Answers) -> list[Decision]:
        return [decision for moment in self._course for decision in self._decisions_at(moment, answers)]

    def _decisions_at(self, moment: Moment, answers: Answers) -> Iterator[Decision]:
        position, action, grader, stakes = moment.position, moment.action, answers.grader, self._stakes[moment.cube]
        doubler, self._doubler, wager = self._doubler, None, stakes.wager
        if position is None or position.outcome():
            yield self._decision(moment, {"roll": moment.roll})
            return
        if self._start is None and not self._is_opening:
            self._start = grader.worth(position, wager)
        if self._board and self._board != position:  # It was set anew, or a pass is not written: that is no skill.
            self._luck -= grader.worth(self._board, wager) - grader.worth(position, wager)
        self._board = moment.after or position
        if action is Action.PLAY:
            may_double = stakes.has_cube and not self._is_opening
            if may_double and (held := rated_doubling(grader, position, wager, NO_DOUBLE)):
                yield self._decision(moment, held | {"kind": "double", "legal": True})
            yield self._decision(moment, self._play(moment, position, stakes, answers))
            self._is_opening = False
        elif action is Action.DOUBLE:
            rated = rated_doubling(grader, position, wager, str(action)) if moment.legal else None
            self._doubler = moment.seat if rated else None
            yield self._decision(moment, rated or {})
        else:
            is_rated = moment.legal and doubler == 1 - moment.seat
            yield self._decision(moment, rated_answer(grader, position, wager, action) if is_rated else {})

    def _decision(self, moment: Moment, fields: Fields) -> Decision:
        action = moment.action
        usual: Fields = {
            "file": self._file,
            "game": self.record.number,
            "line": moment.line,
            "player": self.players[moment.seat],
            "seat": moment.seat,
            "kind": "play" if action is Action.PLAY else "double" if action is Action.DOUBLE else "take",
            "position": moment.position,
            "cube": moment.cube,
            "made": moment.play if action is Action.PLAY else str(action),
            "legal": moment.legal,
        }
        return Decision(**usual | fields)

    def _play(self, moment: Moment, position: Position, stakes: _Stakes, answers: Answers) -> Fields:
        (wager, _, level, slope), after = stakes, moment.after
        fields: Fields = {"roll": moment.roll, "after": after}
        if moment.roll:
            value, mean = next(answers.rolls)
            self._start = level + slope * mean / wager.point if self._start is None else self._start
            luck = (value - mean) / wager.point
            self._luck += slope * luck
            fields["luck"] = rounded(sign_of(position) * luck)
        if moment.legal and after:
            return fields | rated_play(answers.grader, next(answers.plays), moment, wager, is_brief=answers.is_brief)
        chance = after and chance_of(position.turn, after, wager, answers.grader)
        return fields | {"written_moves": tuple(self.record.script.moves(moment.entry)), "chance": chance}

    def results(self) -> tuple[float | None, float | None]:
        """Seat 0's result, and that with luck taken off. The edge that a side has at the start counts as luck too."""
        record, sign = self.record, -1 if self._white else 1
        if record.points is None or (record.winner is None and record.points):
            return None, None
        points = record.points if record.winner == self._white else -record.points
        result = self.wager.gain(points)
        adjusted = result if self._start is None else self.wager.worth(points) - self._start - self._luck
        return sign * result, sign * adjusted
