"""The engine's games as bots use them: a stage at a time for a Pool, and to the end for rollouts and duels."""

cimport cython
from libc.stdint cimport int8_t, int64_t, uint64_t

from nardy_core._arrays.views cimport View, integer_array, new_view, raise_for_row, rows_view, view_of
from nardy_core.engine.evaluator cimport NativeEvaluator, choose_on_threads, question_t
from nardy_core.engine.games cimport Seats, begin_game, deal_by_number, game_t, move_to, put_question, roll
from nardy_core.engine.generator cimport generator
from nardy_core.engine.rollouts cimport play_series, series_t
from nardy_core.engine.rows cimport read_row
from nardy_core.engine.scratch cimport Scratch, borrow_scratch
from nardy_core.kernel.outcome cimport UNFINISHED
from nardy_core.kernel.position cimport BLACK, WHITE, position_t, turn_of
from nardy_core.kernel.rng cimport random_below
from nardy_core.position.objects cimport Position

from threading import RLock

import numpy as np

from nardy_core import batch
from nardy_core._arrays import POSITION
from nardy_core._integers import checked_seed, checked_threads
from nardy_core.errors import IllegalPlayError, NardyError, require_pickle_version
from nardy_core.position import opens_with_lot, require_unfinished

cdef int PICKLE_VERSION = 1


@cython.final
cdef class Series:
    """Numbered games between two players. With `mirrored`, they swap sides on the same dice."""

    cdef series_t terms
    cdef Seats seats
    cdef int threads

    def __cinit__(self, Position start not None, Seats seats not None, bint mirrored, seed, threads):
        require_unfinished(start)
        seats.start, seats.by_lot = start.packed, opens_with_lot(start)
        self.terms.mirrored, self.terms.seed = mirrored, checked_seed(seed)
        self.seats, self.threads = seats, checked_threads(threads)

    def play(self, int64_t count, on_progress):
        """The first player's points in each of the next games."""
        self.terms.first, self.terms.count = self.terms.first + self.terms.count, count
        return np.frombuffer(play_series(&self.terms, self.seats, self.threads, on_progress), np.int64)


