"""One side's checkers. Point p, in the side's own numbering, has index p - 1: a nibble in a side, a bit in a mask."""

from libc.stdint cimport uint32_t, uint64_t

from nardy_core.kernel.bits cimport (
    REVERSED_BYTE, nibble_at, nibble_sum, nibbles_above, side_add, side_and, side_high, side_low, side_of, side_t,
    side_xor,
)


cdef enum:
    CHECKERS = 15
    FEW_CHECKERS = 3  # In hypergammon.
    HEAD_INDEX = 23
    BAR_INDEX = 24

    HEAD = 1 << HEAD_INDEX
    BAR = 1 << BAR_INDEX
    HOME = 0x3F
    POINTS = 0xFFFFFF
    OUTSIDE = (POINTS | BAR) & ~HOME


cdef inline uint32_t bit(uint32_t index) noexcept nogil:
    return <uint32_t>1 << index


cdef inline uint32_t held(side_t side) noexcept nogil:
    return nibbles_above(side, 0)


cdef inline uint32_t stacked(side_t side) noexcept nogil:
    """The points with two checkers or more."""
    return nibbles_above(side, 1)


cdef inline uint32_t checkers(side_t side) noexcept nogil:
    return nibble_sum(side)


cdef inline uint32_t checkers_outside(side_t side) noexcept nogil:
    return nibble_sum(side_and(side, side_of(~<uint64_t>0xFFFFFF, ~<uint64_t>0)))


cdef inline bint has_full_head(const side_t* side) noexcept nogil:
    return nibble_at(side, HEAD_INDEX) == CHECKERS


cdef inline int word_pips(uint64_t word) noexcept nogil:
    """Nibble i times i + 1, summed in a product's top byte. With 15 checkers no byte on the way passes 240."""
    cdef uint64_t even = word & 0x0F0F0F0F0F0F0F0FULL, odd = word >> 4 & 0x0F0F0F0F0F0F0F0FULL
    return even * 0x01030507090B0D0FULL + odd * 0x020406080A0C0E10ULL >> 56


cdef inline int pips(const side_t* side) noexcept nogil:
    cdef uint64_t high = side_high(side[0]) & 0xFFFFFFFFFULL
    return word_pips(side_low(side[0])) + word_pips(high) + 16 * nibble_sum(side_of(0, high))


cdef inline bint same_checkers(side_t a, side_t b) noexcept nogil:
    cdef side_t difference = side_xor(a, b)
    return not (side_low(difference) | side_high(difference) << 28)


cdef inline side_t with_checkers(side_t side, uint32_t index, uint64_t count) noexcept nogil:
    """Adds to a point, which must not come to hold more than 15."""
    count <<= index % 16 * 4
    return side_add(side, side_of(count, 0) if index < 16 else side_of(0, count))


cdef inline uint32_t across(uint32_t mask) noexcept nogil:
    """The same points as the other side of a long game numbers them."""
    return (mask << 12 | mask >> 12) & POINTS


cdef inline uint32_t facing(uint32_t mask) noexcept nogil:
    """The same points as the other side of a short game numbers them. The bar is dropped."""
    return REVERSED_BYTE[mask & 255] << 16 | REVERSED_BYTE[mask >> 8 & 255] << 8 | REVERSED_BYTE[mask >> 16 & 255]
