from libc.stdint cimport uint64_t

from nardy_core.engine.bearoff cimport BearOffTable
from nardy_core.engine.evaluator cimport verdict_t
from nardy_core.kernel.position cimport position_t


cdef struct known_t:
    uint64_t low
    uint64_t high
    double chance


cdef struct memo_t:
    # It begins as zeros, serves any number of positions, and ends with `forget`.
    known_t* known
    bint is_out_of_memory


cdef bint settle_mars_race(
    memo_t* memo, BearOffTable table, const position_t* position, verdict_t* verdict
) noexcept nogil
cdef void forget(memo_t* memo) noexcept nogil
