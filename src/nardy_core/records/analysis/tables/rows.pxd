cimport cython
from libc.stdint cimport INT64_MIN, int64_t


@cython.final
cdef class Rows:
    cdef object _array
    cdef char* data
    cdef Py_ssize_t length, room, size

    cdef int grow(self, Py_ssize_t more) except -1

    cdef inline char* end(self, Py_ssize_t more) except NULL:
        """Where the next row goes, with room for this many."""
        if self.length + more > self.room:
            self.grow(more)
        return self.data + self.length * self.size

    cdef inline char* add(self) except NULL:
        """A row for the caller to fill. It may move at the next call."""
        cdef char* row = self.end(1)
        self.length += 1
        return row


cdef Rows new_rows(object dtype, Py_ssize_t size, Py_ssize_t expected)


cdef inline int64_t or_null(object number) except? -1:
    return INT64_MIN if number is None else number
