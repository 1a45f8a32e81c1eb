"""The one-sided bear-off table: computed from the kernel's plays, and an evaluator of the races that it covers."""

from libc.stdlib cimport free, malloc
from libc.string cimport memset

from nardy_core.engine.evaluator cimport NativeEvaluator, rates_t, set_from_outcome, set_value_from_chances, verdict_t
from nardy_core.engine.generator cimport generator
from nardy_core.engine.system cimport (
    call_in_forked_child, monitor_enter, monitor_init, monitor_leave, monitor_t, shared_load, shared_store,
)
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.bits cimport nibble_at, side_of, side_t
from nardy_core.kernel.board cimport CHECKERS, FEW_CHECKERS, OUTSIDE, checkers, held, with_checkers
from nardy_core.kernel.contact cimport in_contact
from nardy_core.kernel.dice cimport ROLL_COUNT, dice_t, nth_roll, roll_chance
from nardy_core.kernel.outcome cimport borne_off, borne_off_outcome, is_borne_off
from nardy_core.kernel.position cimport (
    BLACK, DRAW_ENDING, GIVEAWAY_ENDING, NORMAL, WHITE, ending_of, game_bits, position_t, rules_of, toggled, turn_of,
)
from nardy_core.kernel.rules cimport CLASSIC, EXACT_BEAR_OFF, FROZEN_HOME, HOME_LOCKS, LEFTOVERS
from nardy_core.kernel.stage cimport PLAY_ROOM

from nardy_core.engine.once import made_once


cdef enum:
    HOME_POINTS = 6
    BOARDS = 54264
    # Columns for 0, 1, 2, ... rolls. A roll moves at least three pips until the last, and a board has at most 90.
    FINISH_COLUMNS = 31
    FIRST_OFF_COLUMNS = 16


cdef int SMALLER_BOARDS[HOME_POINTS][CHECKERS + 1]
cdef monitor_t solving


cdef void fill_smaller_boards() noexcept:
    """Entry [k][n] is the number of ways to put fewer than n checkers on k + 1 points."""
    cdef int points, count
    for points in range(HOME_POINTS):
        for count in range(1, CHECKERS + 1):
            SMALLER_BOARDS[points][count] = SMALLER_BOARDS[points][count - 1] + (
                SMALLER_BOARDS[points - 1][count] if points else 1
            )


cdef void renew_solving() noexcept nogil:
    """A forked child lacks the thread that may have been solving, and does its last board again."""
    monitor_init(&solving)


fill_smaller_boards()
renew_solving()
if not call_in_forked_child(renew_solving):
    raise MemoryError


cdef void begin_solving() noexcept nogil:
    """One thread at a time adds to the bear-off tables."""
    monitor_enter(&solving)


cdef void end_solving() noexcept nogil:
    monitor_leave(&solving)


cdef int index_of(const side_t* side) noexcept nogil:
    """Ranks a home board by how many checkers stand on 6, on 6 and 5, and so on. So every step lowers the index."""
    cdef int points, count = 0, index = 0
    for points in range(HOME_POINTS):
        count += nibble_at(side, HOME_POINTS - 1 - points)
        index += SMALLER_BOARDS[points][count]
    return index


cdef side_t with_board(side_t side, int index) noexcept nogil:
    """Adds the board of this index to an empty side."""
    cdef int at, points, count, above = CHECKERS
    for at in range(HOME_POINTS):
        points, count = HOME_POINTS - 1 - at, above
        while SMALLER_BOARDS[points][count] > index:
            count -= 1
        index -= SMALLER_BOARDS[points][count]
        if at:
            side = with_checkers(side, at - 1, above - count)
        above = count
    return with_checkers(side, HOME_POINTS - 1, above)


cdef void add_roll(goal_t* goal, int board, const int* children, int count, double chance) noexcept nogil:
    """Counts one roll, played so as to need the fewest more on average."""
    cdef int play, rolls, best = children[0]
    for play in range(1, count):
        if goal.means[children[play]] < goal.means[best]:
            best = children[play]
    goal.means[board] += chance * (1 + goal.means[best])
    goal.longest[board] = max(goal.longest[board], goal.longest[best] + 1)
    for rolls in range(1, goal.longest[best] + 2):
        goal.chances[board * goal.columns + rolls] += chance * goal.chances[best * goal.columns + rolls - 1]


cdef void clear_board(goal_t* goal, int board) noexcept nogil:
    memset(goal.chances + board * goal.columns, 0, goal.columns * sizeof(double))
    goal.means[board] = goal.longest[board] = 0


cdef void solve(BearOffTable table, int board) noexcept nogil:
    """It needs the boards before this one."""
    cdef position_t position
    cdef position_t* plays = table.memory
    cdef int* children = <int*>(plays + <int>PLAY_ROOM)
    cdef dice_t dice
    cdef int nth, play, count
    clear_board(&table.finish, board)
    clear_board(&table.first_off, board)
    position.sides[WHITE] = with_board(toggled(side_of(0, 0), game_bits(CLASSIC, NORMAL, WHITE)), board)
    position.sides[BLACK] = with_checkers(side_of(0, 0), 0, 1)  # It keeps the game going, and is in nobody's way.
    # No roll takes a side from one of these counts to the other, so one table serves both kinds of full side.
    cdef bint none_off = checkers(position.sides[WHITE]) in (CHECKERS, FEW_CHECKERS)
    table.first_off.chances[board * table.first_off.columns] = not none_off
    if not board:
        table.finish.chances[0] = 1
        return
    for nth in range(ROLL_COUNT):
        dice = nth_roll(nth)
        count = generator.successors(&position, dice.large, dice.small, plays)
        for play in range(count):
            children[play] = index_of(&plays[play].sides[WHITE])
        add_roll(&table.finish, board, children, count, roll_chance(dice))
        if none_off:
            add_roll(&table.first_off, board, children, count, roll_chance(dice))


