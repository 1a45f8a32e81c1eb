"""The generator's innermost loop: one board, one die, and a result for each of a set of sources.

A loop that ends after a number of rounds that the dice decide costs a mispredicted branch, which takes as long as
writing eight positions. So results are written several at a time, and the surplus is overwritten by the next fan.
"""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport lowest_index, popcount, side_t
from nardy_core.kernel.changes cimport (
    HIT, STEP, entry_t, hit_or_miss, side_row, store_whole, whole_t, with_hit, with_step,
)
from nardy_core.kernel.position cimport position_t


cdef enum:
    # How many results to write at a time: a little more than a fan of that kind mostly has.
    WIDE = 4
    NARROW = 3
    SLIM = 2
    PADDING = 15 << 25  # Sources beyond the bar, so that the surplus has table entries to read.


cdef inline position_t* emit(position_t* out, uint32_t turn, side_t mine, side_t theirs) noexcept nogil:
    out.sides[turn] = mine
    out.sides[turn ^ 1] = theirs
    return out + 1


cdef inline whole_t __fastcall after_step(
    whole_t board, uint32_t turn, uint32_t blots, uint32_t pips, size_t index
) noexcept nogil:
    """Long games give a literal zero for `blots`, and the compiler drops the hits."""
    cdef const entry_t* steps = side_row(STEP[pips], turn)
    board = with_step(board, steps + index)
    if blots:
        board = with_hit(board, hit_or_miss(side_row(HIT[pips], turn ^ 1), blots << pips, index) + index)
    return board


cdef inline position_t* __fastcall fan(
    position_t* out, uint32_t turn, whole_t board, uint32_t blots, uint32_t pips, uint32_t sources, int width
) noexcept nogil:
    cdef position_t* end = out + popcount(sources)
    cdef size_t left = sources | PADDING
    while True:
        for _ in range(width):
            store_whole(out.sides, turn, after_step(board, turn, blots, pips, lowest_index(left)))
            left &= left - 1
            out += 1
        if out >= end:
            return end
