"""The other way for a game to end: no roll lets either side move."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport lowest_index
from nardy_core.kernel.board cimport HOME, held
from nardy_core.kernel.generate cimport generate
from nardy_core.kernel.outcome cimport STALEMATE, UNFINISHED, borne_off_outcome, is_borne_off, outcome_t
from nardy_core.kernel.position cimport BLACK, TURN, WHITE, position_t, progress_of, toggled, turn_of
from nardy_core.kernel.stage cimport open_stage, stage_t
from nardy_core.kernel.steps cimport allowed_sources, broken_walls, start_walk, stepped, walk_t


cdef inline bint can_ever_move(const position_t* position, position_t* scratch) noexcept nogil:
    """Whether some roll lets the side on turn move."""
    cdef stage_t stage
    cdef walk_t walk, first_step
    cdef uint32_t die, other, sources
    for die in range(1, 7):
        open_stage(&stage, position, die, die)
        walk = start_walk(&stage)
        sources = allowed_sources(&stage, &walk, die)
        if not sources:
            continue
        first_step = stepped(&walk, lowest_index(sources), die)
        if not broken_walls(&stage, first_step.own):
            return True
        for other in range(1, 7):
            open_stage(&stage, position, die, other)
            if generate(&stage, scratch):
                return True
    return False


cdef inline bint is_stalemate(const position_t* position, position_t* scratch) noexcept nogil:
    cdef position_t rolling = position[0]
    # A shortcut for where most passes are: some die always bears off a checker of a side that is at home.
    if 0 < held(position.sides[turn_of(position)]) <= HOME:
        return False
    rolling.sides[BLACK] = toggled(rolling.sides[BLACK], progress_of(position))
    # The side not on turn comes first: this is mostly asked because the other has just failed to move.
    for _ in range(2):
        rolling.sides[WHITE] = toggled(rolling.sides[WHITE], TURN)
        if can_ever_move(&rolling, scratch):
            return False
    return True


cdef inline outcome_t outcome_of(const position_t* position, position_t* scratch) noexcept nogil:
    """`scratch` has PLAY_ROOM rows."""
    if is_borne_off(position):
        return borne_off_outcome(position)
    return outcome_t(STALEMATE if is_stalemate(position, scratch) else UNFINISHED, -1, 0)