cdef void solve_for(BearOffTable table, const side_t* side) noexcept nogil:
    """Comes before any look at a side's home board. The boards are solved in order, and only as far as is needed."""
    cdef int board = index_of(side)
    if shared_load(&table.solved) > board:
        return
    begin_solving()
    while table.solved <= board:
        solve(table, table.solved)
        shared_store(&table.solved, table.solved + 1)
    end_solving()


cdef int refusal(const position_t* position) noexcept nogil:
    if rules_of(position) & (EXACT_BEAR_OFF | FROZEN_HOME | HOME_LOCKS):
        return OTHER_BEAR_OFF
    if ending_of(position) == GIVEAWAY_ENDING:
        return OTHER_GOAL
    if in_contact(position):
        return CONTACT
    if (held(position.sides[WHITE]) | held(position.sides[BLACK])) & OUTSIDE:
        return NOT_HOME
    return OTHER_DOUBLES if rules_of(position) & LEFTOVERS else COVERED


cdef const double* rolls_needed(const goal_t* goal, const side_t* side) noexcept nogil:
    """The chance of needing each number of rolls, for a side that is at home."""
    return goal.chances + index_of(side) * goal.columns


cdef double mean_rolls(const goal_t* goal, const side_t* side) noexcept nogil:
    return goal.means[index_of(side)]


cdef double beats(const double* mine, const goal_t* their_goal, const side_t* theirs, int their_lead) noexcept nogil:
    """The chance that I finish in some n rolls, and they need more than n + `their_lead` for their goal."""
    cdef int board = index_of(theirs)
    cdef const double* needed = their_goal.chances + board * their_goal.columns
    cdef double needs_more = 0, total = 0
    cdef int rolls, last = their_goal.longest[board]
    for rolls in range(last - their_lead - 1, -1, -1):
        needs_more += needed[rolls + their_lead + 1]
        total += mine[rolls] * needs_more
    return total


cdef inline double as_chance(double rounded) noexcept nogil:
    return min(max(rounded, 0.0), 1.0)


cdef class BearOffTable(NativeEvaluator):
    """Its verdict means something only on a row that has no `refusal`."""

    def __cinit__(self):
        # Room for the plays of a roll and their boards comes first.
        cdef size_t numbers = BOARDS * (FINISH_COLUMNS + FIRST_OFF_COLUMNS + 2)
        self.memory = <position_t*>malloc(2 * PLAY_ROOM * sizeof(position_t) + numbers * sizeof(double) + 2 * BOARDS)
        if not self.memory:
            raise MemoryError
        cdef double* means = <double*>(self.memory + 2 * <int>PLAY_ROOM)
        cdef double* first_off_chances = means + BOARDS * (2 + FINISH_COLUMNS)
        cdef unsigned char* longest = <unsigned char*>(first_off_chances + BOARDS * FIRST_OFF_COLUMNS)
        self.finish = goal_t(means + 2 * BOARDS, means, longest, FINISH_COLUMNS)
        self.first_off = goal_t(first_off_chances, means + <int>BOARDS, longest + <int>BOARDS, FIRST_OFF_COLUMNS)

    def __dealloc__(self):
        free(self.memory)

    cdef bint judge(self, Job job, const position_t* rows, Py_ssize_t count, verdict_t* verdicts) noexcept nogil:
        cdef Py_ssize_t row
        for row in range(count):
            if is_borne_off(&rows[row]):
                set_from_outcome(&verdicts[row], borne_off_outcome(&rows[row]))
            else:
                judge_race(self, &rows[row], &verdicts[row])
        return True


shared_table = made_once(BearOffTable)


cdef void judge_race(BearOffTable table, const position_t* position, verdict_t* verdict) noexcept nogil:
    cdef const side_t* white = &position.sides[WHITE]
    cdef const side_t* black = &position.sides[BLACK]
    solve_for(table, white)
    solve_for(table, black)
    cdef const double* whites = rolls_needed(&table.finish, white)
    cdef const double* blacks = rolls_needed(&table.finish, black)
    # By the time White has rolled n times, Black has rolled n + lead times, and he may get a last roll.
    cdef int lead = <int>turn_of(position) - 1, last_roll = ending_of(position) == DRAW_ENDING
    cdef double win = beats(whites, &table.finish, black, lead + last_roll)
    verdict.sides[WHITE] = rates_t(as_chance(win), 0, 0)
    verdict.sides[BLACK] = rates_t(as_chance(beats(blacks, &table.finish, white, -1 - lead)), 0, 0)
    if not borne_off(position, BLACK):
        verdict.sides[WHITE].mars = as_chance(beats(whites, &table.first_off, black, lead + last_roll))
    if not borne_off(position, WHITE):
        verdict.sides[BLACK].mars = as_chance(beats(blacks, &table.first_off, white, -1 - lead))
    verdict.draw = as_chance(beats(whites, &table.finish, black, lead) - win) if last_roll else 0
    set_value_from_chances(verdict)
