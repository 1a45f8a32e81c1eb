"""The loop that checks each row of an array, and writes one fact about it."""

cimport cython

from nardy_core._arrays.views cimport View, new_view, raise_for_row, rows_view
from nardy_core.engine.rows cimport read_row, strided_t
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport position_t


cdef enum:
    ROWS_PER_CHUNK = 16384


@cython.final
@cython.internal
cdef class Measuring(Job):
    cdef strided_t rows
    cdef strided_t out
    cdef measure_t measure

    cdef Py_ssize_t work(self, Py_ssize_t row, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef strided_t rows = self.rows, out = self.out
        cdef position_t position
        while row < stop and read_row(&rows, row, &position):
            self.measure(&position, out.data + row * out.stride, scratch)
            row += 1
        return row


cdef object measure_into(View rows, measure_t measure, View out):
    """Fills the same row of `out`, whose array it returns."""
    cdef Measuring job = Measuring()
    job.rows, job.out, job.measure = rows.at, out.at, measure
    cdef Py_ssize_t reached = job.run(rows.at.length, ROWS_PER_CHUNK, 1)
    if reached < rows.at.length:
        raise_for_row(rows, None, reached)
    return out.array


cdef object measured(object rows, measure_t measure, tuple row_shape, object dtype):
    cdef View given = rows_view(rows)
    return measure_into(given, measure, new_view((given.at.length, *row_shape), dtype))
