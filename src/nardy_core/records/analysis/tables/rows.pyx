"""An array of C structs that grows a row at a time. In a field that may be null, its least value stands for that."""

cimport cython

from nardy_core._arrays.views cimport View, view_of

import numpy as np

from nardy_core.records.analysis.tables.arrow import pa


@cython.final
cdef class Rows:
    cdef int grow(self, Py_ssize_t more) except -1:
        # Arrow's pool keeps what is freed, so the next part's rows cost no page faults.
        memory = pa.allocate_buffer((self.length + max(self.length, more)) * self.size)
        cdef View view = view_of(np.frombuffer(memory, self._array.dtype))
        view.array[: self.length] = self.array
        self._array, self.data, self.room = view.array, <char*>view.at.data, view.at.length
        return 0

    @property
    def array(self):
        return self._array[: self.length]


def fields(**names):
    """The dtype of a struct, from the names of its fields of each type, in their order."""
    return [(name, kind) for kind, words in names.items() for name in words.split()]


cdef Rows new_rows(object dtype, Py_ssize_t size, Py_ssize_t expected):
    """`dtype` describes a struct of this size."""
    cdef Rows rows = Rows.__new__(Rows)
    rows._array, rows.size = np.empty(0, np.dtype(dtype, align=True)), size
    if rows._array.itemsize != size:
        raise TypeError(f"{rows._array.dtype} does not take {size} bytes")
    rows.grow(max(expected, 1))
    return rows
