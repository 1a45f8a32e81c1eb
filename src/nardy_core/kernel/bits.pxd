"""Declarations for bits.h. The two index functions need a mask that is not zero."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef extern from "nardy_core/kernel/bits.h" nogil:
    ctypedef struct side_t:
        pass

    side_t side_of(uint64_t low, uint64_t high)
    uint64_t side_low(side_t side)
    uint64_t side_high(side_t side)
    side_t side_add(side_t a, side_t b)
    side_t side_and(side_t a, side_t b)
    side_t side_xor(side_t a, side_t b)
    uint32_t side_tail(const side_t* side)

    uint32_t nibble_at(const side_t* side, size_t index)
    uint32_t nibbles_above(side_t side, int floor)
    uint32_t nibble_sum(side_t side)

    size_t lowest_index(uint64_t mask)
    size_t nth_index(uint32_t mask, uint32_t nth)
    uint32_t highest_index(uint32_t mask)
    uint32_t popcount(uint32_t mask)
    uint32_t wide_popcount(uint64_t mask)
    bint rarely(bint condition)

    const uint8_t REVERSED_BYTE[256]
