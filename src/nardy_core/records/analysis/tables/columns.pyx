"""The columns that have a value for every roll of an archive, filled straight from the replay's entries."""

cimport cython
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t
from libc.string cimport memcpy

from nardy_core._arrays.measuring cimport measured
from nardy_core._arrays.views cimport View, new_view
from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport Scratch, borrow_scratch
from nardy_core.kernel.board cimport OUTSIDE, held
from nardy_core.kernel.keys cimport KEY_BYTES, unary, write_key
from nardy_core.kernel.position cimport owed_die, owed_steps, position_t, progress_of, turn_of
from nardy_core.records.replay.script cimport LEGAL, NOBODY, UNCHECKED, entry_t
from nardy_core.records.replay.transcribing cimport TEXT_ROOM, write_moves
from nardy_core.records.replay.transcript cimport Transcript

import numpy as np

from nardy_core.batch import POSITION


cdef enum:
    PADDED_KEY_BYTES = 12  # Whole groups of three, so that base64 can spell many keys at once.
    COURSE_BYTES = 34


cdef void write_padded_key(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    cdef int mover = turn_of(position)
    write_key(<uint8_t*>out, &position.sides[mover ^ 1], unary(&position.sides[mover ^ 1]), &position.sides[mover])
    out[<int>KEY_BYTES] = out[<int>KEY_BYTES + 1] = 0


def padded_keys(rows):
    return measured(rows, write_padded_key, (PADDED_KEY_BYTES,), np.uint8)


cdef void write_is_home(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    out[0] = not held(position.sides[turn_of(position)]) & OUTSIDE


def is_mover_home(rows):
    return measured(rows, write_is_home, (), np.bool_)


cdef Py_ssize_t checked_turns(Transcript game) except -1:
    cdef Py_ssize_t index, count = 0
    for index in range(game.start, game.stop):
        count += game.script.entries[index].verdict != UNCHECKED
    return count


@cython.final
cdef class Turns:
    """The turns whose positions are known. `columns` has an array for each name below, and `sizes` counts them by game.

    A `course` is the dice, the smaller first, and the position after. A cube in the middle has the owner NOBODY.
    """

    cdef readonly dict columns
    cdef readonly object sizes
    cdef Py_ssize_t count
    cdef int64_t* entry
    cdef int64_t* line
    cdef int64_t* cube
    cdef int32_t* text_offset
    cdef int16_t* choices
    cdef int8_t* seat
    cdef int8_t* die1
    cdef int8_t* die2
    cdef int8_t* owed
    cdef int8_t* legal
    cdef int8_t* cube_owner
    cdef char* before
    cdef char* after
    cdef char* course
    cdef char* text

    def __cinit__(self, list games not None):
        games = list(games)
        self.sizes = np.array([checked_turns(<Transcript?>game) for game in games], np.int64)
        count, self.columns = int(self.sizes.sum()), {}
        if count * TEXT_ROOM > np.iinfo(np.int32).max:
            raise OverflowError("too many turns for one table")
        self.entry = <int64_t*>self.column("entry", count, np.int64)
        self.line = <int64_t*>self.column("line", count, np.int64)
        self.cube = <int64_t*>self.column("cube", count, np.int64)
        self.text_offset = <int32_t*>self.column("text_offset", count + 1, np.int32)
        self.choices = <int16_t*>self.column("choices", count, np.int16)
        self.seat = <int8_t*>self.column("seat", count, np.int8)
        self.die1 = <int8_t*>self.column("die1", count, np.int8)
        self.die2 = <int8_t*>self.column("die2", count, np.int8)
        self.owed = <int8_t*>self.column("owed", count, np.int8)
        self.legal = <int8_t*>self.column("legal", count, np.bool_)
        self.cube_owner = <int8_t*>self.column("cube_owner", count, np.int8)
        self.before = self.column("before", count, POSITION)
        self.after = self.column("after", count, POSITION)
        self.course = self.column("course", count, np.dtype((np.void, COURSE_BYTES)))
        self.text = self.column("text", count * TEXT_ROOM, np.uint8)
        self.text_offset[0] = 0
        cdef Scratch room = borrow_scratch()
        for game in games:
            self.add_game(game, room.rows)
        self.columns["text"] = self.columns["text"][: self.text_offset[self.count]]

    cdef char* column(self, str name, Py_ssize_t length, object dtype) except? NULL:
        cdef View view = new_view((length,), dtype)
        self.columns[name] = view.array
        return <char*>view.at.data

    cdef int add_game(self, Transcript game, position_t* scratch) except -1:
        """A turn has the cube of the latest note in the trail."""
        cdef Py_ssize_t index, notes = 0, next_note = game.start
        cdef int64_t value = 1
        cdef int owner = NOBODY
        for index in range(game.start, game.stop):
            while next_note <= index:
                next_note = game.trail[notes][0] if notes < len(game.trail) else game.stop
                if next_note <= index:
                    cube = game.trail[notes][2]
                    value, owner, notes = cube.value, NOBODY if cube.owner is None else cube.owner, notes + 1
            if game.script.entries[index].verdict != UNCHECKED:
                self.entry[self.count], self.cube[self.count], self.cube_owner[self.count] = index, value, owner
                self.add_turn(&game.script.entries[index], scratch)
        return 0

    cdef void add_turn(self, const entry_t* entry, position_t* scratch) noexcept:
        cdef Py_ssize_t row = self.count
        cdef int first = entry.first or owed_die(progress_of(&entry.before)), second = entry.second or first
        cdef char* course = self.course + row * COURSE_BYTES
        self.line[row], self.seat[row], self.die1[row], self.die2[row] = entry.line, entry.seat, first, second
        self.owed[row], self.legal[row] = owed_steps(progress_of(&entry.before)), entry.verdict == LEGAL
        self.choices[row] = self.legal[row] and generator.count_successors(
            &entry.before, entry.first, entry.second, scratch
        )
        memcpy(self.before + row * sizeof(position_t), &entry.before, sizeof(position_t))
        memcpy(self.after + row * sizeof(position_t), &entry.after, sizeof(position_t))
        course[0], course[1] = min(first, second), max(first, second)
        memcpy(course + 2, &entry.after, sizeof(position_t))
        self.text_offset[row + 1] = self.text_offset[row] + write_moves(
            entry, True, scratch, self.text + self.text_offset[row]
        )
        self.count += 1
