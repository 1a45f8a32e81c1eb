cimport cython

from nardy_core.engine.rows cimport strided_t


@cython.final
cdef class View:
    cdef Py_buffer buffer
    cdef strided_t at
    cdef object array

    cdef bint overlaps(self, View other) noexcept


cdef View view_of(object array)
cdef View rows_view(object rows, str name=*)
cdef View rolls_view(object rolls, View rows)
cdef object integer_array(object given, str name)
cdef View integers_view(object array, str name, tuple shape)
cdef View output_view(object out, object dtype, int dimensions, tuple inputs)
cdef View new_view(object shape, object dtype)
cdef int raise_for_row(View rows, View rolls, Py_ssize_t row) except -1
