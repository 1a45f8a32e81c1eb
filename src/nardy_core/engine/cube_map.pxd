from nardy_core.engine.cube cimport cube_action_t


cdef enum:
    BARRED = -1  # In place of a place's number.
    PLACE_INPUTS = 6


cdef struct place_t:
    # One cube at one score. What is by side is for that side's double.
    int taken[2]
    int beavered[2]
    void* appraisers[2]  # By seat. NULL for a host.
    int level  # The doubles since the map's first cube.
    double offset  # With these, a value of its appraisers goes on the scale of that first cube.
    double scale
    float inputs[2][<int>PLACE_INPUTS]  # What a learner sees of it, by side.


cdef class CubeMap:
    cdef place_t* places
    cdef int count
    cdef list appraisers  # It keeps them alive.


cdef inline int place_after(const place_t* place, int doubler, cube_action_t answer) noexcept nogil:
    """Of a double that is taken or beavered."""
    cdef bint is_beavered = answer == cube_action_t.BEAVER and place.beavered[doubler] != BARRED
    return place.beavered[doubler] if is_beavered else place.taken[doubler]
