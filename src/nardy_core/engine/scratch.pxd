cimport cython

from nardy_core.kernel.position cimport position_t


cdef extern from *:
    const bint FREE_THREADED "CYTHON_COMPILING_IN_CPYTHON_FREETHREADING"  # Built for a Python that has no GIL.


@cython.final
cdef class Scratch:
    cdef position_t* rows


cdef position_t* take_scratch(size_t size) noexcept nogil
cdef void return_scratch(position_t* rows) noexcept nogil
cdef Scratch borrow_scratch(size_t stages=*)
