cimport cython

from nardy_core.kernel.dice cimport dice_t
from nardy_core.kernel.position cimport position_t


@cython.final
cdef class Position:
    cdef position_t packed


@cython.final
cdef class Play:
    cdef position_t before
    cdef position_t after
    cdef dice_t dice


cdef Position new_position(const position_t* packed)
