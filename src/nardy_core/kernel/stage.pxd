"""A stage is one decision: a position with its roll or its owed dice, boiled down to masks."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.bits cimport nibble_at, side_t
from nardy_core.kernel.board cimport (
    CHECKERS, HEAD, HEAD_INDEX, OUTSIDE, POINTS, across, checkers, checkers_outside, facing, has_full_head, held,
    stacked,
)
from nardy_core.kernel.changes cimport whole_of, whole_t
from nardy_core.kernel.position cimport (
    BLACK, EARLY_SHIFT, HEAD_SPENT, TURN, WHITE, early_rolls, owed_die, owed_steps, position_t, progress_of,
    rules_of, toggled, turn_of,
)
from nardy_core.kernel.rules cimport (
    CLEAN_STEPS, FREE_HEAD, FROZEN_HOME, HITS, HOME_LOCKS, LATE_PROGRESSION, LEFTOVERS, OPENS_ON_ANY, OPENS_ON_FIVES,
    OPENS_ON_ONES, RUNNER_FIRST, STEP_RESTRICTIONS, counted_rolls, has_first_roll_exception,
)
from nardy_core.kernel.walls cimport banned_walls, may_ban_walls, walls


cdef enum:
    MAX_STEPS = 4
    # Four steps shared out among 15 checkers can be chosen in C(18, 4) ways.
    MAX_PLAYS = 3060
    # The rows that a buffer for one stage needs. The generator may write a few past its last play.
    PLAY_ROOM = MAX_PLAYS + 8

    BEFORE_THEIR_HEAD = 0x7FF800  # Points 23 to 12.
    AFTER_OPENING_THREES = HEAD | 1 << 20 | 1 << 14  # Points 24, 21 and 15.


cdef struct stage_t:
    # The two sides, whose tails already say that the turn has passed. `conclude` mends that where it has not.
    side_t mine
    side_t theirs
    uint32_t turn
    uint32_t rules
    uint32_t progress
    bint carries  # Whether a re-roll or owed dice can follow.

    uint32_t large
    uint32_t small
    uint32_t dice  # How many steps the dice offer.

    uint32_t opposing  # The points that the opponent holds, in his numbering.

    # In the mover's numbering.
    uint32_t own
    uint32_t stacked
    uint32_t open
    uint32_t blots
    uint32_t mobile  # The points that a checker may leave for another point.
    uint32_t heads  # How many may leave the head.
    uint32_t banned  # The banned walls that these dice could build.
    uint32_t ordered  # The switches by which a set of steps could be legal in some orders only.

    # What the rule of using the most dice demands. Only `generate` and `settle` work these out.
    uint32_t length
    uint32_t lone_die


cdef inline whole_t __fastcall whole_board(const stage_t* stage) noexcept nogil:
    return whole_of(stage.turn, stage.mine, stage.theirs)


cdef inline uint32_t __fastcall landing_sources(const stage_t* stage, uint32_t die) noexcept nogil:
    """The points from which this die would move a checker, if there is one, to another point."""
    return stage.open << die & stage.mobile


cdef inline bint __fastcall is_plain_roll(const stage_t* stage) noexcept nogil:
    """The usual case for two different dice: the game is running, and every candidate is a legal play."""
    return not stage.banned | stage.ordered and stage.opposing


cdef inline bint __fastcall waits_for_runner(const side_t* mine, uint32_t own) noexcept nogil:
    return nibble_at(mine, HEAD_INDEX) == CHECKERS - 1 and own & BEFORE_THEIR_HEAD


cdef inline bint __fastcall opens_with_two(const stage_t* stage) noexcept nogil:
    """Whether this roll, as a side's first, may take two checkers from the head."""
    cdef uint32_t die = stage.large
    if die != stage.small or not has_full_head(&stage.mine) or not has_first_roll_exception(stage.rules, stage.turn):
        return False
    if stage.rules & OPENS_ON_ANY:
        return True
    if die == 5:
        return (
            stage.rules & OPENS_ON_FIVES
            and stage.opposing == AFTER_OPENING_THREES
            and nibble_at(&stage.theirs, HEAD_INDEX) == CHECKERS - 2
        )
    return stage.rules & OPENS_ON_ONES if die == 1 else die != 2


