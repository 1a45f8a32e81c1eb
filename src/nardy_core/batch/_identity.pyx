"""Rows with the colours swapped, and a number for each row."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from nardy_core._arrays.measuring cimport measured
from nardy_core.kernel.identity cimport flipped, position_hash, treats_colours_alike
from nardy_core.kernel.position cimport position_t

import numpy as np

from nardy_core._arrays import POSITION
from nardy_core.batch._plays import unpack
from nardy_core.errors import NardyError


cdef void write_is_alike(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    out[0] = treats_colours_alike(position)


cdef void write_flipped(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    cdef position_t swapped = flipped(position)
    memcpy(out, &swapped, sizeof(position_t))


cdef void write_hash(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    (<uint64_t*>out)[0] = position_hash(position)


def flip(rows):
    """Each row with the colours swapped, and its turn in progress kept. White's value changes its sign.

    It refuses `sport` and the ending "draw", whose rules are not the same for both colours.
    """
    is_alike = measured(rows, write_is_alike, (), np.bool_)
    if not is_alike.all():
        row = is_alike.argmin()
        [position] = unpack(rows[row:row + 1])
        why = "under the ending 'draw' only Black has a last roll"
        if position.ending != "draw":
            why = f"in {position.rules} only Black has the first-roll exception"
        raise NardyError(f"row {row} cannot be flipped: {why}")
    return measured(rows, write_flipped, (), POSITION)


def hashes(rows):
    """A uint64 for each row. Equal rows give equal numbers, on every machine and in every release."""
    return measured(rows, write_hash, (), np.uint64)
