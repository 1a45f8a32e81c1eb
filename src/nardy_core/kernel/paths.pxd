"""From a play's result, or from its steps in any order, to its steps in a legal order."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport highest_index, nibble_at, side_xor
from nardy_core.kernel.board cimport bit, held, same_checkers
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport MAX_STEPS, stage_t
from nardy_core.kernel.steps cimport (
    allowed_sources, broken_walls, may_pass_through, start_walk, step_ban, step_t, stepped, walk_t,
)
from nardy_core.kernel.walls cimport passing_wall_ban, wall_ban


cdef struct path_t:
    step_t steps[MAX_STEPS]
    uint32_t length


cdef struct refusal_t:
    const char* why  # NULL when nothing is wrong.
    step_t step  # The step to blame; its die is zero when it is the play as a whole.
    int depth  # How many steps were legal before it. The attempt that got furthest explains a failure best.


cdef inline refusal_t no_refusal() noexcept nogil:
    cdef refusal_t refusal
    refusal.why, refusal.step, refusal.depth = NULL, step_t(0, 0), -1
    return refusal


cdef inline bint refuse(refusal_t* refusal, const char* why, step_t step, int depth) noexcept nogil:
    if depth > refusal.depth:
        refusal.why, refusal.step, refusal.depth = why, step, depth
    return False


cdef inline bint try_step(
    const stage_t* stage, const walk_t* walk, step_t step, walk_t* after, refusal_t* refusal
) noexcept nogil:
    if not allowed_sources(stage, walk, step.die) & bit(step.index):
        return refuse(refusal, step_ban(stage, walk, step), step, walk.played)
    after[0] = stepped(walk, step.index, step.die)
    if not may_pass_through(stage, after):
        return refuse(refusal, passing_wall_ban(stage.rules), step, walk.played)
    return True


cdef inline bint order_steps(
    const stage_t* stage, const walk_t* walk, path_t* path, walk_t* end, refusal_t* refusal
) noexcept nogil:
    """Permutes the steps that `walk` has not yet made into a legal order, and gives the board that they end on."""
    cdef uint32_t other, now = walk.played
    cdef walk_t after
    if now == path.length:
        if broken_walls(stage, walk.own):
            return refuse(refusal, wall_ban(stage.rules, broken_walls(stage, walk.own)), step_t(0, 0), now)
        end[0] = walk[0]
        return True
    for other in range(now, path.length):
        path.steps[now], path.steps[other] = path.steps[other], path.steps[now]
        if try_step(stage, walk, path.steps[now], &after, refusal) and order_steps(stage, &after, path, end, refusal):
            return True
        path.steps[now], path.steps[other] = path.steps[other], path.steps[now]
    return False


cdef inline bint trace_one_die(const stage_t* stage, const position_t* child, path_t* path) noexcept nogil:
    """The highest point that differs from the result has a checker too many, which gives the steps one by one."""
    cdef walk_t walk = start_walk(stage), end
    cdef refusal_t refusal = no_refusal()
    cdef uint32_t index, points = walk.own
    path.length = 0
    while points:
        index = highest_index(points)
        if nibble_at(&walk.mine, index) == nibble_at(&child.sides[stage.turn], index):
            points ^= bit(index)
            continue
        walk = stepped(&walk, index, stage.large)
        points |= bit(index) >> stage.large
        path.steps[path.length] = step_t(index, stage.large)
        path.length += 1
    walk = start_walk(stage)
    return order_steps(stage, &walk, path, &end, &refusal)


cdef inline bint trace_two_dice(
    const stage_t* stage, const walk_t* walk, uint32_t die, const position_t* child, path_t* path
) noexcept nogil:
    """Searches the steps of `die`, and then of the other die, for a way to the result."""
    cdef uint32_t index, sources = allowed_sources(stage, walk, die)
    cdef uint32_t other_die = stage.large + stage.small - die
    cdef walk_t after
    # A step changes its source, unless the next step fills that again from a point which then changes.
    cdef uint32_t changed = held(side_xor(walk.mine, child.sides[stage.turn]))
    sources &= changed | changed >> other_die if walk.played + 1 < path.length else changed
    while sources:
        index = highest_index(sources)
        sources ^= bit(index)
        after = stepped(walk, index, die)
        if not may_pass_through(stage, &after):
            continue
        path.steps[walk.played] = step_t(index, die)
        if after.played < path.length:
            if trace_two_dice(stage, &after, other_die, child, path):
                return True
        elif same_checkers(after.mine, child.sides[stage.turn]):
            if same_checkers(after.theirs, child.sides[stage.turn ^ 1]):
                return True
    return False


cdef inline bint trace(const stage_t* stage, const position_t* child, path_t* path) noexcept nogil:
    """Finds legal steps for a candidate that the generator made for this stage, if there are any."""
    cdef walk_t walk = start_walk(stage)
    if stage.large == stage.small:
        return trace_one_die(stage, child, path)
    path.length = stage.length
    if stage.length < 2:
        return not stage.length or trace_two_dice(stage, &walk, stage.lone_die, child, path)
    return (
        trace_two_dice(stage, &walk, stage.large, child, path) or trace_two_dice(stage, &walk, stage.small, child, path)
    )
