"""A numbering as tables, so that a program which keeps its own board loses no time on the way in and out."""

cimport cython

from nardy_core.kernel.bits cimport nibble_at
from nardy_core.kernel.board cimport BAR_INDEX, bit, checkers
from nardy_core.kernel.rules cimport HITS

from nardy_core._values import Side, Step
from nardy_core.position._numbering import checked_numbering, renumbering


cdef enum:
    PLACES = BAR_INDEX + 2


# By numbering, then by whether the sides meet, and by side. Threads share it, so nothing is ever taken out.
cdef dict known = {}
cdef object OWN = "own"


@cython.final
cdef class Points:
    """One side's points in one numbering."""

    def __cinit__(self, bint sides_meet, int side, numbering):
        shown = [*map(renumbering(sides_meet, side, "own", numbering).point, range(PLACES))]
        for point in range(<int>PLACES):
            self.shown[point], self.own[shown[point]] = shown[point], point
        self.steps = tuple([
            Step(shown[source], shown[max(source - die, 0)], die, hit)
            for source in range(1, <int>PLACES) for die in range(1, 7) for hit in (False, True)
        ])

    cdef object step(self, const walk_t* walk, step_t step):
        return self.steps[12 * step.index + 2 * (step.die - 1) + (walk.blots & bit(step.index) >> step.die != 0)]

    cdef dict by_point(self, const side_t* side):
        cdef int at
        return {self.shown[at + 1]: nibble_at(side, at) for at in range(BAR_INDEX, -1, -1) if nibble_at(side, at)}

    cdef list counts(self, const side_t* side, int full):
        cdef int point
        return [nibble_at(side, self.own[point] - 1) if point else full - checkers(side[0]) for point in range(PLACES)]


cdef Points points_in(unsigned rules, int side, object numbering):
    if numbering is OWN:
        return own_points
    if type(numbering) is not str and type(numbering) is not Side:
        checked_numbering(numbering)  # The number 0 would find the entry of White.
    cdef list tables = known.get(numbering)
    if tables is None:
        tables = known.setdefault(checked_numbering(numbering), [None] * 4)
    cdef int place = 2 * (rules & HITS != 0) + side
    if tables[place] is None:
        tables[place] = Points(rules & HITS != 0, side, numbering)
    return <Points>tables[place]


# It is the same for every game and side, and by far the most asked for.
cdef Points own_points = Points(False, 0, OWN)
