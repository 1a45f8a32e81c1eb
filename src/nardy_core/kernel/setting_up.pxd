"""A position of which nothing is known but the game, the checkers and the side on turn."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.board cimport has_full_head
from nardy_core.kernel.position cimport EARLY_SHIFT, position_t, rules_of, toggled
from nardy_core.kernel.rules cimport counted_rolls


cdef inline uint32_t implied_early_rolls(const position_t* position, int side) noexcept nogil:
    """The early rolls that a side has left."""
    return counted_rolls(rules_of(position), side) if has_full_head(&position.sides[side]) else 0


cdef inline void mark_early_rolls(position_t* position) noexcept nogil:
    """In a position that has none marked."""
    cdef int side
    for side in range(2):
        position.sides[side] = toggled(position.sides[side], implied_early_rolls(position, side) << EARLY_SHIFT)
