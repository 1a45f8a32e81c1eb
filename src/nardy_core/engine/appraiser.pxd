cimport cython

from nardy_core.engine.bearoff cimport BearOffTable
from nardy_core.engine.cube cimport ladder_t, worth_t
from nardy_core.engine.evaluator cimport NativeEvaluator, verdict_t
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport position_t


cdef struct appraisal_t:
    verdict_t verdict
    worth_t held  # Where the side on turn does not double now.
    bint may_double


@cython.final
cdef class Staked(NativeEvaluator):
    cdef NativeEvaluator below
    cdef ladder_t ladder
    cdef double contact_life
    cdef double race_life
    cdef BearOffTable races  # None, unless checkers are paid for,
    cdef double most_checkers[2]  # and then no more than so many to each side.

    cdef double life_at(self, const position_t* position) noexcept nogil
    cdef double checkers_won(self, const position_t* position, const verdict_t* verdict, int side) noexcept nogil
    cdef bint appraise(
        self, Job job, const position_t* position, int depth, appraisal_t* appraisal, position_t* scratch
    ) noexcept nogil
    cdef bint look_ahead(
        self, Job job, const position_t* position, int depth, appraisal_t* appraisal, position_t* scratch
    ) noexcept nogil
