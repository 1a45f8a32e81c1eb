from nardy_core.engine.appraiser cimport Appraiser, appraisal_t
from nardy_core.engine.workers cimport Job


cdef bint look_ahead(
    Job job, Appraiser appraiser, appraisal_t* parents, Py_ssize_t count, int depth, int threads, appraisal_t* kept
) noexcept nogil
cdef bint appraise(
    Job job, Appraiser appraiser, appraisal_t* appraisals, Py_ssize_t count, int depth, int threads
) noexcept nogil
