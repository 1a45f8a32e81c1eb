"""Replays games: `advance` takes the legal turns, and this hands all else to the judges of the board and the stakes.

It is compiled because a real game is short, so that the work for each game weighs as much as that for its rolls.
"""

cimport cython

from nardy_core.position.objects cimport Position
from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport Scratch, borrow_scratch
from nardy_core.kernel.board cimport checkers
from nardy_core.kernel.outcome cimport UNFINISHED, outcome_t
from nardy_core.kernel.position cimport BLACK, WHITE, position_t, turn_of
from nardy_core.records.replay.transcript cimport Transcript
from nardy_core.records.replay.results cimport (
    believed_claim, check_score, gain_between, settle_result, written_result,
)
from nardy_core.records.replay.script cimport (
    DOUBLE, JUNK, LOSES, LOT, NO_VALUE, NOBODY, SETUP, WINS, Script, entry_t, is_turn,
)
from nardy_core.records.replay.stakes_judge cimport StakesJudge
from nardy_core.records.replay.turns cimport advance, tally
from nardy_core.table.stakes cimport Stakes, new_stakes

from functools import cache

from nardy_core._language import phrase
from nardy_core.position import GAME_OVER
from nardy_core.records._model import FindingKind
from nardy_core.records.replay.board_judge import BoardJudge
from nardy_core.records.replay.dice_check import check_dice
from nardy_core.records.replay.edits import edited_cube, edited_position
from nardy_core.records.replay.leniency import NO_LENIENCY, Leniency
from nardy_core.table.internal import CENTRED, Replayed, board_result, is_crawford_game


cdef enum:
    MEMO_SIZE = 4096

# Few values ever occur, and looking one up is quicker than making it.
cdef object start_of = cache(Position.start)
# Threads share this. Cython's `get` on a typed dict borrows the value, which another thread's `clear` may then free.
cdef object board_results = {}


def judge_in_order(list games not None):
    """Fills in the results and findings of games that share a heading, anew. Tells whether all are clean."""
    cdef Transcript game, previous = None
    cdef Py_ssize_t index
    gain_before = None
    heading = games[0].heading
    settings, length = heading.settings, heading.length
    opening = start_of(settings.rules, settings.ending)
    cdef bint is_clean = True, has_crawford = heading.crawford, is_strict = heading.leniencies is NO_LENIENCY
    for index, game in enumerate(games):
        if previous is not None and (length is None or game.number <= previous.number):
            previous = None
        game.follows = None if previous is None else previous.number
        if has_crawford and game.crawford is None and previous is not None and previous.number == game.number - 1:
            if game.score and previous.score and length - 1 in game.score:
                post_crawford = length - 1 in previous.score
                game.crawford = is_crawford_game(length, game.score, post_crawford=post_crawford) or None
        gain = gain_between(game, games[index + 1]) if length is not None and index + 1 < len(games) else None
        (<Judge>Judge.__new__(Judge, game, settings, opening, is_strict)).run(gain)
        if previous is not None:
            check_numbering(game, previous)
            check_score(game, previous, gain_before)
        if game.noted:
            add_noted_findings(game)
        if len(game.findings) > 1:
            game.findings.sort()
        previous, gain_before = game, gain
        is_clean &= not game.findings
    return is_clean


cdef int check_numbering(Transcript game, Transcript previous) except -1:
    cdef Py_ssize_t first = previous.number + 1, last = game.number - 1
    if first <= last:
        lost = phrase("games {first} to {last} are missing before this one", first=first, last=last)
        if first == last:
            lost = phrase("game {number} is missing before this one", number=first)
        game.report(game.line, FindingKind.INCOMPLETE, lost)
    return 0


cdef int add_noted_findings(Transcript game) except -1:
    found_again = {finding.kind for finding in game.findings}
    for kind, message in game.noted:
        if kind not in found_again:
            game.report(game.line, kind, message)
    return 0


