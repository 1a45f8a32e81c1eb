"""What a network sees of each row of an array."""

from nardy_core._arrays.measuring cimport measured
from nardy_core.engine.network.arithmetic cimport PART_SLOTS, PARTS, sight_t
from nardy_core.engine.network.path cimport path
from nardy_core.kernel.bits cimport nibble_at
from nardy_core.kernel.position cimport position_t

import numpy as np


cdef void write_levels(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    cdef sight_t sight
    cdef int part, slot
    path.look_at_row(position, &sight)
    for part in range(PARTS):
        for slot in range(PART_SLOTS):
            out[part * PART_SLOTS + slot] = nibble_at(&sight.parts[part], slot)


def levels_of(rows):
    """The level of each slot, from 0 to 15."""
    return measured(rows, write_levels, (PARTS * PART_SLOTS,), np.uint8)
