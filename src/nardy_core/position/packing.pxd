from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport side_t
from nardy_core.kernel.position cimport position_t


cdef int require_valid(const position_t* position, str place) except -1
cdef int side_index(object side) except -1
cdef dict counts_of(const side_t* side)
cdef tuple owed_dice(const position_t* position)
cdef uint32_t implied_early_rolls(const position_t* position, int side) noexcept nogil
cdef int pack_fields(object fields, position_t* position) except -1
cdef object unpack_fields(const position_t* position)
