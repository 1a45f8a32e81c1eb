"""The exact chances of a mars and a koks, at the end of a race that is lost.

Without contact, neither side's plays depend on the other's. So each is taken alone, and asked for its best chance to
reach a goal within so many turns: the leader to finish, and the trailer to bear off one, or to leave the leader's home.
"""

from libc.stdint cimport uint32_t
from libc.string cimport memset

from nardy_core.engine.bearoff cimport CONTACT, OTHER_BEAR_OFF, OTHER_GOAL, refusal, rolls_needed, solve_for
from nardy_core.engine.evaluator cimport rates_t
from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport return_scratch, take_scratch
from nardy_core.kernel.bits cimport nibble_at, side_and, side_high, side_low, side_of, side_t
from nardy_core.kernel.board cimport BAR_INDEX, OUTSIDE, checkers, checkers_outside, held, same_checkers, with_checkers
from nardy_core.kernel.dice cimport dice_t, next_stages, nth_roll, owes_dice, roll_chance
from nardy_core.kernel.outcome cimport most_to_lose
from nardy_core.kernel.position cimport (
    BLACK, DRAW_ENDING, INHERITED, NORMAL, REROLLING, WHITE, ending_of, game_bits, progress_of, rule_set_of, rules_of,
    toggled, turn_of,
)
from nardy_core.kernel.rng cimport scramble
from nardy_core.kernel.rules cimport PROGRESSION, REROLL
from nardy_core.kernel.stage cimport PLAY_ROOM


cdef enum:
    MOST_OUTSIDE = 9
    REMEMBERED = 1 << 15


cdef enum:
    FINISH, ESCAPE, FIRST_OFF
    # With a checker on each point at home, where every die bears off. Few boards differ so, and none does worse than
    # the real one, so this quickly rules most plays out.
    FIRST_OFF_WITHOUT_GAPS


cdef double NEGLIGIBLE = 0.001
cdef uint64_t CHECKERS_OF_HIGH = (<uint64_t>1 << 36) - 1


cdef struct task_t:
    side_t side  # Its checkers only.
    uint32_t progress
    uint32_t rule_set
    int most_dice  # In a turn.
    int goal
    int turns  # The one in progress included.
    bint ends_with_last_roll  # Which is a single stage.


cdef bint settle_mars_race(
    memo_t* memo, BearOffTable table, const position_t* position, verdict_t* verdict
) noexcept nogil:
    """Corrects the verdict on a running game and gives True, if it is such a race."""
    cdef int leader = verdict.sides[BLACK].win > 0.5, trailer = leader ^ 1, rolls
    if held(position.sides[leader]) & OUTSIDE or refusal(position) in (OTHER_BEAR_OFF, OTHER_GOAL, CONTACT):
        return False
    # The trailer has so many more turns than the leader needs to finish.
    cdef bint has_last_roll = ending_of(position) == DRAW_ENDING and leader == WHITE
    cdef int lead = has_last_roll - (<int>turn_of(position) == leader)
    if checkers_outside(position.sides[trailer]) > MOST_OUTSIDE:
        return False
    cdef int most_rolls = most_turns(position, trailer, has_last_roll) - lead
    most_rolls = rolls_to_be_sure(table, &position.sides[leader], most_rolls)
    if most_rolls < 0:
        return False
    if is_out_of_reach(position, trailer, max(most_rolls + lead, <int>has_last_roll), has_last_roll):
        verdict.sides[leader].win, verdict.sides[trailer], verdict.draw = 1, rates_t(0, 0, 0), 0
    elif verdict.sides[leader].win < 1 - NEGLIGIBLE:
        return False
    cdef task_t finish = task_of(position, leader, FINISH), save = task_of(position, trailer, FIRST_OFF)
    cdef int at_stake = most_to_lose(position, trailer)
    cdef double finished = 0, share, mars = 0, koks = 0
    save.ends_with_last_roll = has_last_roll
    for rolls in range(most_rolls + 1 if at_stake > 1 else 0):
        finish.turns = rolls
        share = (1 if rolls == most_rolls or not held(finish.side) else chance_of(memo, finish)) - finished
        if share > 1e-12:
            finished += share
            save.turns = rolls + lead if rolls else 1  # A leader who has finished already left only the last roll.
            save.goal = FIRST_OFF
            mars += share * (1 - chance_of(memo, save))
            save.goal = ESCAPE
            koks += share * (1 - chance_of(memo, save)) if at_stake > 2 else 0
    verdict.sides[leader].mars = min(max(mars, 0.0), verdict.sides[leader].win)
    verdict.sides[leader].koks = min(max(koks, 0.0), verdict.sides[leader].mars)
    return True


