"""Up to four steps of one die.

The sources alone decide the result, so they are taken from high to low, and each result is made once.
"""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bearoff cimport bear_off_source
from nardy_core.kernel.bits cimport lowest_index, nibbles_above
from nardy_core.kernel.board cimport HEAD, checkers_outside
from nardy_core.kernel.changes cimport whole_t
from nardy_core.kernel.fan cimport SLIM, after_step, fan
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.rules cimport HITS
from nardy_core.kernel.stage cimport MAX_STEPS, landing_sources, stage_t
from nardy_core.kernel.steps cimport bar_first, board_sources, held_after


cdef struct fixed_t:
    # What holds for the whole stage. As a local copy it stays in registers while results are written.
    uint32_t rules
    uint32_t turn
    uint32_t die
    bint hits
    bint bears_off


cdef struct node_t:
    # The board after some of the steps.
    whole_t board
    uint32_t above[MAX_STEPS]  # The points with more than 0, 1, 2 and 3 checkers.
    uint32_t blots
    uint32_t sources  # Those of the next step that have not been tried yet.


cdef inline uint32_t above_after(const node_t* node, int floor, uint32_t source, uint32_t die) noexcept nogil:
    cdef uint32_t left = source & ~node.above[floor + 1], reached = source >> die & node.above[floor - 1]
    return node.above[floor] & ~left | reached


cdef inline node_t __fastcall next_child(const fixed_t* fixed, node_t* parent, uint32_t landing) noexcept nogil:
    """Uses up the parent's lowest source, and gives the board after that step."""
    cdef uint32_t untried = parent.sources, source = untried & -untried
    cdef size_t index = lowest_index(untried)
    cdef node_t node
    parent.sources = untried & untried - 1
    node.board = after_step(parent.board, fixed.turn, parent.blots, fixed.die, index)
    node.blots = parent.blots & ~(source >> fixed.die)
    node.above[0] = held_after(parent.above[0], parent.above[1], source, fixed.die)
    node.above[1] = above_after(parent, 1, source, fixed.die)
    node.above[2] = above_after(parent, 2, source, fixed.die)
    node.above[3] = 0  # Too few steps are left for a fourth checker to matter.
    node.sources = node.above[0] & landing
    if fixed.hits:
        node.sources = bar_first(node.above[0]) & landing
    if fixed.bears_off:
        node.sources |= bear_off_source(fixed.rules, node.above[0], fixed.die)
    node.sources &= untried ^ untried - 1
    return node


cdef inline position_t* __fastcall last_steps(const fixed_t* fixed, const node_t* node, position_t* out) noexcept nogil:
    return fan(out, fixed.turn, node.board, node.blots, fixed.die, node.sources, SLIM)


cdef inline uint32_t landing_after(const stage_t* stage, uint32_t played) noexcept nogil:
    # The head is the highest point, so a play that may still leave it has left nothing else.
    return landing_sources(stage, stage.large) & ~<uint32_t>(HEAD if played >= stage.heads else 0)


cdef inline position_t* __fastcall nest_steps(
    const stage_t* stage, whole_t board, bint hits, bint bears_off, position_t* out
) noexcept nogil:
    cdef fixed_t fixed = fixed_t(stage.rules, stage.turn, stage.large, hits, bears_off)
    cdef uint32_t length = stage.length, after_one = landing_after(stage, 1), after_more = landing_after(stage, 2)
    cdef node_t start, one, two, three
    start.board, start.above[0], start.above[1] = board, stage.own, stage.stacked
    start.above[2], start.above[3] = nibbles_above(stage.mine, 2), nibbles_above(stage.mine, 3)
    start.blots, start.sources = stage.blots if hits else 0, board_sources(stage, stage.own, stage.large)
    if length == 1:
        return last_steps(&fixed, &start, out)
    while start.sources:
        one = next_child(&fixed, &start, after_one)
        if length == 2:
            out = last_steps(&fixed, &one, out)
            continue
        while one.sources:
            two = next_child(&fixed, &one, after_more)
            if length == 3:
                out = last_steps(&fixed, &two, out)
                continue
            while two.sources:
                three = next_child(&fixed, &two, after_more)
                out = last_steps(&fixed, &three, out)
    return out


cdef inline position_t* one_die_candidates(const stage_t* stage, whole_t board, position_t* out) noexcept nogil:
    """The plays of `stage.length` steps. `board` is the stage's, with the tails that they are to have."""
    # The usual cases get constants, so that each is compiled without the others' work.
    if checkers_outside(stage.mine) < stage.length:
        return nest_steps(stage, board, stage.rules & HITS, True, out)
    if stage.rules & HITS:
        return nest_steps(stage, board, True, False, out)
    return nest_steps(stage, board, False, False, out)
