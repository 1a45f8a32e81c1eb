"""Facts about each row, and the choice among its children."""

cimport cython
from libc.math cimport isnan
from libc.stdint cimport int8_t, int32_t, int64_t

from nardy_core._arrays.measuring cimport measured
from nardy_core._arrays.views cimport View, integer_array, new_view, view_of
from nardy_core.engine.evaluator cimport best_child, value_t
from nardy_core.engine.generator cimport generator
from nardy_core.engine.workers cimport Job
from nardy_core.kernel cimport board
from nardy_core.kernel.contact cimport in_contact
from nardy_core.kernel.outcome cimport outcome_t
from nardy_core.kernel.position cimport owed_die, owed_steps, position_t, progress_of, rules_of, turn_of
from nardy_core.kernel.walls cimport longest_prime

import numpy as np

from nardy_core.batch._results import Outcomes
from nardy_core.errors import NardyError, excerpt


cdef enum:
    ROWS_PER_CHUNK = 16384


cdef void write_turn(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    out[0] = turn_of(position)


cdef void write_owed(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    out[0], out[1] = owed_die(progress_of(position)), owed_steps(progress_of(position))


cdef void write_outcome(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    cdef outcome_t outcome = generator.outcome_of(position, scratch)
    cdef int8_t* fields = <int8_t*>out
    fields[0], fields[1], fields[2] = outcome.winner, outcome.kind - 1, outcome.points


cdef void write_pips(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    cdef int side
    for side in range(2):
        (<int32_t*>out)[side] = board.pips(&position.sides[side])


cdef void write_primes(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    cdef int side
    for side in range(2):
        out[side] = longest_prime(rules_of(position), position.sides[side])


cdef void write_contact(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    out[0] = in_contact(position)


def turns(rows):
    """Whose turn it is in each row, as int8: 0 for White and 1 for Black."""
    return measured(rows, write_turn, (), np.int8)


def owed(rows):
    """The die that each row owes and how many steps of it, as int8 of shape (N, 2). Both are 0 when a roll is due."""
    return measured(rows, write_owed, (2,), np.int8)


def outcomes(rows):
    """Which games are over, and how they ended."""
    return Outcomes(*measured(rows, write_outcome, (3,), np.int8).T)


def pips(rows):
    """White's and Black's pip counts, as int32 of shape (N, 2)."""
    return measured(rows, write_pips, (2,), np.int32)


def primes(rows):
    """White's and Black's longest run of closed points on the other's route, as int8 of shape (N, 2)."""
    return measured(rows, write_primes, (2,), np.int8)


def contact(rows):
    """Whether the sides' routes still share a point. Once they do not, the game is a race."""
    return measured(rows, write_contact, (), np.bool_)


@cython.final
@cython.internal
cdef class Picking(Job):
    cdef View movers
    cdef View values
    cdef View offsets
    cdef View choices

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        if self.values.at.item_size == sizeof(float):
            return pick[float](self, <const float*>self.values.at.data, start, stop)
        return pick[double](self, <const double*>self.values.at.data, start, stop)


cdef inline Py_ssize_t pick(Picking job, const value_t* values, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    """Gives the first row that has a NaN, or `stop`."""
    cdef const int64_t* edge = <const int64_t*>job.offsets.at.data
    cdef int64_t* choices = <int64_t*>job.choices.at.data
    cdef Py_ssize_t row, child, count
    cdef bint has_nan = False
    for row in range(start, stop):
        count, choices[row] = edge[row + 1] - edge[row], -1
        for child in range(edge[row], edge[row + 1]):
            has_nan |= isnan(values[child]) != 0
        if has_nan:
            return row
        if count:
            choices[row] = edge[row] + best_child(job.movers.at.data[row], values + edge[row], sizeof(value_t), count)
    return stop


cdef View values_view(object values):
    try:
        array = np.asarray(values)
    except ValueError:
        raise NardyError(f"values must be an array, not {excerpt(values)}") from None
    if array.dtype.kind not in "fiub":
        raise TypeError(f"values must be real numbers, not of dtype {array.dtype}")
    if array.ndim != 1:
        raise NardyError(f"values must be one number for each child, not of shape {array.shape}")
    return view_of(np.require(array, np.float32 if array.dtype == np.float32 else np.float64, "CA"))


def best(rows, values, offsets):
    """The index in `children` of each row's best child, as int64, given White's value of every child.

    White takes the highest value and Black the lowest, and the first of equals. A finished row has no child, and
    gets -1.
    """
    cdef View movers = view_of(turns(rows))
    cdef View worth = values_view(values)
    # A copy, so that the bounds cannot change once they are checked.
    ends = integer_array(offsets, "offsets").astype(np.int64)
    if ends.shape != (movers.at.length + 1,):
        raise NardyError(f"offsets must have shape ({movers.at.length + 1},), one more than rows, not {ends.shape}")
    if ends[0] != 0 or (ends[1:] < ends[:movers.at.length]).any():
        raise NardyError("offsets must begin at 0 and never fall")
    if ends[movers.at.length] != worth.at.length:
        raise NardyError(f"there are {ends[movers.at.length]} children, but {worth.at.length} values")
    cdef Picking job = Picking()
    job.movers, job.values, job.offsets = movers, worth, view_of(ends)
    job.choices = new_view((movers.at.length,), np.int64)
    reached = job.run(movers.at.length, ROWS_PER_CHUNK, 1)
    if reached < movers.at.length:
        raise NardyError(f"row {reached}: the value of child {np.argmax(np.isnan(worth.array))} is NaN")
    return job.choices.array
