"""The stages that can come next: the 21 rolls, or the one stage of a position that owes dice."""

from libc.stdint cimport uint32_t, uint64_t

from nardy_core.kernel.position cimport owed_steps, position_t, progress_of


cdef enum:
    ROLL_COUNT = 21


cdef struct dice_t:
    uint32_t large
    uint32_t small


cdef inline bint owes_dice(const position_t* position) noexcept nogil:
    return owed_steps(progress_of(position)) != 0


cdef inline bint is_playable(const position_t* position, uint64_t first, uint64_t second) noexcept nogil:
    """Whether these are dice, or are ignored because the position owes others."""
    return first - 1 < 6 and second - 1 < 6 or owes_dice(position)


cdef inline int next_stages(const position_t* position) noexcept nogil:
    """How many there are. Stage n has `nth_roll(n)`, which owed dice ignore."""
    return 1 if owes_dice(position) else ROLL_COUNT


cdef inline dice_t nth_roll(uint32_t nth) noexcept nogil:
    """1-1, 2-1, 2-2, 3-1 and so on."""
    cdef uint32_t large = 1
    while nth >= large:
        nth -= large
        large += 1
    return dice_t(large, nth + 1)


cdef inline int roll_ways(dice_t dice) noexcept nogil:
    """In how many of the 36 ways the dice fall so."""
    return 1 if dice.large == dice.small else 2


cdef inline double roll_chance(dice_t dice) noexcept nogil:
    return roll_ways(dice) / 36.0
