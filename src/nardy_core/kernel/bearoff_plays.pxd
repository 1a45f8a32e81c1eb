"""Both dice of a roll that is no double, with one checker or two borne off. No result is made twice:

- a step on the board can always come before the bear-off, so only that order is tried;
- with two off, the large die can always come first;
- the two dice can swap roles only when one checker takes both, and hits nothing.
"""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bearoff cimport bear_off_source
from nardy_core.kernel.bits cimport lowest_index, side_add
from nardy_core.kernel.board cimport BAR, OUTSIDE
from nardy_core.kernel.changes cimport STEP
from nardy_core.kernel.fan cimport emit
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport landing_sources, stage_t
from nardy_core.kernel.steps cimport start_walk, stepped, walk_t


cdef inline bint __fastcall may_bear_off(const stage_t* stage) noexcept nogil:
    """Whether at most one checker is outside home."""
    cdef uint32_t outside = stage.own & OUTSIDE
    return not outside & (outside - 1 | stage.stacked)


cdef inline position_t* __fastcall step_then_bear_off(
    const stage_t* stage, uint32_t sources, uint32_t die, uint32_t other_die, uint32_t* gone, position_t* out
) noexcept nogil:
    """`gone` collects the sources whose own checker was borne off without a hit, which need no second way."""
    cdef walk_t start = start_walk(stage), walk
    cdef uint32_t source, off, quiet
    while sources:
        source = sources & -sources
        sources ^= source
        walk = stepped(&start, lowest_index(source), die)
        off = bear_off_source(stage.rules, walk.own, other_die)
        quiet = source & (off & ~stage.blots) << die
        # Written in any case and kept only if it is new, which saves a branch that the dice decide.
        emit(out, stage.turn, side_add(walk.mine, STEP[other_die][lowest_index(off | BAR)].change), walk.theirs)
        out += (off != 0) & (not quiet & gone[0])
        gone[0] |= quiet
    return out


cdef inline position_t* __fastcall bearoff_plays(const stage_t* stage, position_t* out) noexcept nogil:
    cdef uint32_t large = stage.large, small = stage.small, gone = 0
    cdef uint32_t movers = stage.own & OUTSIDE or stage.own
    cdef uint32_t large_first = movers & landing_sources(stage, large) | bear_off_source(stage.rules, stage.own, large)
    out = step_then_bear_off(stage, large_first, large, small, &gone, out)
    return step_then_bear_off(stage, movers & landing_sources(stage, small), small, large, &gone, out)
