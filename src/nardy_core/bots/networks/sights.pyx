"""What a network sees of each row of an array, and which networks the rows need."""

from libc.stdint cimport uint32_t

from nardy_core._arrays.measuring cimport measured
from nardy_core._arrays.views cimport View, rows_view
from nardy_core.engine.network.arithmetic cimport PART_SLOTS, PARTS, sight_t
from nardy_core.engine.network.families cimport family_of
from nardy_core.engine.network.path cimport path
from nardy_core.engine.rows cimport copy_row, read_row
from nardy_core.kernel.bits cimport nibble_at
from nardy_core.kernel.position cimport game_of, position_t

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


cdef void write_game(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    (<uint32_t*>out)[0] = game_of(position)


def game_numbers(rows):
    """Equal for the rows that have the same rules and ending."""
    return measured(rows, write_game, (), np.uint32)


def families_in(rows):
    """A bit for each family that has a row. A bad row is for the caller's own pass to name."""
    cdef View given = rows_view(rows)
    cdef position_t position
    cdef Py_ssize_t row
    cdef unsigned families = 0, known_game = 0
    # A broadcast row may stand more times than there is time to look.
    for row in range(given.at.length if given.at.stride else min(given.at.length, 1)):
        copy_row(&given.at, row, &position)
        if game_of(&position) != known_game and read_row(&given.at, row, &position):
            families, known_game = families | 1u << family_of(&position), game_of(&position)
    return families
