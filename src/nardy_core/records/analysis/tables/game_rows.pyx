"""The rows of the table of games. What the games of a match share is kept once, for a run of them."""

cimport cython
from libc.stdint cimport INT64_MIN, int64_t

from nardy_core.records.analysis.tables.rows cimport Rows, new_rows, or_null
from nardy_core.records.replay.transcript cimport Transcript

from nardy_core.table.internal import with_win


cdef struct game_t:
    int64_t run, line, game, score0, score1, white, winner, points, computed_winner, computed_points
    int64_t written_winner, written_points, rolls, checked, findings, crawford

cdef game_t blank
cdef list GAME = [(name, "i8") for name in <dict>blank]


@cython.final
@cython.no_gc
cdef class Run:
    """Games that follow each other with the players in the same seats, as nearly all those of a match do."""

    cdef readonly object heading
    cdef readonly tuple players, won
    cdef readonly Py_ssize_t start, games

    # Of the first game.
    cdef readonly Py_ssize_t line, number
    cdef readonly tuple first_score
    cdef readonly bint follows

    # Of the last.
    cdef tuple last_score
    cdef object winner, points

    def __cinit__(self, Transcript first not None, Py_ssize_t start, /):
        self.heading, self.players, self.won, self.start = first.heading, first.players, (0, 0), start
        self.line, self.number, self.first_score = first.line, first.number, first.score
        self.follows = first.follows is not None

    cdef int add(self, Transcript game) except -1:
        self.last_score, self.winner, self.points = game.score, game.winner, game.points or 0
        self.won = with_win(self.won, self.winner, self.points)
        self.games += 1
        return 0

    @property
    def score(self):
        """After the last game, if the record keeps the score of a match."""
        return with_win(self.last_score, self.winner, self.points) if self.last_score and self.heading.length else None


@cython.final
cdef class Games:
    cdef readonly Rows rows
    cdef readonly list kinds, runs
    cdef Run run

    def __cinit__(self):
        self.rows, self.kinds, self.runs = new_rows(GAME, sizeof(game_t), 0), [], []

    def add(self, list games not None):
        for game in games:
            self.add_game(<Transcript?>game)

    cdef int add_game(self, Transcript game) except -1:
        if self.run is None or game.follows is None or game.players != self.run.players:
            self.run = Run.__new__(Run, game, self.rows.length)
            self.runs.append(self.run)
        self.run.add(game)
        cdef game_t* row = <game_t*>self.rows.add()
        row.run, row.line, row.game, row.rolls = len(self.runs) - 1, game.line, game.number, game.rolls
        row.white, row.winner, row.points = or_null(game.white), or_null(game.winner), or_null(game.points)
        row.checked, row.findings, row.crawford = game.checked, len(game.findings), bool(game.crawford)
        row.score0, row.score1 = game.score or (INT64_MIN, INT64_MIN)
        row.computed_winner, row.computed_points = winner_and_points(game.result)
        row.written_winner, row.written_points = winner_and_points(game.written_result)
        self.kinds.append(game.kind)
        return 0


cdef (int64_t, int64_t) winner_and_points(result) except *:
    if result is None:
        return INT64_MIN, INT64_MIN
    return or_null(result.winner), or_null(result.points)
