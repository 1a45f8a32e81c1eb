"""A play made a step at a time: only the steps that lead on to a whole legal play are offered."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport highest_index
from nardy_core.kernel.board cimport bit
from nardy_core.kernel.fan cimport emit
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport stage_t
from nardy_core.kernel.steps cimport allowed_sources, broken_walls, may_pass_through, stepped, walk_t
from nardy_core.kernel.turn cimport conclude


cdef inline bint is_die_left(const stage_t* stage, const walk_t* walk, uint32_t die) noexcept nogil:
    if stage.large == stage.small:
        return die == stage.large and walk.played < stage.dice
    return (die == stage.large or die == stage.small) and die != walk.last_die and walk.played < 2


cdef inline bint is_wrong_lone_die(const stage_t* stage, uint32_t die) noexcept nogil:
    return stage.length == 1 and stage.large != stage.small and die != stage.lone_die


cdef inline uint32_t onward_sources(
    const stage_t* stage, const walk_t* walk, uint32_t die, bint any_one
) noexcept nogil:
    if walk.played == stage.length or not is_die_left(stage, walk, die) or is_wrong_lone_die(stage, die):
        return 0
    cdef uint32_t index, found = 0, sources = allowed_sources(stage, walk, die)
    cdef uint32_t next_die = stage.large + stage.small - die
    cdef walk_t after
    while sources and not (found and any_one):
        index = highest_index(sources)
        sources ^= bit(index)
        after = stepped(walk, index, die)
        if after.played == stage.length:
            found |= bit(index) if not broken_walls(stage, after.own) else 0
        elif may_pass_through(stage, &after) and onward_sources(stage, &after, next_die, True):
            found |= bit(index)
    return found


cdef inline uint32_t next_sources(const stage_t* stage, const walk_t* walk, uint32_t die) noexcept nogil:
    """The points from which a step of this die leads on to a whole legal play, in a settled stage."""
    return onward_sources(stage, walk, die, False)


cdef inline position_t finish_walk(const stage_t* stage, const walk_t* walk) noexcept nogil:
    """The position after a whole legal play."""
    cdef position_t child
    emit(&child, stage.turn, walk.mine, walk.theirs)
    conclude(stage, &child)
    return child
