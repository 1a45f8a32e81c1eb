"""Networks as the engine's evaluators."""

cimport cython
from libc.stdint cimport int16_t, int32_t, uintptr_t
from libc.string cimport memcpy

from nardy_core.engine.evaluator cimport NativeEvaluator, verdict_t
from nardy_core.engine.network.arithmetic cimport (
    FIRST_WIDTH_STEP, LEVELS, MOST_LATER_UNITS, MOST_LAYERS, MOST_UNITS, PART_SLOTS, PART_STRIDE, PARTS, WIDTH_STEP,
    layer_t, net_t,
)
from nardy_core.engine.network.families cimport FAMILIES, family_of
from nardy_core.engine.network.path cimport FEWER_PARTS, HOUSE_SLOTS, OCTAVE, RESULTS, TURN_SLOTS, path
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport game_of, position_t


cdef enum:
    CACHE_LINE = 64

# The sizes that bots/networks/quantising.py must keep to.
SIZES = {
    "parts": PARTS, "part_slots": PART_SLOTS, "part_stride": PART_STRIDE, "levels": LEVELS, "results": RESULTS,
    "first_width_step": FIRST_WIDTH_STEP, "width_step": WIDTH_STEP, "most_units": MOST_UNITS,
    "most_later_units": MOST_LATER_UNITS, "most_layers": MOST_LAYERS, "octave": OCTAVE, "turn_slots": TURN_SLOTS,
    "house_slots": HOUSE_SLOTS, "fewer_parts": FEWER_PARTS,
}


@cython.final
cdef class Net:
    """Integer weights, as forward.h lays them out. Each later layer is (weights, biases, shift)."""

    cdef net_t net
    cdef list memory
    cdef bint is_scout

    def __cinit__(self, bytes table not None, bytes biases not None, list layers not None):
        self.memory, self.net.width, self.net.depth = [], len(biases) // sizeof(int16_t), len(layers)
        cdef int nth, width, inputs = self.net.width
        if not (0 < inputs <= MOST_UNITS and inputs % FIRST_WIDTH_STEP == 0 and 0 < self.net.depth <= MOST_LAYERS):
            raise ValueError("the engine cannot run a network of this shape")
        cdef size_t part_size = PART_STRIDE * LEVELS * inputs * sizeof(int16_t)
        self.net.parts = FEWER_PARTS if <size_t>len(table) < PARTS * part_size else PARTS
        self.net.table = <int16_t*>self.keep(table, self.net.parts * part_size)
        self.net.biases = <int16_t*>self.keep(biases, inputs * sizeof(int16_t))
        for nth, (weights, biases, shift) in enumerate(layers):
            width = len(biases) // sizeof(int32_t)
            self.is_scout = width == self.net.depth == 1
            if not (0 < width <= MOST_LATER_UNITS and (self.is_scout or width % WIDTH_STEP == 0) and 0 <= shift < 32):
                raise ValueError("the engine cannot run a layer of this shape")
            self.net.layers[nth] = layer_t(
                <int16_t*>self.keep(weights, inputs * width * sizeof(int16_t)),
                <int32_t*>self.keep(biases, width * sizeof(int32_t)),
                width,
                shift,
            )
            inputs = width

    cdef void* keep(self, bytes given, size_t size) except NULL:
        """An aligned copy."""
        if <size_t>len(given) != size:
            raise ValueError(f"the engine needs {size} bytes for these weights, not {len(given)}")
        room = bytearray(size + CACHE_LINE)
        self.memory.append(room)
        return memcpy(<void*>(<uintptr_t><char*>room + CACHE_LINE & ~<uintptr_t>(CACHE_LINE - 1)), <char*>given, size)


@cython.final
cdef class Nets(NativeEvaluator):
    """Gives each unfinished row to the Net of its family. They are all scouts, or none is."""

    cdef tuple owners  # They keep alive what `nets` points to.
    cdef const net_t* nets[<int>FAMILIES]
    cdef bint are_scouts

    def __cinit__(self, nets):
        cdef int family
        cdef Net net
        self.owners = tuple(nets)
        if len(self.owners) != FAMILIES:
            raise ValueError("every family needs a network")
        self.are_scouts = (<Net?>self.owners[0]).is_scout
        for family, net in enumerate(self.owners):
            if net is None or net.is_scout != self.are_scouts:
                raise ValueError("every family needs a network of the same kind")
            self.nets[family] = &net.net

    cdef bint judge(self, Job job, const position_t* rows, Py_ssize_t count, verdict_t* verdicts) noexcept nogil:
        cdef Py_ssize_t start, stop = 0
        cdef const net_t* net
        while stop < count:
            start, net = stop, self.nets[family_of(&rows[stop])]
            while stop < count and (
                game_of(&rows[stop]) == game_of(&rows[start]) or self.nets[family_of(&rows[stop])] == net
            ):
                stop += 1
            if self.are_scouts:
                path.scout_rows(net, rows + start, stop - start, verdicts + start)
            else:
                path.judge_rows(net, rows + start, stop - start, verdicts + start)
        return True
