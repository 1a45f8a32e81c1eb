"""The places that a cube can come to, and the ways between them.

The engine states no rule of the cube or the score. It follows this map, which is drawn from a table's own rules.
"""

from libc.stdlib cimport free, realloc

from nardy_core.engine.appraiser cimport Appraiser

INPUTS = PLACE_INPUTS


cdef class CubeMap:
    """It may grow only while no job runs on it."""

    def __cinit__(self):
        self.appraisers = []

    def __dealloc__(self):
        free(self.places)

    def add(self, taken, beavered, tuple appraisers not None, int level, double offset, double scale, inputs):
        """Gives the new place's number. Those that it leads to are numbers given earlier, or None."""
        cdef place_t place
        cdef int side
        for side in range(2):
            place.taken[side], place.beavered[side] = self.checked(taken[side]), self.checked(beavered[side])
            place.appraisers[side] = NULL if appraisers[side] is None else <void*><Appraiser?>appraisers[side]
            place.inputs[side] = inputs[side]
        place.level, place.offset, place.scale = level, offset, scale
        cdef place_t* grown = <place_t*>realloc(self.places, (self.count + 1) * sizeof(place_t))
        if not grown:
            raise MemoryError
        self.places, grown[self.count] = grown, place
        self.appraisers.append(appraisers)
        self.count += 1
        return self.count - 1

    def checked(self, place):
        if place is not None and not 0 <= place < self.count:
            raise ValueError(f"the map has no place {place}")
        return BARRED if place is None else place
