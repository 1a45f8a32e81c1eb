"""Whether bearing off has ended a game, and who has won it."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.board cimport BAR, HOME, checkers, facing, held
from nardy_core.kernel.contact cimport in_contact
from nardy_core.kernel.position cimport (
    BLACK, DRAW_ENDING, GIVEAWAY_ENDING, WHITE, ending_of, house_rules_of, position_t, rules_of, turn_of,
)
from nardy_core.kernel.rules cimport HITS, full_side, has_koks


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


cdef inline uint32_t __fastcall borne_off(const position_t* position, int side) noexcept nogil:
    return full_side(house_rules_of(position)) - checkers(position.sides[side])


cdef inline int __fastcall most_to_lose(const position_t* position, int side) noexcept nogil:
    """The most points that a side can still lose, if koks counts. At the end of a game, that is what it has lost."""
    cdef uint32_t left = held(position.sides[side])
    if ending_of(position) == GIVEAWAY_ENDING:
        return 1
    if rules_of(position) & HITS and in_contact(position):
        # A hit can send any checker back.
        left = BAR
    return 1 if borne_off(position, side) else 3 if left & (BAR | facing(HOME)) else 2


cdef inline outcome_t borne_off_outcome(const position_t* position) noexcept nogil:
    cdef int finisher = BLACK if held(position.sides[WHITE]) else WHITE
    if not held(position.sides[finisher ^ 1]):
        return outcome_t(DRAW, -1, 0)
    if ending_of(position) == GIVEAWAY_ENDING:
        return outcome_t(GIVEAWAY, finisher ^ 1, 1)
    cdef int points = min(most_to_lose(position, finisher ^ 1), 2 + has_koks(rules_of(position)))
    return outcome_t(OIN if points == 1 else MARS if points == 2 else KOKS, finisher, points)


cdef inline int points_for(outcome_t outcome, int side) noexcept nogil:
    """What a side has won, which is negative if it has lost."""
    return outcome.points if outcome.winner == side else -outcome.points
