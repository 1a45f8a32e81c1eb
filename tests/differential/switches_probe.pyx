"""The kernel under switches that no name can turn on."""

from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from nardy_core.kernel cimport rules as kernel
from nardy_core.kernel.bits cimport nibble_at, side_t
from nardy_core.kernel.board cimport checkers, held
from nardy_core.kernel.generate cimport generate
from nardy_core.kernel.position cimport position_t, turn_of
from nardy_core.kernel.stage cimport PLAY_ROOM, lay_out_stage, stage_t
from nardy_core.kernel.steps cimport allowed_sources, broken_walls, may_pass_through, start_walk, stepped, walk_t
from nardy_core.kernel.walls cimport STARTING_QUARTER, invalid_walls, may_ban_walls, walls

# Those that bear on the steps of a stage in a long game.
SWITCHES = {
    "opens two": kernel.OPENS_TWO, "opens on any": kernel.OPENS_ON_ANY, "free head": kernel.FREE_HEAD,
    "runner first": kernel.RUNNER_FIRST, "head per run": kernel.HEAD_PER_RUN, "fevga walls": kernel.FEVGA_WALLS,
    "walls wait": kernel.WALLS_WAIT_FOR_HOME, "clean steps": kernel.CLEAN_STEPS, "exact": kernel.EXACT_BEAR_OFF,
    "frozen home": kernel.FROZEN_HOME, "home locks": kernel.HOME_LOCKS,
}

cdef position_t children[<int>PLAY_ROOM]


cdef tuple counts(const side_t* side):
    return tuple([nibble_at(side, index) for index in range(24)])


cdef walk_on(const stage_t* stage, walk_t walk, tuple dice, tuple used, dict ends):
    """Notes every board that some steps reach and that a play may end with, under the dice that they use."""
    cdef uint32_t index
    if used and not broken_walls(stage, walk.own):
        ends.setdefault((len(used), max(used)), set()).add(counts(&walk.mine))
    if dice and (not used or may_pass_through(stage, &walk)):
        for index in range(24):
            if allowed_sources(stage, &walk, dice[0]) >> index & 1:
                walk_on(stage, stepped(&walk, index, dice[0]), dice[1:], used + dice[:1], ends)


cdef set by_steps(stage_t stage):
    ends = {}
    for dice in {(stage.large, stage.small), (stage.small, stage.large)}:
        walk_on(&stage, start_walk(&stage), dice * (stage.dice // 2), (), ends)
    if not ends and broken_walls(&stage, stage.own):
        stage.banned &= STARTING_QUARTER
        return by_steps(stage)
    return ends[max(ends)] if ends else set()


def both_ways(bytes raw, uint32_t rules, uint32_t first, uint32_t second):
    """The generator's boards, those of trying every step, and the switches that asked for an order; or None."""
    cdef position_t position
    cdef stage_t stage
    memcpy(&position, <const char*>raw, sizeof(position_t))
    cdef uint32_t turn = turn_of(&position)
    cdef side_t theirs = position.sides[turn ^ 1]
    if may_ban_walls(rules, held(theirs)):
        if walls(held(position.sides[turn])) & invalid_walls(rules, held(theirs), checkers(theirs)):
            return None
    lay_out_stage(&stage, &position, rules, 0, kernel.counted_rolls(rules, turn), first, second)
    ordered, wanted = stage.ordered, by_steps(stage)
    return [counts(&children[at].sides[turn]) for at in range(generate(&stage, children))], wanted, ordered
