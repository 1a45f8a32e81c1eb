from nardy_core.kernel.notation cimport MAX_HOPS
from nardy_core.kernel.position cimport position_t
from nardy_core.records.replay.script cimport entry_t


cdef enum:
    TEXT_ROOM = MAX_HOPS * 9 + 8  # No hop is longer than "bar/off* ".


cdef Py_ssize_t write_moves(const entry_t* entry, bint words, position_t* scratch, char* text) noexcept nogil
