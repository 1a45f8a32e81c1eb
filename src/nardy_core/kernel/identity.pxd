"""What makes positions the same: a hash, and the same game with the colours swapped."""

from libc.stdint cimport uint32_t, uint64_t

from nardy_core.kernel.bits cimport side_high, side_low
from nardy_core.kernel.position cimport (
    BLACK, DRAW_ENDING, TURN, WHITE, ending_of, game_of, position_t, progress_of, rules_of, toggled, turn_of,
)
from nardy_core.kernel.rng cimport scramble
from nardy_core.kernel.rules cimport OPENS_TWO


cdef inline uint64_t position_hash(const position_t* position) noexcept nogil:
    """Users store these, so it never changes."""
    cdef uint64_t mixed = 0
    cdef int side
    for side in range(2):
        mixed = scramble(scramble(mixed ^ side_low(position.sides[side])) ^ side_high(position.sides[side]))
    return mixed


cdef inline bint treats_colours_alike(const position_t* position) noexcept nogil:
    return rules_of(position) & OPENS_TWO in (0, OPENS_TWO) and ending_of(position) != DRAW_ENDING


cdef inline position_t flipped(const position_t* position) noexcept nogil:
    """The sides change places, each with its count of early rolls. The game and the turn in progress stay in theirs."""
    cdef uint32_t game = game_of(position) | turn_of(position) * <uint32_t>TURN, progress = progress_of(position)
    cdef position_t swapped
    swapped.sides[WHITE] = toggled(position.sides[BLACK], progress ^ game ^ TURN)
    swapped.sides[BLACK] = toggled(position.sides[WHITE], game ^ progress)
    return swapped