cdef inline uint32_t __fastcall reach(const stage_t* stage) noexcept nogil:
    """At least the points that the mover could hold during the stage."""
    cdef uint32_t points = stage.own, moved
    if stage.large == stage.small:
        for _ in range(stage.dice):
            points |= points >> stage.large & stage.open
        return points
    moved = (points >> stage.large | points >> stage.small) & stage.open
    return points | moved | points >> (stage.large + stage.small) & stage.open


cdef inline void __fastcall take_dice(stage_t* stage, uint32_t early, uint32_t first, uint32_t second) noexcept nogil:
    stage.heads = MAX_STEPS if stage.rules & FREE_HEAD else 1
    if owed_steps(stage.progress):
        stage.large = stage.small = owed_die(stage.progress)
        stage.dice = owed_steps(stage.progress)
        stage.carries = True
        if stage.progress & HEAD_SPENT:
            stage.heads = 0
        return

    stage.large, stage.small = max(first, second), min(first, second)
    stage.dice = 2 + 2 * (first == second)
    stage.carries = (first == second) & (stage.rules & LEFTOVERS != 0)
    if early:
        stage.mine = toggled(stage.mine, (early ^ early - 1) << EARLY_SHIFT)
        if early == counted_rolls(stage.rules, stage.turn) and opens_with_two(stage):
            stage.heads = 2
        if stage.rules & LATE_PROGRESSION:
            stage.carries = False


cdef inline void __fastcall restrict_variant(stage_t* stage) noexcept nogil:
    cdef uint32_t rules = stage.rules
    if not stage.heads:
        stage.mobile &= ~HEAD
    if rules & FROZEN_HOME or rules & HOME_LOCKS and not stage.own & OUTSIDE:
        stage.mobile &= OUTSIDE
    elif rules & HOME_LOCKS and checkers_outside(stage.mine) < stage.dice:
        stage.ordered |= HOME_LOCKS
    if rules & RUNNER_FIRST:
        # If the runner cannot pass with a die to spare, the head is simply closed.
        if waits_for_runner(&stage.mine, (stage.own & ~HEAD) >> stage.large * (stage.dice - 1)):
            stage.mobile &= ~HEAD
        elif has_full_head(&stage.mine) or waits_for_runner(&stage.mine, stage.own):
            stage.ordered |= RUNNER_FIRST
    if rules & CLEAN_STEPS and stage.banned:
        stage.ordered |= CLEAN_STEPS


cdef inline void __fastcall lay_out_stage(
    stage_t* stage, const position_t* position, uint32_t rules, uint32_t progress, uint32_t early, uint32_t first,
    uint32_t second,
) noexcept nogil:
    """`open_stage` with the position's state as arguments, so that constants there compile the rest away."""
    cdef uint32_t turn = turn_of(position)
    cdef side_t mine = position.sides[turn], theirs = position.sides[turn ^ 1]
    cdef uint32_t opposing = held(theirs), closed
    cdef position_t passed
    passed.sides[WHITE] = toggled(position.sides[WHITE], TURN)
    passed.sides[BLACK] = toggled(position.sides[BLACK], progress)
    stage.mine, stage.theirs = passed.sides[turn], passed.sides[turn ^ 1]
    stage.turn, stage.rules, stage.progress, stage.opposing = turn, rules, progress, opposing
    take_dice(stage, early, first, second)
    stage.length = stage.dice

    stage.own, stage.stacked = held(mine), stacked(mine)
    stage.mobile = ~<uint32_t>0
    stage.blots = stage.banned = stage.ordered = 0
    if rules & HITS:
        closed = facing(stacked(theirs))
        stage.open = POINTS ^ closed
        stage.blots = facing(opposing) ^ closed
        return
    stage.open = POINTS ^ across(opposing)
    if may_ban_walls(rules, opposing):
        stage.banned = banned_walls(rules, opposing, checkers(theirs)) & walls(reach(stage))
    if rules & STEP_RESTRICTIONS:
        restrict_variant(stage)


cdef inline void open_stage(stage_t* stage, const position_t* position, uint32_t first, uint32_t second) noexcept nogil:
    """Takes a valid position and, unless it owes dice, two dice from 1 to 6."""
    cdef uint32_t early = early_rolls(position, turn_of(position))
    lay_out_stage(stage, position, rules_of(position), progress_of(position), early, first, second)
