cimport cython

from nardy_core.engine.evaluator cimport Evaluator
from nardy_core.kernel.bits cimport side_t
from nardy_core.kernel.position cimport position_t


cdef enum:
    # Why the table does not cover a position, in the order of _REFUSALS in bots/bearoff.py.
    COVERED, OTHER_BEAR_OFF, OTHER_DOUBLES, OTHER_GOAL, CONTACT, NOT_HOME


cdef struct goal_t:
    double* chances  # For each board, the chance of needing each number of rolls.
    double* means
    int columns


@cython.final
cdef class BearOffTable(Evaluator):
    cdef bytearray memory
    cdef goal_t finish
    cdef goal_t first_off


cdef int refusal(const position_t* position) noexcept nogil
cdef const double* rolls_needed(const goal_t* goal, const side_t* side) noexcept nogil
