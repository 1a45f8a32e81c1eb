cimport cython
from libc.stdint cimport int64_t

from nardy_core.engine.evaluator cimport NativeEvaluator, verdict_t
from nardy_core.kernel.bits cimport side_t
from nardy_core.kernel.board cimport OUTSIDE, held
from nardy_core.kernel.position cimport BLACK, WHITE, position_t


cdef enum:
    # Why the table does not cover a position, in the order of _REFUSALS in bots/bearoff.py.
    COVERED, OTHER_BEAR_OFF, OTHER_GOAL, CONTACT, NOT_HOME, OTHER_DOUBLES


cdef struct goal_t:
    double* chances  # For each board, the chance of needing each number of rolls.
    double* means
    unsigned char* longest  # The most rolls that each board can need.
    int columns


@cython.final
cdef class BearOffTable(NativeEvaluator):
    cdef position_t* memory
    cdef int64_t solved  # Shared: how many boards, from the first on.
    cdef goal_t finish
    cdef goal_t first_off


cdef int index_of(const side_t* side) noexcept nogil
cdef side_t with_board(side_t side, int index) noexcept nogil
cdef void begin_solving() noexcept nogil
cdef void end_solving() noexcept nogil
cdef int refusal(const position_t* position) noexcept nogil
cdef void solve_for(BearOffTable table, const side_t* side) noexcept nogil
cdef const double* rolls_needed(const goal_t* goal, const side_t* side) noexcept nogil
cdef double mean_rolls(const goal_t* goal, const side_t* side) noexcept nogil
cdef void judge_race(BearOffTable table, const position_t* position, verdict_t* verdict) noexcept nogil


cdef inline bint __fastcall may_be_settled(const position_t* position) noexcept nogil:
    """A quick test that every row passes which the table covers, or in which a side has borne off."""
    cdef unsigned white = held(position.sides[WHITE]), black = held(position.sides[BLACK])
    return not ((white | black) & OUTSIDE and white and black)
