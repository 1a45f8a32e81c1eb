"""Replays games: `advance` takes the legal turns, and this takes the cube and the ending between them.

It is compiled because a real game is short, so that the work for each game weighs as much as that for its rolls.
"""

cimport cython

from nardy_core.position.objects cimport Position
from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport Scratch, borrow_scratch
from nardy_core.kernel.board cimport checkers
from nardy_core.kernel.outcome cimport UNFINISHED, outcome_t
from nardy_core.kernel.position cimport BLACK, WHITE, position_t, turn_of
from nardy_core.records._record cimport Record
from nardy_core.records._results cimport check_score, settle_result
from nardy_core.records._script cimport (
    ACCEPT, BEAVER, DOUBLE, DROP, FORFEIT, JUNK, LOSES, LOT, NO_VALUE, NOBODY, REFUSE, RESIGN, SETUP, TAKE, WINS,
    Script, entry_t, is_turn,
)

from functools import cache, lru_cache

from nardy_core.records._board_judge import BoardJudge
from nardy_core.records._dice_check import check_dice
from nardy_core.records._model import FindingKind
from nardy_core.records._replay import advance, tally
from nardy_core.records._sgf import edited_board, edited_cube
from nardy_core.table import Cube, Reason, Result, internal
from nardy_core.table.internal import (
    CENTRED, CONCESSIONS, WrittenResult, after_tied_lot, beavered, board_result, checkers_left, is_crawford_game,
    why_no_beaver, why_no_double, win_points,
)


cdef enum:
    MEMO_SIZE = 4096
    LARGEST_CUBE = 1 << 30  # It is turned no further, so that points fit a table's column.

# Few values ever occur, and looking one up is quicker than making it.
cdef object start_of = cache(Position.start)
cdef object written_result = lru_cache(MEMO_SIZE)(WrittenResult)
cdef object taken = lru_cache(MEMO_SIZE)(internal.taken)
cdef object drop_result = lru_cache(MEMO_SIZE)(internal.drop_result)
cdef dict board_results = {}


def judge_in_order(list games not None):
    """Fills in the results and findings of games that share a heading, anew. Tells whether all are clean."""
    cdef Record game, previous = None
    heading = games[0]._heading
    settings, length = heading.settings, heading.length
    opening = start_of(settings.rules, settings.ending)
    cdef bint is_clean = True, has_crawford = heading.crawford
    for game in games:
        if previous is not None and (length is None or game.number != previous.number + 1):
            previous = None
        game._follows = previous is not None
        if has_crawford and game._crawford is None and previous is not None and game.score and previous.score:
            if length - 1 in game.score and is_crawford_game(
                length, game.score, post_crawford=length - 1 in previous.score
            ):
                game._crawford = True
        Judge(game, settings, opening).run()
        if previous is not None:
            check_score(game, previous)
        previous = game
        is_clean &= not game.findings
    return is_clean