@cython.final
cdef class Lockstep:
    """Plays the games numbered from `first` up to `limit`, `size` at a time. They take the starts in turn.

    `rows`, `rolls` and `numbers` describe the games in progress. Every step makes them anew, so a caller may keep them.
    """

    cdef View starts
    cdef View by_lot
    cdef uint64_t seed
    cdef int threads
    cdef int64_t started
    cdef int64_t limit
    cdef Py_ssize_t size
    cdef View memory
    cdef game_t* games
    cdef int64_t* game_numbers
    cdef tuple known_candidates
    cdef object lock  # Taken only in compiled code, where Ctrl-C cannot come between taking it and guarding it.
    cdef readonly object rows
    cdef readonly object rolls
    cdef readonly object numbers

    def __cinit__(self, list starts not None, Py_ssize_t size, int64_t first, int64_t limit, seed, threads):
        cdef Py_ssize_t slot
        if not starts:
            raise NardyError("a pool needs at least one starting position")
        for start in starts:
            require_unfinished(start)
        self.starts, self.by_lot = view_of(batch.pack(starts)), view_of(np.array([*map(opens_with_lot, starts)]))
        self.started, self.limit, self.size = first, limit, min(size, limit - first)
        self.seed, self.threads, self.lock = checked_seed(seed), checked_threads(threads), RLock()
        self.memory = new_view((self.size, sizeof(game_t) // 8 + 1), np.uint64)
        self.games = <game_t*>self.memory.at.data
        self.game_numbers = <int64_t*>(self.games + self.size)
        with nogil:
            for slot in range(self.size):
                self.begin(slot)
        self.publish(self.new_arrays())

    cdef void begin(self, Py_ssize_t slot) noexcept nogil:
        cdef Py_ssize_t nth = self.started % self.starts.at.length
        self.game_numbers[slot] = self.started
        deal_by_number(&self.games[slot], self.seed, self.started)
        begin_game(&self.games[slot], <position_t*>self.starts.at.data + nth, self.by_lot.at.data[nth])
        self.started += 1

    cdef tuple new_arrays(self):
        return new_view((self.size,), POSITION), new_view((self.size, 2), np.int8), new_view((self.size,), np.int64)

    cdef int publish(self, tuple arrays) except -1:
        cdef View rows = arrays[0], rolls = arrays[1], numbers = arrays[2]
        cdef int8_t* dice = <int8_t*>rolls.at.data
        cdef Py_ssize_t slot
        with nogil:
            for slot in range(self.size):
                (<position_t*>rows.at.data)[slot] = self.games[slot].position
                dice[2 * slot], dice[2 * slot + 1] = self.games[slot].first, self.games[slot].second
                (<int64_t*>numbers.at.data)[slot] = self.game_numbers[slot]
        for array in (rows.array, rolls.array, numbers.array):
            array.setflags(write=False)
        published = rows.array[:self.size], rolls.array[:self.size], numbers.array[:self.size]
        with cython.critical_section(self):  # Their readers take this, and not the lock.
            self.rows, self.rolls, self.numbers = published
        return 0

    def candidates(self):
        with self.lock:
            if self.known_candidates is None:
                children, offsets = batch.successors(self.rows, self.rolls, threads=self.threads)
                children.setflags(write=False)
                offsets.setflags(write=False)
                self.known_candidates = children, offsets
            return self.known_candidates

    def choose(self, NativeEvaluator white, NativeEvaluator black):
        """Each game's choice, as an index in the candidates. A random one stays the same until the next step."""
        cdef View games, choices
        with self.lock:
            # A copy, which an evaluator cannot change by stepping the pool.
            games, choices = view_of(self.memory.array.copy()), view_of(self.candidates()[1][:self.size].copy())
            counts = np.diff(self.known_candidates[1])
        if white is black:
            self.add_choices(white, 1 << WHITE | 1 << BLACK, games, view_of(counts), choices)
        else:
            self.add_choices(black, 1 << BLACK, games, view_of(counts), choices)
            self.add_choices(white, 1 << WHITE, games, view_of(counts), choices)
        return choices.array

    cdef int add_choices(self, NativeEvaluator bot, int sides, View memory, View counts, View choices) except -1:
        """Adds the number of the bot's play, in each game where one of the mask's sides is on turn."""
        cdef game_t* games = <game_t*>memory.at.data
        cdef int64_t* chosen = <int64_t*>choices.at.data
        cdef View room = new_view((0 if bot is None else choices.at.length, sizeof(question_t) // 8), np.uint64)
        cdef question_t* questions = <question_t*>room.at.data
        cdef Py_ssize_t slot, asked = 0
        for slot in range(choices.at.length):
            if not sides >> turn_of(&games[slot].position) & 1:
                continue
            if bot is None:
                chosen[slot] += random_below(&games[slot].choices, (<const int64_t*>counts.at.data)[slot])
            else:
                put_question(&games[slot], &questions[asked])
                asked += 1
        if asked:
            choose_on_threads(bot, questions, asked, False, self.threads)
            for slot in range(choices.at.length):
                if sides >> turn_of(&games[slot].position) & 1:
                    chosen[slot] += questions.chosen
                    questions += 1
        return 0

    cdef View chosen_rows(self, object choices):
        given = integer_array(choices, "choices")
        if given.shape != (self.size,):
            raise NardyError(f"choices must have shape ({self.size},), not {given.shape}")
        children, offsets = self.candidates()
        cdef View picks = view_of(given.astype(np.int64)), bounds = view_of(offsets)
        cdef View candidates = rows_view(children), rows = new_view((picks.at.length,), POSITION)
        cdef const int64_t* edge = <const int64_t*>bounds.at.data
        cdef int64_t child
        cdef Py_ssize_t slot
        for slot in range(self.size):
            child = (<const int64_t*>picks.at.data)[slot]
            if not max(edge[slot], 0) <= child < min(edge[slot + 1], candidates.at.length):
                raise IllegalPlayError(
                    f"row {slot}: a choice is an index in children, here from {edge[slot]} to {edge[slot + 1] - 1}, "
                    f"not {choices[slot]}"
                )
            if not read_row(&candidates.at, child, <position_t*>rows.at.data + slot):
                raise_for_row(candidates, None, child)
        return rows

    def step(self, choices):
        """Moves each game to its chosen child. Gives the slots, numbers and last rows of the games that this ends."""
        with self.lock:
            return self.move_on(self.chosen_rows(choices))

    cdef tuple move_on(self, View rows):
        cdef View ended = new_view((self.size,), np.int64)
        # Made before the games change: past this line no Python code runs, so Ctrl-C cannot leave half a step.
        cdef tuple arrays = self.new_arrays()
        cdef Scratch scratch = borrow_scratch()
        cdef game_t* game
        cdef Py_ssize_t slot, kept = 0, finished = 0
        with nogil:
            for slot in range(self.size):
                game = &self.games[kept]
                game[0], self.game_numbers[kept] = self.games[slot], self.game_numbers[slot]
                move_to(game, <const position_t*>rows.at.data + slot)
                if generator.outcome_of(&game.position, scratch.rows).kind == UNFINISHED:
                    roll(game)
                else:
                    (<int64_t*>ended.at.data)[finished] = slot
                    finished += 1
                    if self.started == self.limit:
                        continue
                    self.begin(kept)
                kept += 1
        slots, numbers, self.size, self.known_candidates = ended.array[:finished], self.numbers, kept, None
        self.publish(arrays)
        return slots, numbers[slots], rows.array[slots]

    def __reduce__(self):
        cdef game_t* game
        cdef Py_ssize_t slot
        with self.lock:
            streams = []
            for slot in range(self.size):
                game = &self.games[slot]
                streams.append((game.choices.state, game.dice[0].state, game.dice[1].state))
            made_with = batch.unpack(self.starts.array), self.size, 0, self.limit, self.seed, self.threads
            arrays = self.rows.tobytes(), self.rolls.tolist(), self.numbers.tolist()
            return Lockstep, made_with, (PICKLE_VERSION, self.started, *arrays, streams)

    def __setstate__(self, state):
        cdef game_t* game
        cdef Py_ssize_t slot
        require_pickle_version("Pool", state[0], PICKLE_VERSION)
        _, started, raw, rolls, numbers, streams = state
        cdef View rows = rows_view(np.frombuffer(raw, POSITION))
        if rows.at.length != self.size or not 0 <= started <= self.limit:
            raise NardyError("this pickled Pool is damaged")
        batch.count(rows.array, np.array(rolls, np.int8).reshape(-1, 2))  # It checks both.
        with self.lock:
            for slot in range(self.size):
                game, self.game_numbers[slot] = &self.games[slot], numbers[slot]
                read_row(&rows.at, slot, &game.position)
                game.first, game.second = rolls[slot]
                game.choices.state, game.dice[0].state, game.dice[1].state = streams[slot]
            self.started, self.known_candidates = started, None
            self.publish(self.new_arrays())
