cimport cython

from nardy_core.records.replay.script cimport Script


@cython.final
cdef class Section:
    cdef readonly Py_ssize_t start, title, body, end, line, body_line
    cdef readonly int number
    cdef readonly bint has_header, opens_match
    cdef readonly bytes names  # A line break stands between the two, if a score line has parted them.
    cdef readonly tuple score


cdef int read_rows(Script script, bytes text, Section game) except -1
