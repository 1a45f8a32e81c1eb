from nardy_core._arrays.views cimport View
from nardy_core.kernel.position cimport position_t

# Writes what it finds in a valid position to `out`. `scratch` has PLAY_ROOM rows.
ctypedef void (*measure_t)(const position_t* position, char* out, position_t* scratch) noexcept nogil


cdef object measure_into(View rows, measure_t measure, View out)
cdef object measured(object rows, measure_t measure, tuple row_shape, object dtype)
