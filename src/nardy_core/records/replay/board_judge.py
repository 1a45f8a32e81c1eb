"""Follows the board through a game, and deals with each turn at which the compiled replay stops.

A record can be wrong in two ways: the player broke a rule, or the writer lost something. Only the first is called an
illegal play, and where the two cannot be told apart, the rest of the game is left unchecked.
"""

from collections import Counter
from typing import NamedTuple

from nardy_core import OFF, Draft, NardyError, Play, Position
from nardy_core._language import Phrase, phrase
from nardy_core._values import Roll
from nardy_core.position import PASS, ROLL_CHANCES, write_dice, write_point
from nardy_core.records._model import FindingKind
from nardy_core.records.replay.edits import board_after_play
from nardy_core.records.replay.leniency import Leniency
from nardy_core.records.replay.script import BLURRED, DECLARED, DOUBLE, NO_VALUE, PLAY, ROLL
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.replay.turns import advance, as_played, broken_rule
from nardy_core.table import Result
from nardy_core.table.internal import Stakes, WrittenResult, board_result

# Doubles last, since in some rule sets they hand dice to the opponent.
_ROLLS = sorted(((small, large) for large, small in ROLL_CHANCES), key=lambda roll: (roll[0] == roll[1], roll))
_MISSING_TURN = phrase("a turn is missing")


class _Doubt(NamedTuple):
    """A place from which the board is only a guess."""

    entry: int
    line: int
    message: Phrase
    if_proved: Phrase | None = None
    """The illegal play that it was, should the game play out to its end from the unchanged board."""


class BoardJudge:
    __slots__ = ("_doubt", "_game", "_is_shaken", "_last_turn", "position", "unplayed_roll", "white")

    def __init__(self, game: Transcript, position: Position | None, white: int) -> None:
        self._game = game
        self.position = position
        """None once the board is unknown."""
        self.white = white
        self.unplayed_roll: Roll | None = None
        self._doubt: _Doubt | None = None
        self._is_shaken = False  # After an illegal play, the players' board may not be the one that was written.
        self._last_turn: int | None = None  # One whose verdict depends on who won.

    def _allows(self, leniency: Leniency) -> bool:
        return leniency in self._game.heading.leniencies

    def suspect(self, index: int, line: int, message: Phrase, if_proved: Phrase | None = None) -> None:
        if self.position and self._doubt is None:
            self._doubt = _Doubt(index, line, message, if_proved)

    def give_up(self, index: int, line: int, message: Phrase | None) -> None:
        """Leaves the game unchecked from here, or from an earlier doubt. `message` is None if the cause is reported."""
        game = self._game
        if self._doubt:
            index, line, message, _ = self._doubt
        if message:
            game.report(line, FindingKind.INCOMPLETE, _with_rest_unchecked(message), index)
        game.script.uncheck(index, game.stop)
        game.checked, game.unchecked_from, self.position, self._doubt = False, index, None, None

    def finish(self, believed: Result | WrittenResult | None, stakes: Stakes) -> None:
        """`believed` is the result by the witnesses other than the board."""
        if self._last_turn is not None and self.position:
            self._settle_last_turn(self._last_turn, self.position, believed, stakes)
        doubt = self._doubt
        if doubt and doubt.if_proved and self.position:
            if self.position.outcome():
                self._game.report(doubt.line, FindingKind.ILLEGAL_PLAY, doubt.if_proved, doubt.entry)
            else:
                self.give_up(doubt.entry, doubt.line, doubt.message)

    def lose_turn(self, index: int, line: int) -> None:
        """Goes on past a turn that is not written, if it can have been a pass. Some exporters leave those out."""
        position = self.position
        assert position is not None
        rolls: list[Roll | None] = [None] if position.owed else list(_ROLLS)
        firsts = (position.plays(roll)[:1] for roll in rolls)
        passes = [plays[0].position for plays in firsts if plays and not plays[0].steps]
        if not passes or self.unplayed_roll or not self._allows(Leniency.UNWRITTEN_PLAYS):
            self.give_up(index, line, _MISSING_TURN)
            return
        if len(passes) < len(rolls):
            self.suspect(index, line, _MISSING_TURN)
        self.position = passes[0]

    def handle_turn(self, index: int) -> bool:
        """Takes a turn that is not plainly legal. Tells whether to go on to the next entry, or to try this again."""
        game, position = self._game, self.position
        assert position is not None
        script = game.script
        act, seat, line, value, roll = script.entry(index)
        if seat != self.white ^ position.turn or (roll and position.owed):
            self.lose_turn(index, line)
            return self.position is None
        if not (roll or position.owed):
            self.give_up(index, line, _MISSING_TURN)
            return True

        is_last = script.find(index + 1, game.stop, True) == game.stop
        dice = write_dice(roll or position.owed)
        if is_last and game.is_cut_off and index + 1 == game.stop:
            game.unreadable = index
            self.give_up(index, line, phrase("the file ends in the middle of a play"))
        elif act == DECLARED:
            note = script.notes[value]
            after = board_after_play(position, note) if isinstance(note, list) else note
            if after is None and note is not None:
                self.give_up(index, line, phrase("the board is set anew, in a way that one play cannot explain"))
            else:
                self._condemn(index, line, phrase("the record marks the play of {dice} as illegal", dice=dice), after)
        elif is_last and self._may_wait_for_result(index, position):
            self._last_turn, self.unplayed_roll = index, roll
        elif act == ROLL and self._allows(Leniency.UNWRITTEN_PLAYS) and (forced := _forced_play(position, roll)):
            self.suspect(index, line, _no_play(dice))
            script.supply_moves(index, forced)
            return False
        else:
            self._judge_play(index, position)
        return True

    def _may_wait_for_result(self, index: int, position: Position) -> bool:
        """Whether a last turn has no play, or one that the result may yet excuse."""
        game = self._game
        (act, _, _, _, roll), moves = game.script.entry(index), game.script.moves(index)
        if not self._allows(Leniency.ABANDONED_PLAY):
            return act == ROLL and not game.script.is_loose(index)
        if any(game.script.entry(later)[0] == DOUBLE for later in range(index + 1, game.stop)):
            return False
        # With no moves at all, he saw the roll and resigned.
        return not moves or act == BLURRED or _begins_a_play(position.begin(roll), _change(moves))

    def _settle_last_turn(
        self, index: int, position: Position, believed: Result | WrittenResult | None, stakes: Stakes
    ) -> None:
        script = self._game.script
        (act, seat, _, _, roll), moves = script.entry(index), script.moves(index)
        may_hide = act != PLAY and stakes.result is None and self._allows(Leniency.HIDDEN_BEAR_OFF)
        if may_hide and (play := self._hidden_bear_off(index, position.plays(roll), believed, stakes)):
            script.supply_moves(index, play)
            _, self.position = advance(script, index, index + 1, position, self.white, False)
            return
        if moves and (act == BLURRED or not believed or believed.winner == seat):
            self._judge_play(index, position)

    def _hidden_bear_off(
        self, index: int, plays: list[Play], believed: Result | WrittenResult | None, stakes: Stakes
    ) -> str | None:
        """A play that wins, if `???` can only stand for such a one, or if the result is written as that much."""
        script = self._game.script
        seat = script.entry(index)[1]
        results = ((play, board_result(stakes.settings, play.position, stakes.cube, self.white)) for play in plays)
        wins = [(str(play), result) for play, result in results if result and result.winner == seat]
        is_forced = len(wins) == len(plays)
        if is_forced and script.is_loose(index):
            return wins[0][0]
        if not believed or (believed.winner == 1 - seat and not is_forced):
            return None
        return next((play for play, result in wins if self._is_worth(result, believed.points)), None)

    def _is_worth(self, result: Result, points: int) -> bool:
        """A win that is written as less may have been a resignation, unless the points are enough for the match."""
        game = self._game
        needed = game.match_length - (game.score or (0, 0))[result.winner or 0]
        return points in (result.points, NO_VALUE) or 0 < needed <= min(points, result.points)

    def _judge_play(self, index: int, position: Position) -> None:
        script = self._game.script
        (act, _, line, _, roll), moves = script.entry(index), script.moves(index)
        dice = write_dice(roll or position.owed)
        rule = broken_rule(script, index, position, not self._allows(Leniency.LOOSE_NOTATION))
        if act == BLURRED or (act == PLAY and not rule):
            self.give_up(index, line, phrase("the play of {dice} cannot be read", dice=dice))
        elif _is_ambiguous(position, roll, moves):
            self.give_up(index, line, phrase("the play of {dice} does not say which blot it hits", dice=dice))
        else:
            written = " ".join(f"{write_point(source)}/{write_point(target)}" for source, target in moves) or PASS
            message = phrase("{play} with {dice}: {why}", play=written, dice=dice, why=rule or "")
            after = as_played(script, index, position)
            if act != ROLL:
                self._condemn(index, line, message, after)
            elif after and rule and not self._doubt:
                self.suspect(index, line, _no_play(dice), message)
                script.condemn(index, position, after)
                self.position = after
            else:
                self.give_up(index, line, _no_play(dice))

    def _condemn(self, index: int, line: int, message: Phrase, after: Position | None) -> None:
        game, before = self._game, self.position
        assert before is not None
        if self._doubt or (self._is_shaken and not after):
            self.give_up(index, line, phrase("the play does not fit the board that the illegal play left"))
        elif after:
            game.report(line, FindingKind.ILLEGAL_PLAY, message, index)
            game.script.condemn(index, before, after)
            self.position, self._is_shaken = after, True
        else:
            game.report(line, FindingKind.ILLEGAL_PLAY, _with_rest_unchecked(message), index)
            game.unplayable = index
            self.give_up(index, line, None)


