cimport cython

from nardy_core.engine.cube cimport ladder_t, worth_t
from nardy_core.engine.evaluator cimport verdict_t
from nardy_core.kernel.position cimport position_t


@cython.final
cdef class TwoSidedTable:
    cdef ladder_t ladder
    cdef void* shelves[8]  # One for each kind of game.


cdef bint is_short_bear_off(const position_t* position) noexcept nogil
cdef bint write_exact_values(
    TwoSidedTable table, const position_t* position, worth_t* held, verdict_t* verdict
) noexcept nogil
