"""The 32 bytes of a position, as docs/formats.md lays them out: White's side, then Black's.

White's tail holds what describes the game, and Black's the turn in progress.
"""

from libc.stdint cimport uint32_t, uint64_t

from nardy_core.kernel.bits cimport side_of, side_t, side_tail, side_xor
from nardy_core.kernel.rules cimport HOUSE_RULES, switches


cdef struct position_t:
    side_t sides[2]


cdef enum:
    WHITE, BLACK


cdef enum:
    NORMAL, DRAW_ENDING, GIVEAWAY_ENDING


cdef enum:
    FORMAT_VERSION = 1

    # In both tails: how many of the side's counted rolls are still to come.
    EARLY_SHIFT = 4
    EARLY_ROLLS = 7 << EARLY_SHIFT

    # In White's tail.
    RULE_SET_SHIFT = 8
    VERSION_SHIFT = 16
    ENDING_SHIFT = 18
    TURN_SHIFT = 20
    RULE_SET = 255 << RULE_SET_SHIFT
    ENDING = 3 << ENDING_SHIFT
    TURN = 1 << TURN_SHIFT
    WHITE_BITS = HOUSE_RULES | 0x1FFF7F

    # In Black's tail.
    OWED_DIE_SHIFT = 8
    OWED_STEPS_SHIFT = 11
    INHERITED = 1 << 14  # The owed steps are the opponent's leftovers,
    CANCELLED = 1 << 15  # and no higher dice follow them.
    REROLLING = 1 << 16
    HEAD_SPENT = 1 << 17  # The run has used its head allowance.
    PROGRESS = 0x3FF00
    BLACK_BITS = PROGRESS | 0x7F


cdef inline uint32_t rule_set_of(const position_t* position) noexcept nogil:
    return side_tail(&position.sides[WHITE]) >> RULE_SET_SHIFT & 255


cdef inline uint32_t house_rules_of(const position_t* position) noexcept nogil:
    return side_tail(&position.sides[WHITE]) & HOUSE_RULES


cdef inline uint32_t mix_of(const position_t* position) noexcept nogil:
    """A mix is a rule set's id with the bits of its house rules added."""
    return rule_set_of(position) | house_rules_of(position)


cdef inline uint32_t rules_of(const position_t* position) noexcept nogil:
    return switches(rule_set_of(position)) | house_rules_of(position)


cdef inline uint32_t version_of(const position_t* position) noexcept nogil:
    return side_tail(&position.sides[WHITE]) >> VERSION_SHIFT & 3


cdef inline uint32_t ending_of(const position_t* position) noexcept nogil:
    return side_tail(&position.sides[WHITE]) >> ENDING_SHIFT & 3


cdef inline uint32_t turn_of(const position_t* position) noexcept nogil:
    return side_tail(&position.sides[WHITE]) >> TURN_SHIFT & 1


cdef inline uint32_t early_rolls(const position_t* position, uint32_t side) noexcept nogil:
    return (side_tail(&position.sides[side]) & EARLY_ROLLS) >> EARLY_SHIFT


cdef inline uint32_t progress_of(const position_t* position) noexcept nogil:
    """The turn in progress, which is zero when an ordinary roll is due."""
    return side_tail(&position.sides[BLACK]) & PROGRESS


cdef inline uint32_t owed_die(uint32_t progress) noexcept nogil:
    return progress >> OWED_DIE_SHIFT & 7


cdef inline uint32_t owed_steps(uint32_t progress) noexcept nogil:
    return progress >> OWED_STEPS_SHIFT & 7


cdef inline uint32_t owing(uint32_t die, uint32_t steps) noexcept nogil:
    return die << OWED_DIE_SHIFT | steps << OWED_STEPS_SHIFT


cdef inline uint32_t game_bits(uint32_t mix, uint32_t ending, uint32_t turn) noexcept nogil:
    """What White's tail says of the game."""
    return (
        (mix & ~HOUSE_RULES) << RULE_SET_SHIFT | mix & HOUSE_RULES
        | FORMAT_VERSION << VERSION_SHIFT | ending << ENDING_SHIFT | turn << TURN_SHIFT
    )


cdef inline uint32_t game_of(const position_t* position) noexcept nogil:
    """The bits of White's tail that stay the same all through a game."""
    return game_bits(mix_of(position), ending_of(position), WHITE)


cdef inline side_t toggled(side_t side, uint32_t tail_bits) noexcept nogil:
    return side_xor(side, side_of(0, <uint64_t>tail_bits << 32))
