cimport cython
from libc.stdint cimport uint64_t

from nardy_core.engine.cube cimport cube_action_t
from nardy_core.engine.cube_map cimport CubeMap, place_t
from nardy_core.engine.games cimport Seats, game_t
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport position_t


@cython.final
cdef class CubeSeats(Seats):
    cdef CubeMap map
    cdef int first_place
    cdef bint plays_for_stakes[2]
    cdef bint is_opening
    cdef bint swaps_colours

    cdef void begin_at(self, game_t* game, int place) noexcept nogil
    cdef bint decide(self, Job job, game_t* game, position_t* scratch) noexcept nogil
    cdef int score(self, game_t* game) except -1
    cdef uint64_t open_actions(self, const game_t* game) noexcept nogil
    cdef void act(self, game_t* game, cube_action_t action) noexcept nogil


cdef inline const place_t* place_of(CubeSeats seats, const game_t* game) noexcept nogil:
    return &seats.map.places[game.place]
