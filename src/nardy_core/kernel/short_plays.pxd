"""Both dice of a roll that is no double, in backgammon, with nothing borne off.

As in the long games a play moves two checkers or one, but one checker's two ways round differ when either hits.
"""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport lowest_index, popcount
from nardy_core.kernel.board cimport BAR
from nardy_core.kernel.changes cimport whole_t
from nardy_core.kernel.fan cimport NARROW, after_step, fan
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport stage_t, whole_board
from nardy_core.kernel.steps cimport bar_first, held_after


cdef inline position_t* __fastcall step_and_fan(
    const stage_t* stage, uint32_t source, uint32_t die, uint32_t other_die, uint32_t partners, position_t* out
) noexcept nogil:
    cdef whole_t board = after_step(whole_board(stage), stage.turn, stage.blots, die, lowest_index(source))
    return fan(out, stage.turn, board, stage.blots & ~(source >> die), other_die, partners, NARROW)


cdef inline position_t* __fastcall enter_first(
    const stage_t* stage, uint32_t die, uint32_t other_die, uint32_t skipped, position_t* out
) noexcept nogil:
    if not stage.open << die & BAR:
        return out
    cdef uint32_t own = held_after(stage.own, stage.stacked, BAR, die)
    return step_and_fan(stage, BAR, die, other_die, bar_first(own) & stage.open << other_die & ~skipped, out)


cdef inline uint32_t __fastcall same_either_way(const stage_t* stage) noexcept nogil:
    """The sources whose checker gains nothing by taking the small die first."""
    return stage.open << stage.large & ~(stage.blots << stage.large | stage.blots << stage.small)


cdef inline position_t* __fastcall short_plays(const stage_t* stage, position_t* out) noexcept nogil:
    cdef uint32_t large = stage.large, small = stage.small
    cdef uint32_t by_large = stage.open << large, by_small = stage.open << small
    cdef uint32_t same_way = same_either_way(stage)
    if stage.own & BAR:
        out = enter_first(stage, large, small, 0, out)
        return enter_first(stage, small, large, BAR | (BAR & same_way) >> small, out)

    cdef uint32_t from_large = stage.own & by_large, from_small = stage.own & by_small, source, partners
    cdef uint32_t single = ~stage.stacked
    while from_large:
        source = from_large & -from_large
        from_large ^= source
        partners = from_small & ~(source & single | source << small) | source >> large & by_small
        out = step_and_fan(stage, source, large, small, partners, out)
    from_small &= by_large << small & ~same_way
    while from_small:
        source = from_small & -from_small
        from_small ^= source
        out = step_and_fan(stage, source, small, large, source >> small, out)
    return out


cdef inline uint32_t __fastcall count_short_plays(const stage_t* stage) noexcept nogil:
    """With nobody on the bar: all pairs of sources, less those that `short_plays` leaves out, and the lone checkers."""
    cdef uint32_t by_large = stage.open << stage.large, by_small = stage.open << stage.small
    cdef uint32_t from_large = stage.own & by_large, from_small = stage.own & by_small
    return (
        popcount(from_large) * popcount(from_small)
        - popcount(from_small & from_large & ~stage.stacked)
        - popcount(from_small & from_large << stage.small)
        + popcount(from_large >> stage.large & by_small & ~from_small)
        + popcount(from_small & by_large << stage.small & ~same_either_way(stage))
    )
