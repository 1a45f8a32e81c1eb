cimport cython


cpdef enum:
    LARGEST_NUMBER = 99999999  # Of the points, the cube or the game's number that a record gives, in any format.


@cython.final
@cython.no_gc
cdef class Stakes:
    cdef readonly object settings, cube
    cdef readonly bint is_crawford
    cdef readonly object doubler, resigner, resignation, result

    cpdef object objection(self, action, seat, moment)
    cpdef Stakes after(self, action, seat, moment, kind=*)
    cpdef Stakes with_cube(self, cube)
    cpdef Stakes ended(self, result)
    cdef object objection_to_double(self, seat, moment)
    cdef object usual_start(self)
    cdef Stakes without_offer(self)


cpdef object why_no_double(settings, cube, seat, position, bint is_opening, bint is_crawford)
cdef Stakes new_stakes(settings, cube, bint is_crawford)
