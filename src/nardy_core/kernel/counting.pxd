"""The number of successors, where possible without making them. The arguments are those of `successors`."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bearoff_plays cimport may_bear_off
from nardy_core.kernel.board cimport BAR
from nardy_core.kernel.long_plays cimport count_long_plays
from nardy_core.kernel.position cimport position_t, rules_of
from nardy_core.kernel.rules cimport CLASSIC_BOARD, HITS, SHORT, switches
from nardy_core.kernel.short_plays cimport count_short_plays
from nardy_core.kernel.stage cimport is_plain_roll, lay_out_stage, stage_t
from nardy_core.kernel.successors cimport successors
from nardy_core.kernel.validity cimport has_usual_state


cdef inline uint32_t __fastcall count_by_masks(
    stage_t* stage, const position_t* position, uint32_t first, uint32_t second
) noexcept nogil:
    """Opens the stage and counts its plays, if they are just those of `long_plays`. Otherwise gives zero."""
    if first == second or not has_usual_state(position) or rules_of(position) & ~CLASSIC_BOARD:
        return 0
    lay_out_stage(stage, position, rules_of(position) & CLASSIC_BOARD, 0, 0, first, second)
    return count_long_plays(stage) if is_plain_roll(stage) and not may_bear_off(stage) else 0


cdef inline uint32_t __fastcall count_short_stage(const stage_t* stage) noexcept nogil:
    """The plays of a roll in backgammon, if they are just those that `count_short_plays` knows. Otherwise zero."""
    if stage.large == stage.small or stage.own & BAR or may_bear_off(stage) or not is_plain_roll(stage):
        return 0
    return count_short_plays(stage)


cdef inline uint32_t __fastcall count_by_short_masks(
    const position_t* position, uint32_t first, uint32_t second
) noexcept nogil:
    cdef stage_t stage
    if first == second or not has_usual_state(position):
        return 0
    lay_out_stage(&stage, position, switches(SHORT), 0, 0, first, second)
    return count_short_stage(&stage)


cdef inline int __fastcall count_successors(
    const position_t* position, uint32_t first, uint32_t second, position_t* scratch
) noexcept nogil:
    cdef stage_t stage
    if rules_of(position) & HITS:
        return count_by_short_masks(position, first, second) or successors(position, first, second, scratch)
    return count_by_masks(&stage, position, first, second) or successors(position, first, second, scratch)
