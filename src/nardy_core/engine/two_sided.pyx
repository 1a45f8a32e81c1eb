"""The two-sided bear-off table: the exact values of short bear-offs, with best play of the checkers and of the cube.

A table serves one ladder of payoffs, so a match score is no different from money. It holds only the positions that
were asked about, and those that can follow them.
"""

from libc.math cimport INFINITY
from libc.stdint cimport uint16_t, uint32_t
from libc.stdlib cimport calloc, free

from nardy_core.engine.bearoff cimport (
    COVERED, OTHER_DOUBLES, begin_solving, end_solving, index_of, may_be_settled, refusal, with_board,
)
from nardy_core.engine.cube cimport MOST_LEVELS, OWNERS, allow_double, may_double, payoff_of, read_ladder
from nardy_core.engine.evaluator cimport rates_t, set_value_from_chances
from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport return_scratch, take_scratch
from nardy_core.kernel.bits cimport side_add, side_of, side_t
from nardy_core.kernel.board cimport checkers
from nardy_core.kernel.dice cimport ROLL_COUNT, dice_t, nth_roll, owes_dice, roll_ways
from nardy_core.kernel.outcome cimport borne_off_outcome, is_borne_off, outcome_t, points_for
from nardy_core.kernel.position cimport (
    BLACK, DRAW_ENDING, REROLLING, TURN, WHITE, ending_of, game_of, progress_of, rules_of, toggled, turn_of,
)
from nardy_core.kernel.rules cimport REROLL, THREE_CHECKERS
from nardy_core.kernel.stage cimport PLAY_ROOM


cdef enum:
    MOST_CHECKERS = 6
    BOARDS = 924
    MOST_PLAYS = 15 * 72 + 6 * 126  # Of all rolls together: two dice from 6 points in either order, or four.
    LINES = 2 * 2 * <int>BOARDS  # For each side, before a usual roll and before a re-roll.
    LISTS = 3 * <int>BOARDS  # The same, and before the last roll of a game, for either side.


cdef enum:
    # An entry has White's points without a cube, his value with the cube as it stands, and then the same for the two
    # owners of each higher level. The side on turn may still double. Last comes the chance of a draw, if any can be.
    CUBELESS, AS_IT_STANDS
    MOST_VALUES = 2 * <int>MOST_LEVELS + 4


cdef struct state_t:
    uint32_t game
    int turn
    bint is_reroll
    int mover  # The boards, by `index_of`.
    int other


cdef struct line_t:
    # The states that differ only in the board of the side which has just played. Their entries follow it in memory.
    char is_solved[<int>BOARDS + 4]


cdef struct plays_t:
    # The boards that one board can become.
    bint rolls_again[<int>ROLL_COUNT]
    float ways[<int>ROLL_COUNT]
    int ends[<int>ROLL_COUNT]
    uint16_t boards[<int>MOST_PLAYS]


cdef struct shelf_t:
    line_t* lines[<int>LINES]
    plays_t* plays[<int>LISTS]


cdef side_t boards[<int>BOARDS]
cdef int board
for board in range(BOARDS):
    boards[board] = with_board(side_of(0, 0), board)


