"""Lets threads fill one output, in which each row's place depends on the sizes of all the rows before it.

Counting those first would take most of the time that making them does. So the place is handed from chunk to chunk. A
thread begins its chunk in a buffer, goes on in the output as soon as the place reaches it, hands the place on, and only
then copies the buffer. Two threads fall half a chunk apart, and so copy less than half of the children.
"""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from nardy_core.engine.generator cimport generator, output_t, stages_t
from nardy_core.engine.system cimport shared_load, shared_store
from nardy_core.engine.workers cimport Job, wait_for
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport PLAY_ROOM


cdef enum:
    ROWS_PER_CHUNK = 512
    ROWS_PER_LOOK = 32  # Between two looks for the place.
    BUFFER_ROWS = 40 * ROWS_PER_CHUNK  # Twice what as many backgammon rolls have on average.


@cython.final
@cython.internal
cdef class Relay(Job):
    """Item i is row `first + i`."""

    cdef stages_t stages
    cdef Py_ssize_t first
    cdef int64_t* offsets
    cdef output_t output
    cdef int64_t front  # Shared: the last row whose offset is final.

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        return self.expand(self.first + start, self.first + stop, scratch) - self.first

    cdef Py_ssize_t work_ahead(
        self, Py_ssize_t start, Py_ssize_t stop, output_t* buffer, position_t* scratch
    ) noexcept nogil:
        """Gives the first row that is not in the buffer. A bad row is left for the pass in place to meet again."""
        cdef Py_ssize_t row = start, goal = start
        while row == goal < stop and shared_load(&self.front) != start:
            goal = min(row + ROWS_PER_LOOK, stop)
            row = generator.expand_rows(&self.stages, row, goal, self.offsets + 1, buffer, scratch)
        return row

    cdef Py_ssize_t expand(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef output_t output = self.output, buffer = output_t(scratch + <int>PLAY_ROOM, 0, BUFFER_ROWS)
        cdef Py_ssize_t row, reached = self.work_ahead(start, stop, &buffer, scratch)
        if shared_load(&self.front) != start and not wait_for(self, &self.front, start):
            return start
        cdef int64_t place = self.offsets[start]
        output.written = place + buffer.written
        if output.written > output.limit:
            return start
        for row in range(start, reached):
            self.offsets[row + 1] += place
        reached = generator.expand_rows(&self.stages, reached, stop, self.offsets + 1, &output, scratch)
        if reached == stop:
            shared_store(&self.front, stop)
        memcpy(output.rows + place, buffer.rows, buffer.written * sizeof(position_t))
        return reached


cdef Py_ssize_t expand_on_threads(
    const stages_t* stages, Py_ssize_t first, int64_t* offsets, output_t output, int threads
) except -1:
    """Writes the children of the rows from `first` on, after `offsets[first]`, and the offsets that follow.

    Gives the number of rows, or else a row at which to go on: it or a later one is bad, or has no room.
    """
    cdef Relay relay = Relay()
    relay.stages, relay.offsets, relay.output = stages[0], offsets, output
    relay.first = relay.front = first
    relay.extra_scratch = BUFFER_ROWS * sizeof(position_t) if threads > 1 else 0
    return first + relay.run(stages.rows.length - first, ROWS_PER_CHUNK, threads)