@cython.final
@cython.internal
cdef class Judge:
    cdef Record game
    cdef object settings, cube, result
    cdef Script script
    cdef Position opening
    cdef Position position  # None once the board is unknown.
    cdef object board  # The BoardJudge, which a game without trouble never needs.
    cdef Py_ssize_t start, stop, first_turn, result_line
    cdef int white, ties
    cdef int doubler  # Whose offer awaits its answer,
    cdef int beaverer  # whose beaver may still be answered,
    cdef int resigner, resigned_kind  # and whose resignation.
    cdef int winner, points  # As written.
    cdef bint is_at_margin  # The result may only have lost its indent.

    def __cinit__(self, Record game not None, settings, Position opening not None):
        if game._source is not None and game._source.opening:
            opening = game._position or opening
        self.game, self.settings, self.opening = game, settings, opening
        self.script, self.start, self.stop = game._script, game._start, game._stop
        self.first_turn = self.script.find(self.start, self.stop, True)
        self.position = game._position or opening
        self.cube = game._cube or CENTRED
        self.doubler = self.beaverer = self.resigner = self.winner = NOBODY
        self.points = NO_VALUE
        if game._source is not None and game._source.white is not None:
            game.white = self.white = game._source.white
        elif self.first_turn < self.stop:
            game.white = self.white = self.script.at(self.first_turn).seat ^ turn_of(&self.position.packed)

    cdef object board_judge(self):
        if self.board is None:
            self.board = BoardJudge(self.game, self.position, self.white)
        self.board.position = self.position
        return self.board

    cdef bint is_over(self) noexcept:
        return self.result is not None or self.result_line != 0

    cdef int run(self) except -1:
        cdef Py_ssize_t index = self.start, reached
        cdef entry_t* entry
        game = self.game
        game.findings, game.checked, game._unplayable = [], True, None
        self.script.uncheck(index, self.stop)
        while index < self.stop:
            entry = self.script.at(index)
            if not is_turn(entry):
                self.act(index, entry)
                index += 1
            elif self.is_over():
                index = self.skip_after_end(index, entry)
            elif self.doubler != NOBODY:
                self.object_to(entry, "the double is not answered")
                if self.cube.value <= LARGEST_CUBE:
                    self.cube = taken(self.cube, 1 - self.doubler)
                self.doubler = NOBODY
            elif self.position is None:
                index, self.beaverer = self.script.find(index, self.stop, False), NOBODY
            else:
                reached, self.position = advance(self.script, index, self.stop, self.position, self.white)
                index, self.beaverer = reached if reached > index else self.handle_turn(index, entry), NOBODY
        return self.finish()

    cdef Py_ssize_t handle_turn(self, Py_ssize_t index, const entry_t* entry) except -1:
        if self.position.outcome():
            return self.skip_after_end(index, entry)
        index += self.board_judge().handle_turn(index)
        self.position = self.board.position
        return index

    cdef Py_ssize_t skip_after_end(self, Py_ssize_t index, const entry_t* entry) except -1:
        if not entry.written.count:
            return index + 1  # Dice that were thrown for nothing.
        self.game._report(entry.line, FindingKind.INCOMPLETE, "plays follow the end of the game, and are unchecked")
        self.game.checked = False
        # A result that has been read is this game's. Another would be that of a game whose title is lost.
        return self.stop if self.result_line else self.script.find(index, self.stop, False)

    cdef int finish(self) except -1:
        game = self.game
        if self.board is not None:
            self.board_judge().finish()
            self.position = self.board.position
        if self.position is not None and self.result is None:
            self.result = self.result_on_board()
        if self.is_at_margin and self.result is not None:
            self.winner = NOBODY
        if self.result_line:
            game.written_result = written_result(None if self.winner == NOBODY else self.winner, self.points)
        game.rolls, game._legal, game._forced, game._passes = tally(self.script, self.start, self.stop)
        settle_result(game, self.result, self.cube, self.result_line or game.line)
        if game._dice_seed:
            check_dice(game, game._dice_seed)
        if len(game.findings) > 1:
            game.findings.sort()
        return 0

    cdef object result_on_board(self):
        cdef Scratch scratch = borrow_scratch()
        cdef const position_t* last = &self.position.packed
        cdef outcome_t outcome = generator.outcome_of(last, scratch.rows)
        if outcome.kind == UNFINISHED:
            return None
        left = checkers(last.sides[WHITE]) + checkers(last.sides[BLACK])
        # Settings are slow to hash. Their id serves, because the memo keeps them alive.
        key = id(self.settings), outcome.kind, outcome.winner, left, self.cube, self.white
        known = board_results.get(key)
        if known is None:
            if len(board_results) >= MEMO_SIZE:
                board_results.clear()
            result = board_result(self.settings, self.position, self.cube, self.white)
            known = board_results[key] = result, self.settings
        return known[0]

    cdef int object_to(self, const entry_t* entry, rule) except -1:
        if rule:
            self.game._report(entry.line, FindingKind.ILLEGAL_CUBE, rule)
        return 0

    cdef int act(self, Py_ssize_t index, const entry_t* entry) except -1:
        cdef bint is_cube = entry.act in (DOUBLE, TAKE, DROP, BEAVER)
        if entry.act in (WINS, LOSES):
            self.note_result(entry)
        elif entry.act == JUNK:
            self.board_judge().suspect(index, entry.line, "a row is missing, repeated or unreadable")
        elif self.is_over():
            self.object_to(entry, is_cube and "the game is over")
        elif entry.act == DOUBLE and self.doubler == NOBODY and self.beaverer != 1 - entry.seat:
            self.offer(index, entry)
        elif is_cube:
            self.answer(entry)
        elif entry.act == LOT and entry.first == entry.second:
            self.ties += 1
            self.cube = after_tied_lot(self.settings, self.cube, self.ties)
        elif entry.act == SETUP:
            self.set_up(index, entry)
        elif entry.act == RESIGN:
            self.resigner, self.resigned_kind = entry.seat, entry.value
        elif entry.act == REFUSE:
            self.resigner = NOBODY
        elif entry.act == FORFEIT:
            self.concede(entry.seat, entry.value, Reason.FORFEIT)
        elif entry.act == ACCEPT and self.resigner != NOBODY:
            self.concede(self.resigner, self.resigned_kind, Reason.RESIGNATION)
        return 0

    cdef void note_result(self, const entry_t* entry) noexcept:
        """`Wins 2 points` outweighs `Losses` and `Resigns`."""
        cdef bint is_clear = entry.act == WINS and entry.value != NO_VALUE
        if entry.seat != NOBODY and (is_clear or self.winner == NOBODY):
            self.winner, self.is_at_margin = entry.seat ^ (entry.act == LOSES), entry.column == 0
        if is_clear or self.points == NO_VALUE:
            self.points = entry.value
        self.result_line = entry.line

    cdef int offer(self, Py_ssize_t index, const entry_t* entry) except -1:
        cdef Position position = self.position
        game = self.game
        if entry.value > 2 and not entry.value & entry.value - 1 and self.cube == CENTRED and not game.match_length:
            self.cube = game._cube = Cube(entry.value // 2)  # Automatic doubles show only in the first offer.
        is_opening = index < self.first_turn and position == self.opening
        rule = why_no_double(
            self.settings, self.cube, entry.seat, position or self.opening,
            is_opening=is_opening, is_crawford=game._crawford,
        )
        if position is not None and not is_opening and entry.seat != self.white ^ <int>turn_of(&position.packed):
            if not self.board_judge().skip_pass(index, entry.line, only_if_sure=True):
                rule = rule or "a player doubles only before his own roll"
            self.position = self.board.position
        self.doubler = entry.seat
        return self.object_to(entry, rule or wrong_value(entry, self.cube.value * 2))

    cdef int answer(self, const entry_t* entry) except -1:
        cdef int doubler = self.doubler, beaverer = self.beaverer
        cube = self.cube
        self.doubler = self.beaverer = NOBODY
        if cube.value > LARGEST_CUBE:
            return self.object_to(entry, "the cube is past any limit")
        if doubler == NOBODY and beaverer == 1 - entry.seat:
            # Some programs let a beaver be taken, dropped, or doubled once more.
            if entry.act == DROP:
                self.result = drop_result(Cube(cube.value // 2), beaverer)
            elif entry.act != TAKE:
                self.cube, self.beaverer = Cube(cube.value * 2, cube.owner), entry.seat
        elif doubler == NOBODY:
            self.object_to(entry, "no double has been offered")
        elif entry.act == TAKE:
            self.cube = taken(cube, 1 - doubler)
        elif entry.act == DROP:
            self.result = drop_result(cube, doubler)
        elif doubler == entry.seat:
            self.object_to(entry, "the double is not answered")
            self.doubler = doubler
        else:
            self.object_to(entry, why_no_beaver(self.settings, cube) or wrong_value(entry, cube.value * 4))
            self.cube, self.beaverer = beavered(cube, entry.seat), entry.seat
        return 0

    cdef int set_up(self, Py_ssize_t index, const entry_t* entry) except -1:
        game, setup, before = self.game, self.script.notes[entry.value], (self.position, self.cube)
        self.cube = edited_cube(setup, self.cube)
        if self.position is not None:
            self.position = edited_board(setup, self.position, self.white)
            if self.position is None:
                self.board_judge().give_up(index, entry.line, "the board is set to one that cannot be")
        if index < self.first_turn:
            game._position = None if self.position == self.opening else self.position
            game._cube = None if self.cube == CENTRED else self.cube
        elif (self.position, self.cube) != before:
            game._is_edited = True
        return 0

    cdef int concede(self, int loser, int kind, reason) except -1:
        left = checkers_left(self.position or self.opening, loser ^ self.white)
        points = win_points(self.settings, CONCESSIONS[kind], self.cube, left, offered=self.doubler != NOBODY)
        self.result = Result(1 - loser, CONCESSIONS[kind], points, reason)
        return 0


cdef object wrong_value(const entry_t* entry, due):
    return None if entry.value in (NO_VALUE, due) else f"the cube goes to {due}, not to {entry.value}"
