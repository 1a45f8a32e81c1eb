"""Follows the board through a game, and deals with each turn at which the compiled replay stops.

A record can be wrong in two ways: the player broke a rule, or the writer lost something. Only the first is called an
illegal play, and where the two cannot be told apart, the rest of the game is left unchecked.
"""

from typing import NamedTuple

from nardy_core import BAR, NardyError, Position
from nardy_core._values import Roll
from nardy_core.position import PASS, ROLL_CHANCES, sides_meet, write_dice, write_point
from nardy_core.records._model import FindingKind
from nardy_core.records._record import Record
from nardy_core.records._replay import as_played, broken_rule
from nardy_core.records._script import BLURRED, DECLARED, ROLL

# Doubles last, since in some rule sets they hand dice to the opponent.
_ROLLS = sorted(((small, large) for large, small in ROLL_CHANCES), key=lambda roll: (roll[0] == roll[1], roll))
_SNOWIE_BOARD = slice(-28, -2)  # The fields of the two bars and the points between. Two dice follow.


class _Doubt(NamedTuple):
    """A place from which the board is only a guess."""

    entry: int
    line: int
    message: str
    if_proved: str = ""
    """The illegal play that it was, should the game play out to its end from the unchanged board."""


class BoardJudge:
    __slots__ = ("_doubt", "_game", "_is_shaken", "position", "white")

    def __init__(self, game: Record, position: Position | None, white: int) -> None:
        self._game = game
        self.position = position
        """None once the board is unknown."""
        self.white = white
        self._doubt: _Doubt | None = None
        self._is_shaken = False  # After an illegal play, the players' board may not be the one that was written.

    def suspect(self, index: int, line: int, message: str, if_proved: str = "") -> None:
        if self.position and self._doubt is None:
            self._doubt = _Doubt(index, line, message, if_proved)

    def give_up(self, index: int, line: int, message: str | None) -> None:
        """Leaves the game unchecked from here, or from an earlier doubt. `message` is None if the cause is reported."""
        game = self._game
        if self._doubt:
            index, line, message, _ = self._doubt
        if message:
            game._report(line, FindingKind.INCOMPLETE, f"{message}; the rest of the game is unchecked")
        game._script.uncheck(index, game._stop)
        game.checked, self.position, self._doubt = False, None, None

    def finish(self) -> None:
        doubt = self._doubt
        if doubt and doubt.if_proved and self.position:
            if self.position.outcome():
                self._game._report(doubt.line, FindingKind.ILLEGAL_PLAY, doubt.if_proved)
            else:
                self.give_up(doubt.entry, doubt.line, doubt.message)

    def seat_on_turn(self, position: Position) -> int:
        return self.white ^ position.turn

    def skip_pass(self, index: int, line: int, *, only_if_sure: bool = False) -> bool:
        """Supplies a turn that is not written, if it can have been a pass. Some exporters leave those out."""
        position = self.position
        assert position is not None
        rolls: list[Roll | None] = [None] if position.owed else list(_ROLLS)
        firsts = (position.plays(roll)[:1] for roll in rolls)
        passes = [plays[0].position for plays in firsts if plays and not plays[0].steps]
        if not passes or (only_if_sure and len(passes) < len(rolls)):
            return False
        if len(passes) < len(rolls):
            self.suspect(index, line, "a turn is missing")
        self.position = passes[0]
        return True

    def handle_turn(self, index: int) -> bool:
        """Takes a turn that is not plainly legal. Tells whether to go on to the next entry, or to try this again."""
        game, position = self._game, self.position
        assert position is not None
        script = game._script
        act, seat, line, value, roll = script.entry(index)
        if seat != self.seat_on_turn(position) or (roll is None) != bool(position.owed):
            if (seat != self.seat_on_turn(position) or position.owed) and self.skip_pass(index, line):
                return False
            self.give_up(index, line, "a turn is missing")
            return True

        is_last = script.find(index + 1, game._stop, True) == game._stop
        moves, dice = script.moves(index), write_dice(roll or position.owed)
        if is_last and game._is_cut_off and index + 1 == game._stop:
            self.give_up(index, line, "the file ends in the middle of a play")
        elif act == DECLARED:
            note = script.notes[value]
            after = _stated_board(note, position) if isinstance(note, bytes) else note
            if after is None and note and note.count(b";") > BAR:
                self.give_up(index, line, "the board is set anew, in a way that one play cannot explain")
            else:
                self._condemn(index, line, f"the record marks the play of {dice} as illegal", after)
        elif is_last and not moves:
            pass  # He saw the roll and resigned.
        elif act == ROLL and (forced := _forced_play(position, roll)):
            self.suspect(index, line, f"no play is written for {dice}")
            script.set_moves(index, forced)
            return False
        elif act == BLURRED:
            self.give_up(index, line, f"the play of {dice} cannot be read")
        elif _is_ambiguous(position, roll, moves):
            self.give_up(index, line, f"the play of {dice} does not say which blot it hits")
        else:
            written = " ".join(f"{write_point(source)}/{write_point(target)}" for source, target in moves) or PASS
            message = f"{written} with {dice}: {broken_rule(script, index, position)}"
            after = as_played(script, index, position)
            if act != ROLL:
                self._condemn(index, line, message, after)
            elif after and not self._doubt:
                self.suspect(index, line, f"no play is written for {dice}", message)
                script.condemn(index, position, after)
                self.position = after
            else:
                self.give_up(index, line, f"no play is written for {dice}")
        return True

    def _condemn(self, index: int, line: int, message: str, after: Position | None) -> None:
        game, before = self._game, self.position
        assert before is not None
        if self._doubt or (self._is_shaken and not after):
            self.give_up(index, line, "the play does not fit the board that the illegal play left")
        elif after:
            game._report(line, FindingKind.ILLEGAL_PLAY, message)
            game._script.condemn(index, before, after)
            self.position, self._is_shaken = after, True
        else:
            game._report(line, FindingKind.ILLEGAL_PLAY, f"{message}; the rest of the game is unchecked")
            game._unplayable = index
            self.give_up(index, line, None)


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


def _stated_board(text: bytes, before: Position) -> Position | None:
    """The board of `Illegal play (...)`. Writers differ on whose view it is, so the waiting side's checkers decide."""
    try:
        counts = [int(field) for field in text.rstrip(b"; ").split(b";")[_SNOWIE_BOARD]]
    except ValueError:
        return None
    if len(counts) != BAR + 1 or not sides_meet(before):
        return None
    boards = [
        {
            point: abs(count)
            for point, count in enumerate(view)
            if point and (count * sign > 0 or (point == BAR and count))
        }
        for view, sign in ((counts, 1), (counts[::-1], -1))
    ]
    waiting = before.checkers(before.turn.opponent)
    for mine, theirs in (boards, boards[::-1]):
        kept = all(point == BAR or count <= waiting.get(point, 0) for point, count in theirs.items())
        if kept and sum(theirs.values()) == sum(waiting.values()):
            try:
                white, black = (theirs, mine) if before.turn else (mine, theirs)
                return Position(white, black, rules=before.rules, turn=before.turn.opponent, ending=before.ending)
            except NardyError:
                return None
    return None
