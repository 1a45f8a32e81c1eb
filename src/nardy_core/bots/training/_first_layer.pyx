"""The parts of a training step that numpy cannot do quickly: the first layer, whose inputs are few, and Adam."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uintptr_t

from nardy_core._arrays.views cimport View, new_view, view_of
from nardy_core.engine.network.arithmetic cimport LEVELS, PART_SLOTS, PARTS, TILE, adam_t, samples_t
from nardy_core.engine.network.path cimport path
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport PLAY_ROOM

import numpy as np


cdef enum:
    CACHE_LINE = 64  # A row that straddles one more of them than it must is a quarter slower to add.
    MOST_SAMPLES = 1 << 20


cdef View floats_view(object array, tuple shape):
    if array.dtype != np.float32 or array.shape != shape or not array.flags.carray:
        raise ValueError(f"a writable and contiguous float32 array of shape {shape} is needed")
    return view_of(array)


@cython.final
cdef class SparseInputs(Job):
    """The inputs of a batch, from a row of levels for each sample.

    Threads share the work out by tiles, so their number changes no result.
    """

    cdef View rows
    cdef View starts
    cdef View source
    cdef View target
    cdef samples_t samples
    cdef bint goes_back
    cdef int width
    cdef int threads

    def __cinit__(self, levels, int threads):
        count, slots = levels.shape
        if levels.dtype != np.uint8 or not 0 < slots <= PARTS * PART_SLOTS or count > MOST_SAMPLES:
            raise ValueError("the levels must be as levels_of gives them")
        self.rows, self.starts = new_view((count * slots + 1,), np.uint16), new_view((count + 1,), np.int32)
        self.samples = samples_t(<uint16_t*>self.rows.at.data, <int32_t*>self.starts.at.data, count, slots)
        self.threads, self.extra_scratch = threads, slots * LEVELS * TILE * sizeof(float) + CACHE_LINE
        self.list_rows(view_of(np.ascontiguousarray(levels)))

    cdef void list_rows(self, View levels) noexcept:
        cdef int sample, slot, level, listed = 0, slots = self.samples.slots
        cdef const uint8_t* given = <uint8_t*>levels.at.data
        cdef uint16_t* row = <uint16_t*>self.rows.at.data
        cdef int32_t* start = <int32_t*>self.starts.at.data
        start[0] = 0
        for sample in range(self.samples.count):
            for slot in range(slots):
                level = given[sample * slots + slot] % <unsigned>LEVELS
                row[listed] = slot * LEVELS + level
                listed += level != 0
            start[sample + 1] = listed

    def times(self, weights):
        """`inputs @ weights`."""
        return self.product(weights, self.samples.slots * (LEVELS - 1), self.samples.count, False)

    def transposed_times(self, errors):
        """`inputs.T @ errors`."""
        return self.product(errors, self.samples.count, self.samples.slots * (LEVELS - 1), True)

    cdef object product(self, object matrix, int length, int result_length, bint goes_back):
        self.width, self.goes_back = matrix.shape[1], goes_back
        if self.width % TILE:
            raise ValueError(f"a first layer cannot have {self.width} units")
        self.source = floats_view(matrix, (length, self.width))
        self.target = new_view((result_length, self.width), np.float32)
        self.run(self.width // TILE, 1, self.threads)
        return self.target.array

    cdef Py_ssize_t work(self, Py_ssize_t nth, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef const float* source = <float*>self.source.at.data + nth * TILE
        cdef float* target = <float*>self.target.at.data + nth * TILE
        cdef float* tile = <float*>(<uintptr_t>(scratch + <int>PLAY_ROOM) + CACHE_LINE & ~<uintptr_t>(CACHE_LINE - 1))
        if self.goes_back:
            path.spread_errors(&self.samples, source, target, self.width, tile)
        else:
            path.sum_rows(&self.samples, source, target, self.width, tile)
        return stop


def adam_steps(gradient, moments, adam_t adam):
    """Turns a gradient into the step to take against it, in place. `moments` is two arrays of its shape, stacked."""
    cdef View given = floats_view(gradient, gradient.shape), kept = floats_view(moments, (2, *gradient.shape))
    path.adam_steps(<float*>given.at.data, <float*>kept.at.data, gradient.size, &adam)
    return gradient
