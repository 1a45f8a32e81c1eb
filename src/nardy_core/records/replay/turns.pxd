from nardy_core.position.objects cimport Position
from nardy_core.records.replay.script cimport Script

cpdef tuple advance(Script script, Py_ssize_t index, Py_ssize_t stop, Position start, int white, bint is_strict)
cdef (int, int, int, int) tally(Script script, Py_ssize_t start, Py_ssize_t stop) except *
