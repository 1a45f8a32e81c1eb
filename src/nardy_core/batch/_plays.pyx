"""Packing, successors, counts and playouts over arrays."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from nardy_core._arrays.views cimport View, new_view, output_view, raise_for_row, rolls_view, rows_view
from nardy_core.engine.games cimport play_out
from nardy_core.engine.generator cimport generator, output_t, stages_t
from nardy_core.engine.relay cimport expand_on_threads
from nardy_core.engine.rows cimport read_row
from nardy_core.engine.scratch cimport Scratch, borrow_scratch
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport PLAY_ROOM
from nardy_core.position.objects cimport Position, new_position

import numpy as np

from nardy_core._arrays import POSITION, require_memory
from nardy_core._integers import checked_seed, checked_threads
from nardy_core.errors import NardyError

cdef object INT64 = np.dtype(np.int64)


cdef enum:
    STAGES_PER_CHUNK = 1024
    GAMES_PER_CHUNK = 16
    FIRST_ROOM = 16  # Times PLAY_ROOM: the children of a few thousand rows.
    BYTES_PER_POSITION_OBJECT = 56


@cython.final
@cython.internal
cdef class Stages(Job):
    """The rows and rolls of one call. As a job, it counts their plays."""

    cdef View rows
    cdef View rolls
    cdef stages_t both
    cdef int threads
    cdef int64_t* counts

    def __cinit__(self, rows, rolls, threads):
        self.rows = rows_view(rows)
        self.rolls = rolls_view(rolls, self.rows)
        self.both.rows, self.both.rolls, self.threads = self.rows.at, self.rolls.at, checked_threads(threads)

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        return generator.count_rows(&self.both, start, stop, self.counts, scratch)

    cdef object count(self):
        """Raises the error of the first bad row, if there is one."""
        cdef Py_ssize_t length = self.rows.at.length
        cdef View counts = new_view((length,), INT64)
        self.counts = <int64_t*>counts.at.data
        cdef Py_ssize_t reached = self.run(length, STAGES_PER_CHUNK, self.threads)
        if reached < length:
            raise_for_row(self.rows, self.rolls, reached)
        return counts.array

    cdef Py_ssize_t expand(self, Py_ssize_t first, int64_t* offsets, void* out, int64_t room) except -1:
        return expand_on_threads(&self.both, first, offsets, output_t(<position_t*>out, 0, room), self.threads)

    cdef object children_in(self, View out, int64_t* offsets):
        cdef Py_ssize_t length = self.rows.at.length
        if self.expand(0, offsets, out.at.data, out.at.length) < length:
            needed = self.count().sum()
            raise NardyError(f"out is too small: it has {out.at.length} rows, and there are {needed} children")
        return out.array[:offsets[length]]

    cdef object new_children(self, int64_t* offsets):
        """Counting takes most of the time that generating does, so the size is found in a cheaper way where it can be.

        The first children are made in scratch. If they are all, that gives the size, and if not, an estimate.
        """
        cdef Scratch start = borrow_scratch(FIRST_ROOM)
        cdef Py_ssize_t length = self.rows.at.length, done = self.expand(0, offsets, start.rows, FIRST_ROOM * PLAY_ROOM)
        if done == length:
            return moved(start.rows, offsets[done], offsets[done]).array
        cdef View out = moved(start.rows, offsets[done], self.estimate(done, offsets[done]))
        done = self.expand(done, offsets, out.at.data, out.at.length)
        if done < length:
            out = moved(out.at.data, offsets[done], self.count().sum())
            if self.expand(done, offsets, out.at.data, out.at.length) < length:
                raise NardyError("the rows were changed while they were being read")
        # A little room to spare costs nothing, because its pages are never touched. Much of it is given back.
        if 2 * offsets[length] < out.at.length:
            out = moved(out.at.data, offsets[length], offsets[length])
        return out.array[:offsets[length]]

    cdef object estimate(self, Py_ssize_t rows, int64_t children):
        """Room for all children, going by those of the first rows. Only an exact count may end in a MemoryError."""
        room = int(1.5 * children * self.rows.at.length / max(rows, 1))
        try:
            require_memory(room * POSITION.itemsize)
        except MemoryError:
            return self.count().sum()
        return room


cdef View moved(const void* children, int64_t count, object room):
    """A new array that begins with these children."""
    cdef View out = new_view((max(int(room), count),), POSITION)
    with nogil:
        memcpy(out.at.data, children, count * sizeof(position_t))
    return out


@cython.final
@cython.internal
cdef class Playouts(Job):
    cdef View rows
    cdef View ends
    cdef uint64_t seed

    cdef Py_ssize_t work(self, Py_ssize_t row, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef position_t position
        while row < stop and read_row(&self.rows.at, row, &position):
            play_out(&position, self.seed, row, scratch)
            (<position_t*>self.ends.at.data)[row] = position
            row += 1
        return row


def pack(positions):
    """An array of `POSITION` from an iterable of Positions."""
    cdef list listed = list(positions)
    cdef View rows = new_view((len(listed),), POSITION)
    cdef Py_ssize_t row
    for row, position in enumerate(listed):
        if not isinstance(position, Position):
            raise TypeError(f"item {row} is {type(position).__name__}, not a Position")
        (<position_t*>rows.at.data)[row] = (<Position>position).packed
    return rows.array


def unpack(rows):
    """The rows as a list of Positions."""
    cdef View given = rows_view(rows)
    cdef position_t position
    cdef Py_ssize_t row
    require_memory(<object>given.at.length * BYTES_PER_POSITION_OBJECT)
    positions = []
    for row in range(given.at.length):
        if not read_row(&given.at, row, &position):
            raise_for_row(given, None, row)
        positions.append(new_position(&position))
        PyErr_CheckSignals()
    return positions


def count(rows, rolls, *, threads=1):
    """How many legal plays each row has with its roll, as int64. A pass counts one, and a finished game none."""
    return Stages(rows, rolls, threads).count()


def successors(rows, rolls, out=None, threads=1):
    """The positions that each row's legal plays leave, as (children, offsets).

    Row i's children are `children[offsets[i]:offsets[i + 1]]`, in the order of `Position.plays`. With `out`, an array
    of `POSITION` that is large enough, `children` is a view of its beginning, and the rest of it may be overwritten.
    """
    cdef Stages stages = Stages(rows, rolls, threads)
    cdef View offsets = new_view((stages.rows.at.length + 1,), INT64)
    cdef int64_t* places = <int64_t*>offsets.at.data
    places[0] = 0
    if out is None:
        return stages.new_children(places), offsets.array
    return stages.children_in(output_view(out, POSITION, 1, (stages.rows, stages.rolls)), places), offsets.array


def playouts(rows, seed=None, threads=1):
    """Each row's final position after uniformly random play.

    A playout depends only on the seed, its index and its row. With no seed, each call draws a fresh one.
    """
    cdef Playouts job = Playouts()
    job.rows, job.seed = rows_view(rows), checked_seed(seed)
    job.ends = new_view((job.rows.at.length,), POSITION)
    cdef Py_ssize_t reached = job.run(job.rows.at.length, GAMES_PER_CHUNK, checked_threads(threads))
    if reached < job.rows.at.length:
        raise_for_row(job.rows, None, reached)
    return job.ends.array
