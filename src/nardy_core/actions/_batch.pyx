"""The mask, the step and the observation over arrays of half-made plays."""

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from nardy_core.position.objects cimport Position, new_position
from nardy_core.actions.observations cimport observation_width, write_mask, write_observation
from nardy_core._arrays.views cimport View, integers_view, new_view, raise_for_row, rolls_view, rows_view
from nardy_core.engine.decisions cimport open_decision
from nardy_core.engine.rows cimport integer_at, read_roll, read_row
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.actions cimport ACTION_COUNT, allows, decision_t, take_action
from nardy_core.kernel.drafts cimport finish_walk
from nardy_core.kernel.position cimport position_t, turn_of
from nardy_core.kernel.stage cimport MAX_STEPS

from itertools import takewhile

import numpy as np

from nardy_core.actions._meaning import draft_after
from nardy_core._arrays import POSITION
from nardy_core._integers import checked_threads
from nardy_core.errors import IllegalPlayError, NardyError


cdef enum:
    HELD_STEPS = MAX_STEPS - 1  # One more would make any play whole.
    ROWS_PER_CHUNK = 1024


cdef struct half_made_t:
    position_t position
    decision_t decision
    int8_t taken[HELD_STEPS]


# Writes one row's results, or returns False to refuse the row.
ctypedef bint (*visit_t)(_Drafts drafts, Py_ssize_t row, half_made_t* play) noexcept nogil


