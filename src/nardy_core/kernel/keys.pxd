"""GNU Backgammon's key of a board, which is the same for either colour."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from nardy_core.kernel.bits cimport nibble_at, side_t
from nardy_core.kernel.board cimport BAR_INDEX, checkers


cdef enum:
    KEY_BYTES = 10


cdef inline uint64_t unary(const side_t* side) noexcept nogil:
    """A side in a key: for each place a one for every checker, and then a zero. It takes 40 bits at most."""
    cdef uint64_t bits = 0
    cdef int at
    for at in range(BAR_INDEX, -1, -1):
        bits = ((2 * bits + 1) << nibble_at(side, at)) - 1
    return bits


cdef inline void write_key(uint8_t* key, const side_t* first, uint64_t first_bits, uint64_t second_bits) noexcept nogil:
    """The bits are the `unary` of each side, which a caller may have kept."""
    cdef uint32_t at, shift = BAR_INDEX + 1 + checkers(first[0])
    cdef uint64_t low = first_bits | second_bits << shift, high = second_bits >> (64 - shift)
    for at in range(<uint32_t>KEY_BYTES):
        key[at] = <uint8_t>((low if at < 8 else high) >> at % 8 * 8)
