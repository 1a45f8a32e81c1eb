cimport cython

from nardy_core.engine.bearoff cimport BearOffTable
from nardy_core.engine.cube cimport ladder_t, worth_t
from nardy_core.engine.evaluator cimport NativeEvaluator, verdict_t
from nardy_core.engine.two_sided cimport TwoSidedTable
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport position_t


cdef struct appraisal_t:
    position_t position
    verdict_t verdict
    worth_t held  # Where the side on turn does not double now.
    bint is_running
    bint may_double
    bint is_settled  # Looking further ahead would add nothing.


@cython.final
cdef class Appraiser(NativeEvaluator):
    cdef NativeEvaluator below
    cdef ladder_t ladder
    cdef bint has_stakes
    cdef double point
    cdef double contact_life
    cdef double race_life
    cdef BearOffTable one_sided  # Both are None, unless the values are a network's.
    cdef TwoSidedTable two_sided
    cdef BearOffTable races  # None, unless checkers are paid for,
    cdef double most_checkers[2]  # and then no more than so many to each side.

    cdef double life_at(self, const position_t* position) noexcept nogil
    cdef double checkers_won(self, const position_t* position, const verdict_t* verdict, int side) noexcept nogil
    cdef void price(self, const position_t* position, verdict_t* verdict) noexcept nogil
    cdef void at_sight(self, appraisal_t* appraisal, position_t* scratch) noexcept nogil
