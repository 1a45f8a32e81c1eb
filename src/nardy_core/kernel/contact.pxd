"""Whether the sides can still get in each other's way."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport highest_index, side_t
from nardy_core.kernel.board cimport across, facing, held
from nardy_core.kernel.position cimport BLACK, WHITE, position_t, rules_of
from nardy_core.kernel.rules cimport HITS


cdef inline uint32_t __fastcall route_ahead(side_t side) noexcept nogil:
    """The points that a side holds or has yet to pass."""
    cdef uint32_t own = held(side)
    return (<uint32_t>2 << highest_index(own)) - 1 if own else 0


cdef inline bint in_contact(const position_t* position) noexcept nogil:
    cdef uint32_t white = route_ahead(position.sides[WHITE]), black = route_ahead(position.sides[BLACK])
    return white & (facing(black) if rules_of(position) & HITS else across(black)) != 0
