"""One step at a time: which are allowed, what one does, and the rule that forbids the others."""

from libc.stdint cimport uint8_t, uint32_t

from nardy_core.kernel.bearoff cimport bear_off_source
from nardy_core.kernel.bits cimport nibble_at, side_add, side_t
from nardy_core.kernel.board cimport BAR, HEAD, HEAD_INDEX, OUTSIDE, bit
from nardy_core.kernel.changes cimport HIT, STEP, hit_or_miss
from nardy_core.kernel.rules cimport CLEAN_STEPS, EXACT_BEAR_OFF, FROZEN_HOME, HEAD_PER_RUN, HOME_LOCKS, RUNNER_FIRST
from nardy_core.kernel.stage cimport landing_sources, stage_t, waits_for_runner
from nardy_core.kernel.walls cimport walls


cdef struct step_t:
    uint8_t index  # Of the source.
    uint8_t die


cdef struct walk_t:
    # The board part of the way through a play.
    side_t mine
    side_t theirs
    uint32_t own
    uint32_t blots
    uint32_t played
    uint32_t last_die


cdef inline walk_t __fastcall start_walk(const stage_t* stage) noexcept nogil:
    cdef walk_t walk
    walk.mine, walk.theirs, walk.own, walk.blots = stage.mine, stage.theirs, stage.own, stage.blots
    walk.played = walk.last_die = 0
    return walk


cdef inline uint32_t held_after(uint32_t own, uint32_t stacked, uint32_t source, uint32_t die) noexcept nogil:
    """The points held after a step. `stacked` need only be right at the source."""
    return own ^ source & ~stacked | source >> die


cdef inline walk_t __fastcall stepped(const walk_t* walk, uint32_t index, uint32_t die) noexcept nogil:
    cdef walk_t after
    after.mine = side_add(walk.mine, STEP[die][index].change)
    after.theirs = side_add(walk.theirs, hit_or_miss(HIT[die], walk.blots << die, index)[index].change)
    after.own = held_after(walk.own, -<uint32_t>(nibble_at(&walk.mine, index) > 1), bit(index), die)
    after.blots = walk.blots & ~(bit(index) >> die)
    after.played, after.last_die = walk.played + 1, die
    return after


cdef inline uint32_t bar_first(uint32_t own) noexcept nogil:
    return BAR if own & BAR else own


cdef inline uint32_t __fastcall board_sources(const stage_t* stage, uint32_t own, uint32_t die) noexcept nogil:
    """The points that this die can move a checker from, by the rules that do not look at earlier steps."""
    return bar_first(own) & landing_sources(stage, die) | bear_off_source(stage.rules, own, die)


cdef inline uint32_t heads_taken(const stage_t* stage, const side_t* mine) noexcept nogil:
    # A checker entering from the bar can make this negative, but only where the head is free.
    return max(<int>nibble_at(&stage.mine, HEAD_INDEX) - <int>nibble_at(mine, HEAD_INDEX), 0)


cdef inline uint32_t allowed_sources(const stage_t* stage, const walk_t* walk, uint32_t die) noexcept nogil:
    """The points that this die can move a checker from now, walls apart."""
    if stage.rules & HOME_LOCKS and not walk.own & OUTSIDE:
        return bear_off_source(stage.rules, walk.own, die)
    cdef uint32_t sources = board_sources(stage, walk.own, die)
    if heads_taken(stage, &walk.mine) == stage.heads:
        return sources & ~HEAD
    if stage.rules & RUNNER_FIRST and waits_for_runner(&walk.mine, walk.own):
        return sources & ~HEAD
    return sources


cdef inline uint32_t broken_walls(const stage_t* stage, uint32_t own) noexcept nogil:
    return walls(own) & stage.banned


cdef inline bint may_pass_through(const stage_t* stage, const walk_t* walk) noexcept nogil:
    return not (stage.rules & CLEAN_STEPS and broken_walls(stage, walk.own))


cdef inline const char* step_ban(const stage_t* stage, const walk_t* walk, step_t step) noexcept nogil:
    """Names the rule that keeps a step out of `allowed_sources`."""
    cdef uint32_t source = bit(step.index)
    if not walk.own & source:
        return "there is no checker to move"
    if not bar_first(walk.own) & source:
        return "a checker on the bar must enter first"
    if step.index < step.die:
        if walk.own & OUTSIDE:
            return "bearing off needs all checkers at home"
        if stage.rules & EXACT_BEAR_OFF:
            return "a checker is borne off only by its exact die"
        return "a larger die bears off only from the highest occupied point"
    if not stage.open & source >> step.die:
        return "the point is closed"
    if source != HEAD:
        if stage.rules & FROZEN_HOME:
            return "no checker may move inside home"
        return "no checker may move inside home once all are home"
    if stage.rules & RUNNER_FIRST:
        return "no other checker may leave the head until the first has passed the opponent's head"
    if stage.heads == 2:
        return "only two checkers may leave the head on this first roll"
    if stage.rules & HEAD_PER_RUN:
        return "only one checker may leave the head in a whole run"
    return "only one checker may leave the head"
