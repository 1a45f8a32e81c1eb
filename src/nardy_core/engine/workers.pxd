from cpython.pystate cimport PyThreadState
from libc.stdint cimport int64_t

from nardy_core.kernel.position cimport position_t


cdef struct notice_t:
    # A job's entry in the list of those that want helpers.
    void* job
    int vacancies
    notice_t* next


ctypedef int (*python_step_t)(void* argument) except -1


cdef class Job:
    cdef size_t extra_scratch  # The bytes that `work` needs beyond PLAY_ROOM rows.

    cdef Py_ssize_t chunk
    cdef Py_ssize_t length
    cdef notice_t notice
    # These four are shared between threads.
    cdef int64_t unclaimed
    cdef int64_t first_refused
    cdef int64_t helpers
    cdef int64_t halted
    # These are the calling thread's.
    cdef unsigned long caller
    cdef PyThreadState* caller_state
    cdef int64_t last_poll
    cdef object error

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil
    cdef Py_ssize_t run(self, Py_ssize_t length, Py_ssize_t chunk, int threads) except -1


ctypedef bint (*part_t)(Job job, const void* terms, Py_ssize_t start, Py_ssize_t stop) noexcept nogil


cdef bint in_parts(
    Job job, part_t part, const void* terms, size_t size, Py_ssize_t count, Py_ssize_t chunk, int threads
) noexcept nogil
cdef bint goes_on(Job job) noexcept nogil
cdef bint wait_for(Job job, int64_t* number, int64_t wanted) noexcept nogil
cdef bint halt(Job job) noexcept nogil
cdef bint call_python(Job job, python_step_t step, void* argument) noexcept nogil