def _with_rest_unchecked(message: Phrase) -> Phrase:
    return phrase("{why}; the rest of the game is unchecked", why=message)


def _no_play(dice: str) -> Phrase:
    return phrase("no play is written for {dice}", dice=dice)


def _forced_play(position: Position, roll: Roll | None) -> str | None:
    """The only play, which some exporters leave out. It cannot be one that ends a game which goes on."""
    plays = position.plays(roll)
    return str(plays[0]) if len(plays) == 1 and not plays[0].position.outcome() else None


def _is_ambiguous(position: Position, roll: Roll | None, moves: list[tuple[int, int]]) -> bool:
    """Whether a move by both dice, which was refused, is legal once the point between is named."""
    if len(moves) != 1 or roll is None:
        return False
    [(source, target)] = moves
    try:
        position.play(f"{source}/{source - roll[0]}/{target}", roll)
    except NardyError:
        return False
    return True


def _change(moves: list[tuple[int, int]]) -> dict[int, int]:
    """How many checkers the moves bring to each point of the board, or take from it."""
    change = Counter(target for _, target in moves)
    change.subtract(source for source, _ in moves)
    return {point: count for point, count in change.items() if count and point != OFF}


def _begins_a_play(draft: Draft, change: dict[int, int]) -> bool:
    """Whether some legal play, when it is only partly made, has brought about this change."""
    if not draft.next_steps:
        return False
    if draft.steps and _change([step[:2] for step in draft.steps]) == change:
        return True
    return len(draft.dice_left) > 1 and any(_begins_a_play(draft.step(step), change) for step in draft.next_steps)
