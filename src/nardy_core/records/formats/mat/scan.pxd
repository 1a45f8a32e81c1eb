cimport cython

from nardy_core.records.replay.script cimport Script


@cython.final
@cython.no_gc
cdef class Section:
    cdef readonly Py_ssize_t start, title, body, end, line, body_line
    cdef readonly int number
    cdef readonly bint has_header, opens_match
    cdef readonly tuple names  # The bytes of the two on a score line, or else of a line that may have them.
    cdef readonly tuple score


cpdef list sections(bytes text, Py_ssize_t number)
cdef int read_rows(Script script, bytes text, Section game) except -1
