"""Declarations for changes.h."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport side_t


cdef extern from "nardy_core/kernel/changes.h" nogil:
    ctypedef struct entry_t:
        side_t change

    const entry_t STEP[12][32]
    const entry_t HIT[7][32]
    const entry_t* hit_or_miss(const entry_t* hits, uint32_t mask, size_t index)

    ctypedef struct whole_t:
        pass

    whole_t whole_of(uint32_t turn, side_t mine, side_t theirs)
    const entry_t* side_row(const entry_t* row, uint32_t side)
    whole_t with_step(whole_t whole, const entry_t* entry)
    whole_t with_hit(whole_t whole, const entry_t* entry)
    void store_whole(side_t* sides, uint32_t turn, whole_t whole)
