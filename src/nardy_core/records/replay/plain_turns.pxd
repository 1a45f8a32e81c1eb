"""The usual turn of a record, checked quickly: every die is played, and written as a step, in a legal order.

All that these functions decline is left to the kernel's `match_play`, so they need never be right in refusing.
"""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport highest_index, lowest_index
from nardy_core.kernel.board cimport bit, same_checkers
from nardy_core.kernel.counting cimport count_short_stage
from nardy_core.kernel.fan cimport emit
from nardy_core.kernel.notation cimport hop_t
from nardy_core.kernel.position cimport position_t, rules_of
from nardy_core.kernel.rules cimport HITS, SHORT, plays_like, switches
from nardy_core.kernel.stage cimport lay_out_stage, stage_t
from nardy_core.kernel.steps cimport allowed_sources, broken_walls, start_walk, stepped, walk_t
from nardy_core.kernel.validity cimport has_usual_state
from nardy_core.records.replay.script cimport entry_t


cdef enum:
    DECLINED, PLAYED, CHOSEN  # CHOSEN: it was played, and another play is known to have been legal.


cdef inline bint __fastcall finds_other_play(
    const stage_t* stage, const walk_t* played, bint from_front
) noexcept nogil:
    """One try at a play that leaves another board."""
    cdef walk_t walk = start_walk(stage)
    cdef uint32_t sources, die = stage.large
    while walk.played < stage.dice:
        sources = allowed_sources(stage, &walk, die)
        if not sources:
            return False
        walk = stepped(&walk, lowest_index(sources) if from_front else highest_index(sources), die)
        if broken_walls(stage, walk.own):
            return False
        die = stage.large + stage.small - die
    return not same_checkers(walk.mine, played.mine)


cdef inline int __fastcall follow_steps(entry_t* entry, const position_t* position, uint32_t rules) noexcept nogil:
    cdef stage_t stage
    lay_out_stage(&stage, position, rules, 0, 0, entry.first, entry.second)
    if entry.written.count != <int>stage.dice or stage.carries or not stage.opposing:
        return DECLINED
    cdef walk_t walk = start_walk(&stage)
    cdef hop_t hop = entry.written.hops[0]
    cdef uint32_t die = stage.small if hop.source - hop.target == <int>stage.small else stage.large
    while walk.played < stage.dice:
        hop = entry.written.hops[walk.played]
        if hop.target != max(hop.source - <int>die, 0):
            return DECLINED
        if not allowed_sources(&stage, &walk, die) & bit(hop.source) >> 1:
            return DECLINED
        walk = stepped(&walk, hop.source - 1, die)
        if broken_walls(&stage, walk.own):
            return DECLINED
        die = stage.large + stage.small - die
    emit(&entry.after, stage.turn, walk.mine, walk.theirs)
    if rules & HITS and count_short_stage(&stage) > 1:
        return CHOSEN
    return CHOSEN if finds_other_play(&stage, &walk, True) or finds_other_play(&stage, &walk, False) else PLAYED


cdef inline int take_plain_turn(entry_t* entry, const position_t* position) noexcept nogil:
    """Gives the entry the position after it, unless it is DECLINED."""
    if not (entry.first and has_usual_state(position)):
        return DECLINED
    if plays_like(rules_of(position), SHORT):  # A constant compiles the other games' work away.
        return follow_steps(entry, position, switches(SHORT))
    return follow_steps(entry, position, rules_of(position))