cdef void forget(memo_t* memo) noexcept nogil:
    return_scratch(<position_t*>memo.known)


cdef int rolls_to_be_sure(BearOffTable table, const side_t* side, int most) noexcept nogil:
    """To finish from home, or -1 if `most` are too few. The table is on the safe side where a double brings more."""
    cdef double total = 0
    cdef int rolls
    if <int>checkers(side[0]) > 2 * most:
        return -1
    solve_for(table, side)
    for rolls in range(most + 1):
        total += rolls_needed(&table.finish, side)[rolls]
        if total >= 1 - NEGLIGIBLE:
            return rolls
    return -1


cdef bint is_out_of_reach(const position_t* position, int trailer, int turns, bint has_last_roll) noexcept nogil:
    """Whether the trailer needs more dice to finish than these turns bring, but for four doubles running."""
    cdef const side_t* side = &position.sides[trailer]
    cdef int dice = dice_in_a_turn(position) * (turns - has_last_roll) + 4 * has_last_roll
    dice -= 4 * is_rerolling(position, trailer)
    dice -= 2 * (dice == 16)
    dice += 4 * (<int>turn_of(position) == trailer and progress_of(position) & INHERITED != 0)
    return fewest_dice(side, FIRST_OFF) - 1 + <int>checkers(side[0]) > dice


cdef inline bint is_rerolling(const position_t* position, int side) noexcept nogil:
    return <int>turn_of(position) == side and progress_of(position) & REROLLING


cdef inline int most_turns(const position_t* position, int trailer, bint has_last_roll) noexcept nogil:
    """The work grows tenfold with each, and most of all where the trailer needs half his dice or more."""
    cdef int dice = dice_in_a_turn(position)
    if dice == 4 and not 6 < fewest_dice(&position.sides[trailer], FIRST_OFF) <= 12:
        return 3
    if has_last_roll and is_rerolling(position, trailer):  # Two of them are then half turns.
        return 3
    return 2 if dice <= 8 else 1


cdef inline int dice_in_a_turn(const position_t* position) noexcept nogil:
    """At most."""
    return 28 if rules_of(position) & PROGRESSION else 8 if rules_of(position) & REROLL else 4


cdef inline side_t checkers_of(const position_t* position, int side) noexcept nogil:
    return side_and(position.sides[side], side_of(~<uint64_t>0, CHECKERS_OF_HIGH))


cdef inline task_t task_of(const position_t* position, int side, int goal) noexcept nogil:
    cdef task_t task
    task.side, task.rule_set, task.goal = checkers_of(position, side), rule_set_of(position), goal
    task.progress = progress_of(position) if <int>turn_of(position) == side else 0
    task.most_dice, task.turns, task.ends_with_last_roll = dice_in_a_turn(position), 0, False
    return task


cdef inline side_t thinned(side_t side) noexcept nogil:
    """For four dice, it matters only which points at home are held, and where the four highest checkers stand."""
    cdef uint64_t low = side_low(side), count, kept, above = 0
    cdef int index
    for index in range(5, -1, -1):
        count = low >> 4 * index & 15
        kept = min(count, 4 - above if above < 4 else 1)
        low, above = low - (count - kept << 4 * index), above + count
    return side_of(low, side_high(side))


cdef inline side_t what_matters(side_t side, int goal) noexcept nogil:
    if goal == ESCAPE:
        return side_of(0, side_high(side) & ~<uint64_t>0xFF)
    if goal == FIRST_OFF_WITHOUT_GAPS:
        return side_of(side_low(side) & ~<uint64_t>0xFFFFFF | 0x111111, side_high(side))
    return side


