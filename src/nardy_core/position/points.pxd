cimport cython
from libc.stdint cimport uint8_t

from nardy_core.kernel.bits cimport side_t
from nardy_core.kernel.steps cimport step_t, walk_t


@cython.final
cdef class Points:
    # By point, with off and the bar: from the numbering to the side's own, and back.
    cdef uint8_t own[26]
    cdef uint8_t shown[26]
    cdef tuple steps

    cdef object step(self, const walk_t* walk, step_t step)
    cdef dict by_point(self, const side_t* side)
    cdef list counts(self, const side_t* side, int full)


cdef Points points_in(unsigned rules, int side, object numbering)
