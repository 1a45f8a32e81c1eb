"""Uniformly random plays, where possible without making the others. The arguments are those of `successors`."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.counting cimport count_by_masks
from nardy_core.kernel.long_plays cimport nth_long_play
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.rng cimport random_below, rng_t
from nardy_core.kernel.stage cimport stage_t
from nardy_core.kernel.successors cimport successors


cdef inline bint __fastcall play_at_random(
    position_t* position, uint32_t first, uint32_t second, rng_t* rng, position_t* scratch
) noexcept nogil:
    """Replaces the position with one of its successors, unless the game is over."""
    cdef stage_t stage
    cdef int count = count_by_masks(&stage, position, first, second)
    if count:
        nth_long_play(&stage, random_below(rng, count), position)
        return True
    count = successors(position, first, second, scratch)
    if count:
        position[0] = scratch[random_below(rng, count)]
    return count != 0
