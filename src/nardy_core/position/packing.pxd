from cpython.number cimport PyNumber_AsSsize_t
from libc.stdint cimport uint32_t

from nardy_core.kernel.position cimport position_t


cdef inline Py_ssize_t clamped(object number) except? -1:
    """Any integer, with a huge one cut down to where a range check still refuses it."""
    return PyNumber_AsSsize_t(number, <object>NULL)


cdef int require_valid(const position_t* position, str place) except -1
cdef int side_index(object side) except -1
cdef tuple owed_dice(const position_t* position)
cdef int pack_board(
    object white, object black, uint32_t mix, uint32_t ending, int turn, object numbering, position_t* position
) except -1
cdef int pack_fields(object fields, position_t* position) except -1
cdef object unpack_fields(const position_t* position)