@cython.final
cdef class _Drafts(Job):
    """The arrays of one call, and the loop that replays each row's steps."""

    cdef View rows
    cdef View rolls
    cdef View steps
    cdef View actions
    cdef uint64_t padding  # -1, as `integer_at` reads it from `steps`.
    cdef int width
    cdef View out
    cdef View out_steps
    cdef View out_whole
    cdef visit_t visit

    def __cinit__(self, rows, rolls, steps):
        self.rows = rows_view(rows)
        self.rolls = rolls_view(rolls, self.rows)
        if steps is not None:
            self.steps = integers_view(steps, "steps", (self.rows.at.length, HELD_STEPS))
            if self.steps.array.dtype.kind == "u":
                raise TypeError(f"steps are padded with -1, so they need a signed dtype, not {self.steps.array.dtype}")
            self.padding = ~<uint64_t>0 >> 64 - 8 * self.steps.at.item_size

    cdef bint replay(self, Py_ssize_t row, half_made_t* play, position_t* scratch) noexcept nogil:
        cdef uint32_t first, second
        cdef int column
        cdef uint64_t action
        if not read_row(&self.rows.at, row, &play.position):
            return False
        if not read_roll(&self.rolls.at, row, &play.position, &first, &second):
            return False
        open_decision(&play.decision, &play.position, first, second, scratch)
        memset(play.taken, -1, HELD_STEPS)
        if self.steps is None:
            return True
        for column in range(HELD_STEPS):
            action = integer_at(&self.steps.at, row, column)
            if action == self.padding:
                continue
            if not allows(&play.decision, action) or <int>play.decision.walk.played != column:
                return False
            if take_action(&play.decision, <uint32_t>action):
                return False
            play.taken[column] = <int8_t>action
        return True

    cdef Py_ssize_t work(self, Py_ssize_t row, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef half_made_t play
        while row < stop and self.replay(row, &play, scratch) and self.visit(self, row, &play):
            row += 1
        return row

    cdef int visit_all(self, visit_t visit, object threads) except -1:
        self.visit = visit
        cdef Py_ssize_t reached = self.run(self.rows.at.length, ROWS_PER_CHUNK, checked_threads(threads))
        return self.refuse(reached) if reached < self.rows.at.length else 0

    cdef int refuse(self, Py_ssize_t row) except -1:
        cdef position_t packed
        cdef uint32_t first, second
        if read_row(&self.rows.at, row, &packed) and read_roll(&self.rolls.at, row, &packed, &first, &second):
            position = new_position(&packed)
            steps = [] if self.steps is None else self.steps.array[row].tolist()
            taken = list(takewhile(lambda action: action != -1, steps))
            try:
                if steps[len(taken):].count(-1) != len(steps) - len(taken):
                    raise IllegalPlayError(f"the steps {steps} have an action after the padding")
                if taken and not draft_after(position, (first, second), taken).next_steps:
                    raise IllegalPlayError(f"the steps {steps} are a whole play, not a half-made one")
                if self.actions is not None:
                    draft_after(position, (first, second), [*taken, self.actions.array[row]])
            except IllegalPlayError as error:
                raise IllegalPlayError(f"row {row}: {error}") from None
            if self.width and observation_width(&packed) != self.width:
                raise NardyError(f"row {row}: short and long games have observations of different sizes")
        return raise_for_row(self.rows, self.rolls, row)


cdef bint visit_mask(_Drafts drafts, Py_ssize_t row, half_made_t* play) noexcept nogil:
    write_mask(play.decision.legal, <uint8_t*>drafts.out.at.data + row * ACTION_COUNT)
    return True


cdef bint visit_step(_Drafts drafts, Py_ssize_t row, half_made_t* play) noexcept nogil:
    cdef uint64_t action = integer_at(&drafts.actions.at, row, 0)
    cdef bint whole = False
    if play.decision.legal:
        if not allows(&play.decision, action):
            return False
        whole = take_action(&play.decision, <uint32_t>action)
        if whole:
            play.position = finish_walk(&play.decision.stage, &play.decision.walk)
            memset(play.taken, -1, HELD_STEPS)
        else:
            play.taken[play.decision.walk.played - 1] = <int8_t>action
    (<position_t*>drafts.out.at.data)[row] = play.position
    memcpy(drafts.out_steps.at.data + row * HELD_STEPS, play.taken, HELD_STEPS)
    drafts.out_whole.at.data[row] = whole
    return True


cdef bint visit_observation(_Drafts drafts, Py_ssize_t row, half_made_t* play) noexcept nogil:
    if observation_width(&play.position) != drafts.width:
        return False
    cdef float* out = <float*>drafts.out.at.data + row * drafts.width
    write_observation(&play.position, &play.decision, turn_of(&play.position), out)
    return True


def mask(rows, rolls, steps=None, *, threads=1):
    """An (N, COUNT) array of bool: the actions that lead on to a whole legal play. A finished game has none."""
    cdef _Drafts drafts = _Drafts(rows, rolls, steps)
    drafts.out = new_view((drafts.rows.at.length, ACTION_COUNT), np.bool_)
    drafts.visit_all(visit_mask, threads)
    return drafts.out.array


def step(rows, rolls, steps, actions, *, threads=1):
    """Take one action in each row, and return new arrays (rows, steps, whole).

    Where `whole` is true the play is made: the row is the next position, its steps are cleared, and it needs a new
    roll. Elsewhere the row is unchanged and keeps its roll. A finished game ignores its action.
    """
    cdef _Drafts drafts = _Drafts(rows, rolls, steps)
    cdef Py_ssize_t length = drafts.rows.at.length
    drafts.actions = integers_view(actions, "actions", (length,))
    drafts.out = new_view((length,), POSITION)
    drafts.out_steps = new_view((length, HELD_STEPS), np.int8)
    drafts.out_whole = new_view((length,), np.bool_)
    drafts.visit_all(visit_step, threads)
    return drafts.out.array, drafts.out_steps.array, drafts.out_whole.array


def observation_size(rules="classic"):
    """The length of an observation in this rule set."""
    return observation_width(&(<Position>Position.start(rules)).packed)


def observe(rows, rolls, steps=None, *, threads=1):
    """An (N, observation_size) array of float32, as the side on turn sees each half-made play.

    It is `batch.features` of the board after the steps so far, and then the dice and what is left of them.
    """
    cdef _Drafts drafts = _Drafts(rows, rolls, steps)
    cdef position_t first
    is_valid = drafts.rows.at.length and read_row(&drafts.rows.at, 0, &first)
    drafts.width = observation_width(&first) if is_valid else observation_size()
    drafts.out = new_view((drafts.rows.at.length, drafts.width), np.float32)
    drafts.visit_all(visit_observation, threads)
    return drafts.out.array
