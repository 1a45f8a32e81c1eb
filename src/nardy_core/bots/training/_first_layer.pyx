"""The parts of a training step that numpy cannot do quickly: the first layer, whose inputs are few, and Adam."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t

from nardy_core._arrays.views cimport View, new_view, view_of
from nardy_core.engine.network.arithmetic cimport LEVELS, PART_SLOTS, PARTS, TILE, adam_t, samples_t
from nardy_core.engine.network.path cimport path
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport PLAY_ROOM

import numpy as np


cdef View aligned_zeros(tuple shape):
    """A row that straddles one more cache line than it must is a quarter slower to add."""
    size = 4 * int(np.prod(shape))
    memory = np.zeros(size + 64, np.uint8)
    return view_of(memory[-memory.ctypes.data % 64:][:size].view(np.float32).reshape(shape))


cdef View floats_view(object array, tuple shape):
    if array.dtype != np.float32 or array.shape != shape or not array.flags.carray:
        raise ValueError(f"a writable and contiguous float32 array of shape {shape} is needed")
    return view_of(array)


@cython.final
cdef class FirstLayer(Job):
    """A table of (slot, level, unit) that learns. Threads share it out by tiles, so their number changes no result."""

    cdef View tiles
    cdef View moments
    cdef View rows
    cdef View starts
    cdef View per_sample  # The sums on the way forward, and their errors on the way back.
    cdef samples_t samples
    cdef adam_t adam
    cdef bint is_learning
    cdef int slots
    cdef int width
    cdef int threads

    def __cinit__(self, table, int threads):
        self.slots, _, self.width = table.shape
        if not (0 < self.slots <= PARTS * PART_SLOTS and self.width > 0):
            raise ValueError(f"a first layer cannot have the shape {table.shape}")
        self.tiles = aligned_zeros((self.width // TILE, self.slots, LEVELS, TILE))
        self.tiles.array[:] = table.reshape(self.slots, LEVELS, self.width // TILE, TILE).transpose(2, 0, 1, 3)
        self.moments = aligned_zeros((self.width // TILE, self.slots, 2 * LEVELS, TILE))
        self.threads, self.extra_scratch = threads, self.tiles.at.stride

    def table(self):
        return self.tiles.array.transpose(1, 2, 0, 3).reshape(self.slots, LEVELS, self.width).copy()

    def forward(self, levels):
        """The sums for each sample. `levels` has a row for each, whose columns past this layer's slots are ignored."""
        if levels.dtype != np.uint8 or levels.shape[1:] != (PARTS * PART_SLOTS,) or len(levels) > 1 << 20:
            raise ValueError("the levels must be as levels_of gives them")
        self.list_rows(view_of(np.ascontiguousarray(levels)))
        self.per_sample, self.is_learning = new_view((self.samples.count, self.width), np.float32), False
        self.run(self.tiles.at.length, 1, self.threads)
        return self.per_sample.array

    def learn(self, errors, adam_t adam):
        """Takes a step, given the loss's gradient by each sum of the last `forward`."""
        self.per_sample = floats_view(errors, (self.samples.count, self.width))
        self.adam, self.is_learning = adam, True
        self.run(self.tiles.at.length, 1, self.threads)

    cdef int list_rows(self, View levels) except -1:
        cdef int sample, slot, level, listed = 0, count = levels.at.length, slots = self.slots
        cdef View rows = new_view((count * slots + 1,), np.uint16), starts = new_view((count + 1,), np.int32)
        cdef const uint8_t* given = <uint8_t*>levels.at.data
        cdef uint16_t* row = <uint16_t*>rows.at.data
        cdef int32_t* start = <int32_t*>starts.at.data
        start[0] = 0
        for sample in range(count):
            for slot in range(slots):
                level = given[sample * PARTS * PART_SLOTS + slot] % <unsigned>LEVELS
                row[listed] = slot * LEVELS + level
                listed += level != 0
            start[sample + 1] = listed
        self.rows, self.starts, self.samples = rows, starts, samples_t(row, start, count)
        return 0

    cdef Py_ssize_t work(self, Py_ssize_t nth, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef float* tile = <float*>(self.tiles.at.data + nth * self.tiles.at.stride)
        cdef float* moments = <float*>(self.moments.at.data + nth * self.moments.at.stride)
        cdef float* columns = <float*>self.per_sample.at.data + nth * TILE
        cdef float* gradient = <float*>(scratch + <int>PLAY_ROOM)
        if self.is_learning:
            path.learn_tile(tile, moments, self.slots, &self.samples, columns, self.width, gradient, &self.adam)
        else:
            path.sum_rows(tile, &self.samples, columns, self.width)
        return stop


def adam_steps(gradient, moments, adam_t adam):
    """Turns a gradient into the step to take against it, in place. `moments` is two arrays of its shape, stacked."""
    cdef View given = floats_view(gradient, gradient.shape), kept = floats_view(moments, (2, *gradient.shape))
    path.adam_steps(<float*>given.at.data, <float*>kept.at.data, gradient.size, &adam)
    return gradient
