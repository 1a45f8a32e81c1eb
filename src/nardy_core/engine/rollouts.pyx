"""Numbered games from one position, each played to its end: the work of rollouts and duels."""

cimport cython
from libc.stdint cimport int64_t, uint64_t

from nardy_core.engine.games cimport GAME_OVER, Seats, advance, deal_by_number, game_t
from nardy_core.engine.system cimport shared_add
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport position_t


cdef enum:
    MOST_SLOTS = 4096  # Games in progress, whose plays make a Python evaluator's batches.
    SLOTS_PER_CHUNK = 4


@cython.final
@cython.internal
cdef class Playing(Job):
    """Slot s plays the games s, s + size and so on, so that an evaluator's batches never depend on the threads."""

    cdef series_t terms
    cdef Seats seats
    cdef Py_ssize_t size
    cdef bytearray memory
    cdef game_t* games
    cdef int64_t* playing  # Each slot's game, counted from the first of the series.
    cdef bytearray results
    cdef int64_t* points
    cdef int64_t ended

    cdef void begin(self, Py_ssize_t slot, int64_t nth) noexcept nogil:
        cdef uint64_t number = self.terms.first + nth
        self.playing[slot] = nth
        if nth < self.terms.count:
            self.games[slot].white = number % 2 if self.terms.mirrored else 0
            deal_by_number(&self.games[slot], self.terms.seed, number // 2 if self.terms.mirrored else number)
            self.seats.begin(&self.games[slot])

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef game_t* game
        cdef Py_ssize_t slot
        for slot in range(start, stop):
            game = &self.games[slot]
            while self.playing[slot] < self.terms.count:
                if not advance(self, self.seats, game, scratch):
                    return slot
                if game.state != GAME_OVER:
                    break
                self.points[self.playing[slot]] = self.seats.points(game, scratch)
                shared_add(&self.ended, 1)
                self.begin(slot, self.playing[slot] + self.size)
        return stop


cdef bytearray play_series(const series_t* terms, Seats seats, int threads, object on_progress):
    """Seat 0's points in each game, as int64. `on_progress`, unless it is None, hears how many more have ended."""
    cdef Playing series = Playing()
    cdef Py_ssize_t slot, size = min(terms.count, MOST_SLOTS)
    cdef int64_t reported = 0
    series.terms, series.seats, series.size = terms[0], seats, size
    series.memory = bytearray(size * (sizeof(game_t) + sizeof(int64_t)))
    series.results = bytearray(terms.count * sizeof(int64_t))
    series.games, series.points = <game_t*><char*>series.memory, <int64_t*><char*>series.results
    series.playing = <int64_t*>(series.games + size)
    for slot in range(size):
        series.begin(slot, slot)
    while True:
        series.run(size, SLOTS_PER_CHUNK, threads)
        if on_progress is not None:
            on_progress(series.ended - reported)
            reported = series.ended
        if not seats.ask_python(series.games, size):
            return series.results
