from libc.stdint cimport int64_t, uint32_t

from nardy_core.engine.rows cimport strided_t
from nardy_core.kernel.outcome cimport outcome_t
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.rng cimport rng_t
from nardy_core.kernel.stage cimport stage_t


cdef struct stages_t:
    # Unchecked rows with their rolls.
    strided_t rows
    strided_t rolls


cdef struct output_t:
    position_t* rows
    int64_t written
    int64_t limit


cdef struct generator_t:
    # The kernel's functions of the same names. Each last argument has PLAY_ROOM rows.
    int (*successors)(const position_t*, uint32_t, uint32_t, position_t*) noexcept nogil
    int (*count_successors)(const position_t*, uint32_t, uint32_t, position_t*) noexcept nogil
    bint (*play_at_random)(position_t*, uint32_t, uint32_t, rng_t*, position_t*) noexcept nogil
    bint (*settle)(stage_t*, const position_t*, uint32_t, uint32_t, position_t*) noexcept nogil
    outcome_t (*outcome_of)(const position_t*, position_t*) noexcept nogil

    # The loops of routines.pxd.
    Py_ssize_t (*count_rows)(const stages_t*, Py_ssize_t, Py_ssize_t, int64_t*, position_t*) noexcept nogil
    Py_ssize_t (*expand_rows)(const stages_t*, Py_ssize_t, Py_ssize_t, int64_t*, output_t*, position_t*) noexcept nogil


cdef generator_t generator
