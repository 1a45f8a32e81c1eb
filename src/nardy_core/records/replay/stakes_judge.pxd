cimport cython

from nardy_core.records.replay.transcript cimport Transcript
from nardy_core.records.replay.script cimport entry_t
from nardy_core.table.stakes cimport Stakes


@cython.final
@cython.no_gc
cdef class StakesJudge:
    cdef Transcript game
    cdef Stakes stakes
    cdef int beaverer  # Whose beaver may still be answered.

    cdef int object_to(self, const entry_t* entry, object rule) except -1
    cdef bint is_new_double(self, const entry_t* entry) except -1
    cdef int note(self, Py_ssize_t index, object action, object moment, bint is_legal) except -1
    cdef int before_turn(self, Py_ssize_t index, const entry_t* entry, object moment) except -1
    cdef int act(self, Py_ssize_t index, const entry_t* entry, object moment) except -1
    cdef int answer_beaver(self, const entry_t* entry) except -1