@cython.final
@cython.internal
@cython.no_gc
@cython.freelist(2)
cdef class Judge:
    """Replays one game. Its readonly fields let it serve as the `moment` that the methods of Stakes take."""

    cdef readonly Position position  # None once the board is unknown.
    cdef readonly int white
    cdef readonly object roll
    cdef readonly bint is_opening

    cdef Transcript game
    cdef Script script
    cdef object settings
    cdef Position opening
    cdef Position unfinished  # The last position that was seen not to end the game.
    cdef StakesJudge cube
    cdef object board  # The BoardJudge, which a game without trouble never needs.
    cdef Py_ssize_t start, stop, first_turn, result_line
    cdef int ties
    cdef int winner, points  # As written.
    cdef bint is_strict
    cdef bint is_result_adrift  # It stands where a writer would put either player's.

    def __cinit__(self, Transcript game not None, settings, Position opening not None, bint is_strict):
        self.game, self.settings, self.is_strict = game, settings, is_strict
        self.script, self.start, self.stop = game.script, game.start, game.stop
        self.position = game.said_position or opening
        self.opening = self.position if game.is_opening else opening
        self.is_opening = game.said_position is None or self.position == self.opening
        stakes = new_stakes(settings, game.said_cube or CENTRED, game.crawford)
        self.cube = StakesJudge.__new__(StakesJudge, game, stakes)
        self.winner, self.points = NOBODY, NO_VALUE
        self.first_turn = self.script.find(self.start, self.stop, True)
        game.white = game.said_white
        if game.white is None and (first := self.first_mover()) != NOBODY:
            game.white = first ^ turn_of(&self.position.packed)
        self.white = game.white or 0

    cdef int first_mover(self) except -1:
        """In a position that is set up, the game may begin with a double, and end before any turn."""
        cdef Py_ssize_t index
        cdef bint is_set_up = not self.is_opening
        for index in range(self.start, self.first_turn):
            is_set_up |= self.script.entries[index].act == SETUP
            if is_set_up and self.script.entries[index].act == DOUBLE:
                return self.script.entries[index].seat
        return self.script.entries[self.first_turn].seat if self.first_turn < self.stop else NOBODY

    cdef object board_judge(self):
        if self.board is None:
            self.board = BoardJudge(self.game, self.position, self.white)
        self.board.position = self.position
        return self.board

    cdef bint is_over(self) except -1:
        return self.result_line != 0 or self.cube.stakes.result is not None

    cdef int run(self, gain) except -1:
        cdef Py_ssize_t index = self.start, reached
        cdef entry_t* entry
        game = self.game
        if game.findings or game.trail:
            game.findings, game.trail = [], []
        game.checked, game.wrong_values = True, ()
        game.unplayable = game.unreadable = game.entries_found_at = None
        game.first_position, game.first_cube, game.is_edited = game.said_position, game.said_cube, False
        game.has_opening_roll, game.unchecked_from = False, self.stop
        self.script.uncheck(index, self.stop)
        while index < self.stop:
            entry = self.script.at(index)
            if entry.act == SETUP:
                index = self.set_up(index, entry)
            elif not is_turn(entry):
                self.act(index, entry)
                index += 1
            elif self.is_over():
                index = self.skip_after_end(index, entry)
            else:
                self.cube.before_turn(index, entry, self)
                game.has_opening_roll |= self.is_opening
                self.is_opening, self.roll = False, None
                if self.position is None:
                    index = self.script.find(index, self.stop, False)
                    continue
                reached, self.position = advance(
                    self.script, index, self.stop, self.position, self.white, self.is_strict
                )
                index = reached if reached > index else self.handle_turn(index, entry)
        return self.finish(gain)

    cdef Py_ssize_t handle_turn(self, Py_ssize_t index, const entry_t* entry) except -1:
        if self.position.outcome():
            return self.skip_after_end(index, entry)
        index += self.board_judge().handle_turn(index)
        self.position, self.roll = self.board.position, self.board.unplayed_roll
        return index

    cdef Py_ssize_t skip_after_end(self, Py_ssize_t index, const entry_t* entry) except -1:
        if not entry.written.count and self.game.allows(Leniency.SPARE_ROLLS):
            return index + 1
        message = phrase("plays follow the end of the game, and are unchecked")
        self.game.report(entry.line, FindingKind.INCOMPLETE, message, index)
        self.game.checked = False
        # A result that has been read is this game's. Another would be that of a game whose title is lost.
        return self.stop if self.result_line else self.script.find(index, self.stop, False)

    cdef int finish(self, gain) except -1:
        game = self.game
        if self.board is not None:
            believed = self.cube.stakes.result or believed_claim(game, self.claim(gain), gain)
            self.board_judge().finish(believed, self.cube.stakes)
            self.position = self.board.position
        self.end_on_board()
        game.rolls, game.legal, game.forced, game.passes = tally(self.script, self.start, self.stop)
        settle_result(game, self.cube.stakes, self, self.claim(gain), gain, self.result_line or game.line)
        if game.dice_seed:
            check_dice(game, game.dice_seed)
        if self.is_strict:
            start = game.said_position or self.opening
            game.replayed = Replayed(start, start == self.opening, self.position, self.roll, self.cube.stakes)
        return 0

    cdef object claim(self, gain):
        """The written result. One that is adrift goes to whom a better witness names."""
        if not self.result_line:
            return self.game.claim
        winner, result = None if self.winner == NOBODY else self.winner, self.cube.stakes.result
        witness = result or (gain if gain is not None and gain[1] == self.points else None)
        if self.is_result_adrift and witness is not None:
            winner = witness[0]
        return written_result(winner, self.points)

    cdef int end_on_board(self) except -1:
        cdef Stakes stakes = self.cube.stakes
        if self.position is None or self.position is self.unfinished or stakes.result is not None:
            return 0
        cdef Scratch scratch = borrow_scratch()
        cdef const position_t* last = &self.position.packed
        cdef outcome_t outcome = generator.outcome_of(last, scratch.rows)
        if outcome.kind == UNFINISHED:
            self.unfinished = self.position
            return 0
        left = checkers(last.sides[WHITE]) + checkers(last.sides[BLACK])
        # Settings are slow to hash. Their id serves, because the memo keeps them alive.
        key = id(self.settings), outcome.kind, outcome.winner, left, stakes.cube, self.white
        known = board_results.get(key)
        if known is None:
            if len(board_results) >= MEMO_SIZE:
                board_results.clear()
            result = board_result(self.settings, self.position, stakes.cube, self.white)
            known = board_results[key] = result, self.settings
        self.cube.stakes = stakes.ended(known[0])
        return 0

    cdef int act(self, Py_ssize_t index, const entry_t* entry) except -1:
        if entry.act in (WINS, LOSES):
            self.note_result(entry)
        elif entry.act == JUNK:
            self.board_judge().suspect(index, entry.line, phrase("a row is missing, repeated or unreadable"))
        elif entry.act == LOT:
            if entry.first == entry.second and not self.is_over():
                self.ties += 1
                self.cube.stakes = self.cube.stakes.after_tied_lot(self.ties)
                self.note_first_cube()
        else:
            self.end_on_board()
            if self.is_over():
                return self.cube.object_to(entry, GAME_OVER)
            if self.cube.is_new_double(entry):
                self.supply_lost_turn(index, entry)
            self.cube.act(index, entry, self)
        return 0

    cdef int supply_lost_turn(self, Py_ssize_t index, const entry_t* offer) except -1:
        if self.position is None or self.is_opening or offer.seat == self.white ^ <int>turn_of(&self.position.packed):
            return 0
        if self.game.allows(Leniency.LOST_TURNS):
            self.board_judge().lose_turn(index, offer.line)
            self.position, self.roll = self.board.position, None
        return 0

    cdef void note_result(self, const entry_t* entry) noexcept:
        """`Wins 2 points` outweighs `Losses` and `Resigns`."""
        cdef bint is_clear = entry.act == WINS and entry.value != NO_VALUE
        if entry.seat != NOBODY and (is_clear or self.winner == NOBODY):
            self.winner, self.is_result_adrift = entry.seat ^ (entry.act == LOSES), entry.is_loose
        if is_clear or self.points == NO_VALUE:
            self.points = entry.value
        self.result_line = entry.line

    cdef int note_first_cube(self) except -1:
        cube = self.cube.stakes.cube
        self.game.first_cube = None if cube == CENTRED else cube
        return 0

    cdef Py_ssize_t set_up(self, Py_ssize_t first, const entry_t* entry) except -1:
        """Takes all the edits that stand together, and gives the index after them."""
        cdef Py_ssize_t index = first
        game, edits, position, cube = self.game, [], self.position, self.cube.stakes.cube
        while index < self.stop and self.script.entries[index].act == SETUP:
            edits.append(self.script.notes[self.script.entries[index].value])
            index += 1
        if self.is_over():
            return index
        is_readable = None not in edits
        if is_readable and (new_cube := edited_cube(cube, edits)) != cube:
            self.cube.stakes = self.cube.stakes.with_cube(new_cube)
        if position is not None:
            self.position = edited_position(position, self.white, edits) if is_readable else None
            if self.position is None:
                game.unreadable = self.script.find(index, self.stop, True)
                self.board_judge().give_up(first, entry.line, phrase("the board is set to one that cannot be"))
        if first < self.first_turn:
            self.is_opening = self.position == self.opening
            game.first_position = None if self.is_opening else self.position
            self.note_first_cube()
        elif (self.position, self.cube.stakes.cube) != (position, cube):
            game.is_edited, self.roll = True, None
        return index
