"""Walls: six points in a row on the opponent's route.

A set of walls is a mask in the opponent's numbering, where his route is a straight line. Bit i stands for the wall
on indices i to i + 5.
"""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport side_t
from nardy_core.kernel.board cimport CHECKERS, HOME, POINTS, across, held, stacked
from nardy_core.kernel.rules cimport FEVGA_WALLS, FREE_WALLS, HITS, WALLS_WAIT_FOR_HOME


cdef enum:
    STARTING_QUARTER = 1 << 6  # A side's own 24 to 19 are the opponent's 12 to 7.


cdef inline uint32_t walls(uint32_t own) noexcept nogil:
    cdef uint32_t route = across(own)
    route &= route >> 1
    return route & route >> 2 & route >> 4


cdef inline bint may_ban_walls(uint32_t rules, uint32_t opposing) noexcept nogil:
    """Comes before `banned_walls`, and saves it for most of a game: no wall fits in front of a checker at home."""
    return (not opposing & HOME or rules & FEVGA_WALLS) and not rules & FREE_WALLS


cdef inline uint32_t banned_walls(uint32_t rules, uint32_t opposing, uint32_t opposing_checkers) noexcept nogil:
    """The walls that a play may not end with, against an opponent who holds these points, in a long game."""
    cdef uint32_t leader = opposing & -opposing if opposing_checkers == CHECKERS else 1
    if rules & FEVGA_WALLS:
        return STARTING_QUARTER | (leader >> 6 if opposing == leader else 0)
    if rules & WALLS_WAIT_FOR_HOME and not leader & HOME:
        return POINTS
    return (leader - 1) >> 5


cdef inline uint32_t invalid_walls(uint32_t rules, uint32_t opposing, uint32_t opposing_checkers) noexcept nogil:
    """The walls that no position may hold. Fevga's second wall can stand, because the opponent may walk up to it."""
    return STARTING_QUARTER if rules & FEVGA_WALLS else banned_walls(rules, opposing, opposing_checkers)


cdef inline const char* wall_ban(uint32_t rules, uint32_t broken) noexcept nogil:
    """The rule that these walls break."""
    if rules & WALLS_WAIT_FOR_HOME:
        return "a wall of six points may not stand until an opposing checker has come home"
    if not rules & FEVGA_WALLS:
        return "a wall of six points may not stand with all 15 opposing checkers behind it"
    if broken & STARTING_QUARTER:
        return "a wall may not close all of a side's starting quarter, 24 to 19"
    return "a wall may not stand directly in front of all 15 opposing checkers"


cdef inline const char* passing_wall_ban(uint32_t rules) noexcept nogil:
    if rules & WALLS_WAIT_FOR_HOME:
        return "no step may leave a wall until an opposing checker has come home"
    return "no step may leave a wall with all 15 opposing checkers behind it"


cdef inline uint32_t closed_route(uint32_t rules, side_t side) noexcept nogil:
    """The points that a side closes, with neighbours on the opponent's route in neighbouring bits."""
    return stacked(side) & POINTS if rules & HITS else across(held(side))


cdef inline int longest_run(uint32_t route) noexcept nogil:
    cdef int length = 0
    while route:
        route &= route >> 1
        length += 1
    return length


cdef inline int longest_prime(uint32_t rules, side_t side) noexcept nogil:
    return longest_run(closed_route(rules, side))