cdef inline int fewest_dice(const side_t* side, int goal) noexcept nogil:
    cdef int index, dice = 1
    if goal == FINISH or goal == ESCAPE:
        return checkers(side[0])
    for index in range(6, BAR_INDEX + 1):
        dice += nibble_at(side, index) * (index // 6)
    return dice


cdef inline bint is_reached(const task_t* task, const position_t* child) noexcept nogil:
    cdef side_t side = checkers_of(child, WHITE)
    if task.goal == FINISH or task.goal == ESCAPE:
        return not held(what_matters(side, task.goal))
    return checkers(side) < checkers(task.side)


cdef double chance_of(memo_t* memo, task_t task) noexcept nogil:
    """Of a goal that is not yet reached."""
    if not task.turns:
        return 0
    if not memo.known:
        memo.known = <known_t*>take_scratch(REMEMBERED * sizeof(known_t))
        if not memo.known:
            memo.is_out_of_memory = True
            return 0
        memset(memo.known, 0, REMEMBERED * sizeof(known_t))
    task.side = what_matters(task.side, task.goal)
    if task.goal == FIRST_OFF and task.turns * task.most_dice == 4:
        task.side = thinned(task.side)
    cdef uint64_t terms = task.progress | task.rule_set << 18 | task.ends_with_last_roll << 5
    cdef uint64_t low = side_low(task.side), high = side_high(task.side) | (terms | task.turns << 2 | task.goal) << 36
    cdef known_t* known = &memo.known[scramble(scramble(low) ^ high) % REMEMBERED]
    if known.low != low or known.high != high:
        known[0] = known_t(low, high, mean_over_rolls(memo, &task))
    return known.chance


cdef double mean_over_rolls(memo_t* memo, const task_t* task) noexcept nogil:
    cdef position_t alone
    alone.sides[WHITE] = toggled(task.side, game_bits(task.rule_set, NORMAL, WHITE))
    alone.sides[BLACK] = toggled(with_checkers(side_of(0, 0), 0, 1), task.progress)  # It is in nobody's way.
    cdef int nth, needed_now = fewest_dice(&task.side, task.goal) - task.most_dice * (task.turns - 1)
    if needed_now > task.most_dice + 4 * (task.progress & INHERITED != 0):
        return 0
    cdef position_t* plays = take_scratch(PLAY_ROOM * sizeof(position_t))
    cdef double total = 0
    cdef dice_t dice
    memo.is_out_of_memory |= not plays
    for nth in range(next_stages(&alone) if plays else 0):
        dice = nth_roll(nth)
        if dice.large == dice.small or needed_now <= 2:
            total += (1 if owes_dice(&alone) else roll_chance(dice)) * best_chance(
                memo, task, plays, generator.successors(&alone, dice.large, dice.small, plays)
            )
    return_scratch(plays)
    return total


cdef double best_chance(memo_t* memo, const task_t* task, const position_t* plays, int count) noexcept nogil:
    cdef int play
    cdef double best = 0, bound = 1
    cdef side_t bounded = side_of(0, 0), gapless
    for play in range(count):
        if is_reached(task, &plays[play]):
            return 1
    # The generator moves the rearmost checkers first, so the best plays come early.
    for play in range(count if task.turns > 1 or task.most_dice > 4 else 0):
        gapless = what_matters(checkers_of(&plays[play], WHITE), FIRST_OFF_WITHOUT_GAPS)
        if task.goal >= FIRST_OFF and not same_checkers(gapless, bounded):
            bounded, bound = gapless, chance_after(memo, task, &plays[play], FIRST_OFF_WITHOUT_GAPS)
        if bound > best + 1e-9:
            best = max(best, chance_after(memo, task, &plays[play], task.goal))
        if best > 1 - 1e-9:
            break
    return best


cdef inline double chance_after(memo_t* memo, const task_t* task, const position_t* child, int goal) noexcept nogil:
    cdef bint goes_on = turn_of(child) == WHITE and not (task.ends_with_last_roll and task.turns == 1)
    cdef task_t later = task[0]
    later.side, later.progress, later.goal = checkers_of(child, WHITE), progress_of(child), goal
    later.turns -= not goes_on
    return chance_of(memo, later)
