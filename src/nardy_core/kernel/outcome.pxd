"""Whether bearing off has ended a game, and who has won it."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.board cimport BAR, CHECKERS, HOME, checkers, facing, held
from nardy_core.kernel.position cimport (
    BLACK, DRAW_ENDING, GIVEAWAY_ENDING, WHITE, ending_of, position_t, rules_of, turn_of,
)
from nardy_core.kernel.rules cimport HITS


cdef enum:
    # After UNFINISHED, in the order of OutcomeKind in _values.py.
    UNFINISHED, OIN, MARS, KOKS, DRAW, STALEMATE, GIVEAWAY


cdef struct outcome_t:
    int kind
    int winner  # -1 without one.
    int points


cdef inline bint is_borne_off(const position_t* position) noexcept nogil:
    """Whether bearing off has ended the game. Under the ending 'draw', Black answers White's finish with a roll."""
    if not held(position.sides[BLACK]):
        return True
    return not held(position.sides[WHITE]) and not (ending_of(position) == DRAW_ENDING and turn_of(position) == BLACK)


cdef inline bint has_koks(uint32_t rules) noexcept nogil:
    return rules & HITS != 0


cdef inline outcome_t borne_off_outcome(const position_t* position) noexcept nogil:
    cdef int finisher = BLACK if held(position.sides[WHITE]) else WHITE
    cdef uint32_t left = held(position.sides[finisher ^ 1])
    if not left:
        return outcome_t(DRAW, -1, 0)
    if ending_of(position) == GIVEAWAY_ENDING:
        return outcome_t(GIVEAWAY, finisher ^ 1, 1)
    if checkers(position.sides[finisher ^ 1]) < CHECKERS:
        return outcome_t(OIN, finisher, 1)
    if has_koks(rules_of(position)) and left & (BAR | facing(HOME)):
        return outcome_t(KOKS, finisher, 3)
    return outcome_t(MARS, finisher, 2)


cdef inline int points_for(outcome_t outcome, int side) noexcept nogil:
    """What a side has won, which is negative if it has lost."""
    return outcome.points if outcome.winner == side else -outcome.points
