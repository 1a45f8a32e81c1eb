"""Both dice of a roll that is no double, in a long game, with nothing borne off.

Such a play moves one checker or two. Two steps of which one ends where the other begins leave the same board as
one checker taking both dice, so they are left out of the pairs, and each result is made once.
"""

from libc.stdint cimport uint32_t, uint64_t

from nardy_core.kernel.bits cimport lowest_index, nth_index, popcount
from nardy_core.kernel.board cimport HEAD
from nardy_core.kernel.changes cimport store_whole, whole_t
from nardy_core.kernel.fan cimport WIDE, after_step, fan
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport landing_sources, stage_t, whole_board


cdef struct pairs_t:
    uint32_t from_large
    uint32_t from_small
    uint32_t runners  # The sources from which one checker can take both dice.
    uint32_t single  # The points that cannot give a checker to each die.
    uint64_t linked  # Shifted up by a source and down by 8: where its large step ends, and whence a small one arrives.


cdef inline pairs_t __fastcall pairs_of(const stage_t* stage) noexcept nogil:
    cdef uint32_t by_large = landing_sources(stage, stage.large), by_small = landing_sources(stage, stage.small)
    cdef pairs_t pairs
    pairs.from_large, pairs.from_small = stage.own & by_large, stage.own & by_small
    pairs.runners = pairs.from_large & by_small << stage.large | pairs.from_small & by_large << stage.small
    pairs.single = ~stage.stacked | (HEAD if stage.heads == 1 else 0)
    pairs.linked = 256 >> stage.large | 256 << stage.small
    return pairs


cdef inline uint32_t partners(const pairs_t* pairs, uint32_t left) noexcept nogil:
    """The small die's sources that pair with the lowest of the large die's sources that are `left`."""
    return pairs.from_small & ~(left & -left & pairs.single | pairs.linked << lowest_index(left) >> 8)


cdef inline whole_t __fastcall after_large(const stage_t* stage, whole_t board, uint32_t left) noexcept nogil:
    return after_step(board, stage.turn, 0, stage.large, lowest_index(left))


cdef inline position_t* __fastcall long_plays(const stage_t* stage, position_t* out) noexcept nogil:
    cdef pairs_t pairs = pairs_of(stage)
    cdef uint32_t left = pairs.from_large
    cdef whole_t board = whole_board(stage)
    out = fan(out, stage.turn, board, 0, stage.large + stage.small, pairs.runners, WIDE)
    while left:
        out = fan(out, stage.turn, after_large(stage, board, left), 0, stage.small, partners(&pairs, left), WIDE)
        left &= left - 1
    return out


cdef inline uint32_t __fastcall count_long_plays(const stage_t* stage) noexcept nogil:
    """All pairs of sources, less the three kinds that `partners` leaves out, and the runners."""
    cdef pairs_t pairs = pairs_of(stage)
    return (
        popcount(pairs.from_large) * popcount(pairs.from_small)
        - popcount(pairs.from_small & pairs.from_large & pairs.single)
        - popcount(pairs.from_small & pairs.from_large >> stage.large)
        - popcount(pairs.from_small & pairs.from_large << stage.small)
        + popcount(pairs.runners)
    )


cdef inline void __fastcall nth_long_play(const stage_t* stage, uint32_t nth, position_t* out) noexcept nogil:
    """Makes only this one of `long_plays`."""
    cdef pairs_t pairs = pairs_of(stage)
    cdef uint32_t left = pairs.from_large, sources = pairs.runners, pips = stage.large + stage.small
    cdef whole_t board = whole_board(stage)
    if nth >= popcount(sources):
        nth -= popcount(sources)
        while nth >= popcount(partners(&pairs, left)):
            nth -= popcount(partners(&pairs, left))
            left &= left - 1
        board, sources, pips = after_large(stage, board, left), partners(&pairs, left), stage.small
    store_whole(out.sides, stage.turn, after_step(board, stage.turn, 0, pips, nth_index(sources, nth)))
