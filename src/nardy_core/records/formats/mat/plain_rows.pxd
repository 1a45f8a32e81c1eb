"""The usual cell of a .mat row, read with few branches, because the length of a number cannot be predicted.

All that these functions leave is read word by word, and then by the kernel's `read_play`. A line is followed by a line
break or by the zero that ends its text, and neither is taken.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from nardy_core.kernel.bits cimport lowest_index, rarely
from nardy_core.kernel.notation cimport BAR_POINT, MAX_HOPS, cursor_t, hop_t, written_t


cdef inline void skip_padding(cursor_t* line) noexcept nogil:
    """Skips spaces, but perhaps not those in the last bytes of the line."""
    cdef uint64_t letters
    while line.end - line.at >= 8:
        memcpy(&letters, line.at, 8)
        letters ^= 0x2020202020202020ULL
        if letters:
            line.at += lowest_index(letters) // 8
            return
        line.at += 8


cdef inline unsigned take_digits(const char** at) noexcept nogil:
    """One or two. Where there is none, it gives a number that is no point."""
    cdef unsigned first = at[0][0] - c"0"
    if first > 9:
        return BAR_POINT + 1
    cdef unsigned second = at[0][1] - c"0", has_two = second <= 9
    at[0] += 1 + has_two
    return first + (-has_two & 9 * first + second)


cdef inline void take_plain_moves(cursor_t* line, cursor_t* moves, written_t* written) noexcept nogil:
    """Takes as many as are written like ` 13/7*`. `moves` gets their text, if there are any."""
    cdef const char* at = line.at
    cdef const char* end = at
    cdef unsigned source, target, is_marked
    cdef int count = 0
    while at[0] == c" " and count < MAX_HOPS:
        at += 1
        source = take_digits(&at)
        if not 0 < source <= BAR_POINT or at[0] != c"/":
            break
        at += 1
        target = take_digits(&at)
        is_marked = False
        if rarely((at[0] != c" ") & (at != line.end)):
            is_marked = at[0] == c"*"
            at += 1
            if not (is_marked and (at == line.end or at[0] == c" ")):
                break
        if target > BAR_POINT:
            break
        written.hops[count] = hop_t(source, target, is_marked)
        count, end = count + 1, at
    if count:
        moves[0], line.at, written.count = cursor_t(line.at + 1, end), end, count