cdef class TwoSidedTable:
    def __cinit__(self, payoffs, owner, bint beavers):
        read_ladder(&self.ladder, payoffs, owner, beavers)

    def __dealloc__(self):
        cdef size_t at
        for shelf in self.shelves:
            for at in range(sizeof(shelf_t) // sizeof(void*) if shelf else 0):
                free((<void**>shelf)[at])
            free(shelf)


cdef bint is_short_bear_off(const position_t* position) noexcept nogil:
    return (
        may_be_settled(position)
        and max(checkers(position.sides[WHITE]), checkers(position.sides[BLACK])) <= MOST_CHECKERS
        and refusal(position) in (COVERED, OTHER_DOUBLES)
        and not owes_dice(position)
    )


cdef bint write_exact_values(
    TwoSidedTable table, const position_t* position, worth_t* held, verdict_t* verdict
) noexcept nogil:
    """Those of a short bear-off in which the side on turn does not double now. Gives False if there is no memory.

    The verdict comes with estimates, of which only those of a mars stay.
    """
    cdef void** shelf = &table.shelves[kind_of_game(position)]
    cdef int turn = turn_of(position), mover = index_of(&position.sides[turn])
    cdef int other = index_of(&position.sides[turn ^ 1])
    cdef state_t state = state_t(game_of(position), turn, progress_of(position) != 0, mover, other)
    cdef double values[MOST_VALUES]
    begin_solving()
    shelf[0] = shelf[0] if shelf[0] else calloc(1, sizeof(shelf_t))
    cdef bint is_done = shelf[0] and look_ahead(table, <shelf_t*>shelf[0], state, position, values)
    end_solving()
    if is_done:
        to_worth(&table.ladder, values, held)
        set_wins(verdict, values[<int>CUBELESS], values[draws_at(table)] if has_draws(state) else 0)
    return is_done


cdef inline void set_wins(verdict_t* verdict, double points, double draws) noexcept nogil:
    cdef rates_t* sides = verdict.sides
    cdef double lead = points - sides[WHITE].mars - sides[WHITE].koks + sides[BLACK].mars + sides[BLACK].koks
    sides[WHITE].win = min(max((1 - draws + lead) / 2, 0.0), 1 - draws)
    sides[BLACK].win, verdict.draw = 1 - draws - sides[WHITE].win, draws
    set_value_from_chances(verdict)


cdef inline bint has_draws(state_t state) noexcept nogil:
    cdef position_t position = position_of(state)
    return ending_of(&position) == DRAW_ENDING


cdef inline int draws_at(TwoSidedTable table) noexcept nogil:
    return 2 * table.ladder.levels


cdef inline int kind_of_game(const position_t* position) noexcept nogil:
    """No other rule bears on a side that is at home."""
    cdef uint32_t rules = rules_of(position)
    return (rules & REROLL != 0) + 2 * (rules & THREE_CHECKERS != 0) + 4 * (ending_of(position) == DRAW_ENDING)


cdef inline position_t position_of(state_t state) noexcept nogil:
    cdef position_t position
    position.sides[WHITE] = toggled(side_of(0, 0), state.game | state.turn * TURN)
    position.sides[BLACK] = toggled(side_of(0, 0), state.is_reroll * REROLLING)
    position.sides[state.turn] = side_add(position.sides[state.turn], boards[state.mover])
    position.sides[state.turn ^ 1] = side_add(position.sides[state.turn ^ 1], boards[state.other])
    return position


cdef inline state_t after(state_t state, int board, bint rolls_again) noexcept nogil:
    if rolls_again:
        return state_t(state.game, state.turn, True, board, state.other)
    return state_t(state.game, state.turn ^ 1, False, state.other, board)


cdef plays_t* plays_of(shelf_t* shelf, state_t state, const position_t* position) noexcept nogil:
    """A roll that can finish has no other play here, so the same side is on turn after all the plays of a roll."""
    cdef plays_t** kept = &shelf.plays[(<int>state.is_reroll if state.other else 2) * <int>BOARDS + state.mover]
    if kept[0]:
        return kept[0]
    cdef position_t* children = take_scratch(PLAY_ROOM * sizeof(position_t))
    cdef plays_t* plays = <plays_t*>calloc(1, sizeof(plays_t)) if children else NULL
    cdef int nth, play, first, board, count = 0
    cdef dice_t dice
    for nth in range(ROLL_COUNT if plays else 0):
        dice, first = nth_roll(nth), count
        for play in range(generator.successors(position, dice.large, dice.small, children)):
            board = index_of(&children[play].sides[state.turn])
            count = count if board else first
            plays.boards[count], plays.rolls_again[nth] = board, progress_of(&children[play]) != 0
            count += 1
            if not board:
                break
        plays.ends[nth], plays.ways[nth] = count, roll_ways(dice)
    return_scratch(children)
    kept[0] = plays
    return plays


cdef inline line_t* line_of(shelf_t* shelf, state_t state, int width) noexcept nogil:
    cdef int waiting = state.other if state.is_reroll else state.mover
    cdef line_t** line = &shelf.lines[(2 * state.is_reroll + state.turn) * <int>BOARDS + waiting]
    line[0] = line[0] if line[0] else <line_t*>calloc(1, sizeof(line_t) + BOARDS * width * sizeof(float))
    return line[0]


cdef bint solve(TwoSidedTable table, shelf_t* shelf, state_t state, float* entry) noexcept nogil:
    cdef position_t position = position_of(state)
    cdef double values[MOST_VALUES]
    cdef worth_t worth
    cdef int at
    if not look_ahead(table, shelf, state, &position, values):
        return False
    to_worth(&table.ladder, values, &worth)
    if may_double(&position) and not is_borne_off(&position):
        allow_double(&worth, &table.ladder, state.turn)
    entry[<int>CUBELESS] = <float>values[<int>CUBELESS]
    for at in range(AS_IT_STANDS, 2 * table.ladder.levels):
        entry[at] = <float>worth.at[at // 2][table.ladder.owner if at == AS_IT_STANDS else at % 2]
    if has_draws(state):
        entry[draws_at(table)] = <float>values[draws_at(table)]
    return True


cdef bint look_ahead(
    TwoSidedTable table, shelf_t* shelf, state_t state, const position_t* position, double* values
) noexcept nogil:
    cdef const plays_t* plays
    cdef outcome_t outcome
    cdef int at
    if not is_borne_off(position):
        plays = plays_of(shelf, state, position)
        return plays and mean_of_best(table, shelf, state, plays, values)
    outcome = borne_off_outcome(position)
    for at in range(2 * table.ladder.levels):
        values[at] = points_for(outcome, WHITE) if at == CUBELESS else payoff_of(&table.ladder, at // 2, outcome)
    values[draws_at(table)] = outcome.winner < 0
    return True


cdef bint mean_of_best(
    TwoSidedTable table, shelf_t* shelf, state_t state, const plays_t* plays, double* values
) noexcept nogil:
    """Each roll is played as is best for each place of the cube."""
    cdef line_t* line
    cdef float* entry
    cdef float best[MOST_VALUES]
    cdef float total[MOST_VALUES]
    cdef float sign = 1 - 2 * state.turn, draws = 0
    cdef bint counts_draws = has_draws(state)
    cdef int nth, at, board, play, width = draws_at(table) + counts_draws + 3 & ~3  # Whole vectors.
    for at in range(MOST_VALUES):
        total[at] = 0
    for nth in range(ROLL_COUNT):
        line = line_of(shelf, after(state, 0, plays.rolls_again[nth]), width)
        if not line:
            return False
        for at in range(MOST_VALUES):
            best[at] = -INFINITY
        for play in range(plays.ends[nth - 1] if nth else 0, plays.ends[nth]):
            board = plays.boards[play]
            entry = <float*>(line + 1) + board * width
            if not (line.is_solved[board] or solve(table, shelf, after(state, board, plays.rolls_again[nth]), entry)):
                return False
            line.is_solved[board] = True
            if counts_draws and sign * entry[<int>CUBELESS] > best[<int>CUBELESS]:
                draws = entry[draws_at(table)]
            for at in range(width):
                best[at] = max(best[at], sign * entry[at])
        best[draws_at(table)] = sign * draws
        for at in range(width):
            total[at] += plays.ways[nth] * best[at]
    for at in range(width):
        values[at] = sign * total[at] / 36.0
    return True


cdef inline void to_worth(const ladder_t* ladder, const double* values, worth_t* worth) noexcept nogil:
    """A place that the cube cannot get to takes the value of another on its level."""
    cdef int level, owner
    for level in range(ladder.levels):
        for owner in range(OWNERS):
            worth.at[level][owner] = values[2 * level + owner % 2 if level else AS_IT_STANDS]
