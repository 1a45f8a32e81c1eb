from libc.stdint cimport int32_t, int64_t

from nardy_core.engine.network.path cimport RESULTS
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport position_t


cdef struct report_t:
    # What a search finds in one position. Values are White's. The dtype REPORT has the same fields.
    position_t position
    double value  # The side on turn makes its best cube decision.
    double cubeless
    double no_double  # These three, and `gains`, are about a double by that side.
    double take
    double beaver  # NaN where none is allowed.
    double loss  # Of the play that led here, against the best one.
    double lead  # `cubeless`, for the side that made that play.
    void* appraiser
    float chances[<int>RESULTS]
    int32_t play  # Its number among the plays of its roll.
    int32_t depth
    char gains  # Whether a higher cube could pay the side any more.
    char is_settled


cdef struct request_t:
    report_t* reports
    Py_ssize_t count
    int depth
    int threads
    # Where the reports are on plays, those of decision n stand from offsets[n] up to offsets[n + 1].
    const position_t* positions
    const int64_t* offsets
    Py_ssize_t decisions
    bint prunes
    bint needs_values  # If not, a play that is left alone is searched no further.


cdef bint write_reports(Job job, const request_t* request) noexcept nogil
