from libc.stdint cimport int64_t

from nardy_core.engine.generator cimport output_t, stages_t


cdef Py_ssize_t expand_on_threads(
    const stages_t* stages, Py_ssize_t first, int64_t* offsets, output_t output, int threads
) except -1
