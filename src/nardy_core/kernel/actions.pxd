"""The fixed action space: a step is its source and which die it takes, and the last action is the pass."""

from libc.stdint cimport uint32_t, uint64_t

from nardy_core.kernel.board cimport BAR_INDEX
from nardy_core.kernel.drafts cimport next_sources
from nardy_core.kernel.stage cimport stage_t
from nardy_core.kernel.steps cimport allowed_sources, start_walk, stepped, walk_t


cdef enum:
    # An action below this is the index of a source for the larger or only die. The smaller die's sources follow.
    SMALLER_DIE = BAR_INDEX + 1
    PASS_ACTION = 2 * SMALLER_DIE
    ACTION_COUNT = PASS_ACTION + 1


cdef struct decision_t:
    stage_t stage
    walk_t walk
    uint64_t legal  # A bit for each action that leads on to a whole legal play.


cdef inline uint64_t unsearched_steps(const stage_t* stage, const walk_t* walk) noexcept nogil:
    """The legal steps where they are plain without looking ahead, or else zero.

    With no wall in reach and no order to keep, a step takes no other step away but those from its own source.
    """
    if stage.banned | stage.ordered or stage.length == 1:
        return 0
    if stage.large == stage.small or walk.last_die == stage.small:
        return allowed_sources(stage, walk, stage.large)
    cdef uint64_t smaller = allowed_sources(stage, walk, stage.small)
    if walk.played:
        return smaller << SMALLER_DIE
    cdef uint64_t larger = allowed_sources(stage, walk, stage.large)
    return larger | smaller << SMALLER_DIE if larger & larger - 1 and smaller & smaller - 1 else 0


cdef inline uint64_t legal_steps(const stage_t* stage, const walk_t* walk) noexcept nogil:
    if walk.played == stage.length:
        return 0
    cdef uint64_t legal = unsearched_steps(stage, walk)
    if legal:
        return legal
    legal = next_sources(stage, walk, stage.large)
    if stage.small != stage.large:
        legal |= <uint64_t>next_sources(stage, walk, stage.small) << SMALLER_DIE
    return legal


cdef inline void begin_decision(decision_t* decision) noexcept nogil:
    """Begins a play in the decision's stage, which is settled."""
    decision.walk = start_walk(&decision.stage)
    if decision.stage.length:
        decision.legal = legal_steps(&decision.stage, &decision.walk)
    else:
        decision.legal = <uint64_t>1 << PASS_ACTION


cdef inline bint allows(const decision_t* decision, uint64_t action) noexcept nogil:
    return action < ACTION_COUNT and decision.legal >> action & 1


cdef inline bint take_action(decision_t* decision, uint32_t action) noexcept nogil:
    """Takes an allowed action, and tells whether the play is now whole and ready for `finish_walk`."""
    if action < SMALLER_DIE:
        decision.walk = stepped(&decision.walk, action, decision.stage.large)
    elif action < PASS_ACTION:
        decision.walk = stepped(&decision.walk, action - SMALLER_DIE, decision.stage.small)
    decision.legal = legal_steps(&decision.stage, &decision.walk)
    return not decision.legal
