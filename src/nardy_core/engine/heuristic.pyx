"""The built-in bot's opinion of a position. Each side's standing is a sum of a few terms, counted in pips."""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport uint32_t

from nardy_core.engine.evaluator cimport NativeEvaluator, set_from_outcome, set_from_value, verdict_t
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.bits cimport nibble_at, popcount, rarely, side_low, side_t
from nardy_core.kernel.board cimport (
    BAR_INDEX, HEAD_INDEX, HOME, across, checkers, facing, held, pips, same_checkers, stacked,
)
from nardy_core.kernel.contact cimport route_ahead
from nardy_core.kernel.outcome cimport borne_off_outcome, is_borne_off
from nardy_core.kernel.position cimport (
    BLACK, GIVEAWAY_ENDING, WHITE, ending_of, game_of, owed_die, owed_steps, position_t, progress_of, rules_of, turn_of,
)
from nardy_core.kernel.rules cimport EXACT_BEAR_OFF, HITS


cdef enum:
    HALF_A_ROLL = 4

    CHECKER_LEFT = 2  # Bearing off wastes pips,
    CHECKER_OUTSIDE = 1  # and cannot begin while a checker is out.
    EXACT_CHECKER_LEFT = 6  # Where only the exact die bears off, a low point is no better than a high one.

    BLOCK = 2  # A closed point that the opponent has yet to pass,
    NEAR_BLOCK = 2  # more if he is one die from it,
    LINK = 2  # and more for each closed neighbour.
    ON_HEAD = 3

    EXPOSED_BLOT = 5
    ON_BAR = 4


cdef enum:
    ROWS_AT_A_TIME = 64


cdef struct standing_t:
    # All that the value needs to know of one side.
    int cost
    int held_back
    uint32_t ahead
    uint32_t reach
    # In the other side's numbering.
    uint32_t ahead_for_other
    uint32_t closed
    uint32_t blots


cdef inline uint32_t within_a_die(uint32_t points) noexcept nogil:
    """The points from one to six pips ahead of any of these."""
    points = points >> 1 | points >> 2
    return points | points >> 2 | points >> 4


cdef inline int home_crowding(const side_t* side) noexcept nogil:
    """Grows with the stacks at home, each of which waits for a die of its own. It takes back their pips."""
    cdef int at, count, total = 0
    for at in range(6):
        count = nibble_at(side, at)
        total += count * (count + 5 - at)
    return total


cdef inline int __fastcall checkers_at_home(const side_t* side) noexcept nogil:
    """The product sums six nibbles in its sixth, and with 15 checkers nothing carries."""
    return <uint32_t>side_low(side[0]) * 0x111111U >> 20 & 15


cdef inline standing_t __fastcall standing_of(uint32_t rules, const side_t* side) noexcept nogil:
    cdef standing_t standing
    cdef uint32_t own = held(side[0])
    cdef int each = CHECKER_OUTSIDE + (EXACT_CHECKER_LEFT if rules & EXACT_BEAR_OFF else CHECKER_LEFT)
    standing.cost = pips(side) + each * checkers(side[0]) - CHECKER_OUTSIDE * checkers_at_home(side)
    standing.cost += home_crowding(side) if rules & EXACT_BEAR_OFF else -popcount(own & HOME & ~7)
    standing.ahead = route_ahead(side[0])
    standing.reach = within_a_die(own)
    if rules & HITS:
        standing.closed = facing(stacked(side[0]))
        standing.blots = facing(own) ^ standing.closed
        standing.ahead_for_other = facing(standing.ahead)
        standing.held_back = ON_BAR * nibble_at(side, BAR_INDEX)
    else:
        standing.closed, standing.blots = across(own), 0
        standing.ahead_for_other = across(standing.ahead)
        standing.held_back = ON_HEAD * nibble_at(side, HEAD_INDEX)
    return standing


cdef inline int __fastcall contact_merit(const standing_t* side, const standing_t* other) noexcept nogil:
    cdef uint32_t blocks = side.closed & other.ahead
    return (
        BLOCK * popcount(blocks) + NEAR_BLOCK * popcount(blocks & other.reach) + LINK * popcount(blocks & blocks >> 1)
        - EXPOSED_BLOT * popcount(side.blots & other.reach) - side.held_back
    )


cdef inline int whites_tempo(const position_t* position) noexcept nogil:
    cdef int tempo = HALF_A_ROLL + owed_die(progress_of(position)) * owed_steps(progress_of(position))
    return tempo if turn_of(position) == WHITE else -tempo


cdef inline int __fastcall whites_lead(const standing_t* white, const standing_t* black) noexcept nogil:
    cdef int lead = black.cost - white.cost
    if white.ahead & black.ahead_for_other:
        lead += contact_merit(white, black) - contact_merit(black, white)
    return lead


cdef inline float race_value(int lead, int costs) noexcept nogil:
    # The luck still to come grows with the root of the distance left, so a lead counts for more near the end.
    return lead / sqrtf(lead * lead + 2 * costs)


cdef inline int __fastcall weigh_alike(
    uint32_t rules, const position_t* rows, int count, int* leads, int* costs
) noexcept nogil:
    """Takes rows for as long as they are unfinished and of the same game as the first. Gives how many those are."""
    cdef standing_t white = standing_of(rules, &rows.sides[WHITE]), black = standing_of(rules, &rows.sides[BLACK])
    cdef const position_t* last = rows
    cdef const position_t* position
    cdef uint32_t game = game_of(rows)
    cdef int row
    for row in range(count):
        position = &rows[row]
        if rarely(game_of(position) != game):
            return row
        # Rows mostly come as the plays of a roll, which leave one side as it is.
        if not same_checkers(position.sides[WHITE], last.sides[WHITE]):
            white = standing_of(rules, &position.sides[WHITE])
        if not same_checkers(position.sides[BLACK], last.sides[BLACK]):
            black = standing_of(rules, &position.sides[BLACK])
        if rarely(not (white.ahead and black.ahead)) and is_borne_off(position):
            return row
        leads[row], costs[row] = whites_lead(&white, &black) + whites_tempo(position), white.cost + black.cost
        last = position
    return count


cdef int judge_alike(const position_t* rows, int count, verdict_t* verdicts) noexcept nogil:
    """Judges one row at least, and gives how many. Roots and divisions are slow, so they get a loop of their own."""
    cdef int row
    cdef int leads[ROWS_AT_A_TIME]
    cdef int costs[ROWS_AT_A_TIME]
    cdef float values[ROWS_AT_A_TIME]
    if is_borne_off(rows):
        set_from_outcome(verdicts, borne_off_outcome(rows))
        return 1
    # Literal rules compile a lean loop for each case.
    if rules_of(rows) & HITS:
        count = weigh_alike(HITS, rows, count, leads, costs)
    elif rules_of(rows) & EXACT_BEAR_OFF:
        count = weigh_alike(EXACT_BEAR_OFF, rows, count, leads, costs)
    else:
        count = weigh_alike(0, rows, count, leads, costs)
    cdef int sign = -1 if ending_of(rows) == GIVEAWAY_ENDING else 1
    for row in range(count):
        values[row] = race_value(sign * leads[row], costs[row])
    for row in range(count):
        set_from_value(&verdicts[row], values[row])
    return count


@cython.final
@cython.internal
cdef class Heuristic(NativeEvaluator):
    """Its value is between -1 and 1, or the points won once a side has borne off."""

    cdef bint judge(self, Job job, const position_t* rows, Py_ssize_t count, verdict_t* verdicts) noexcept nogil:
        cdef Py_ssize_t done = 0
        while done < count:
            done += judge_alike(rows + done, min(count - done, ROWS_AT_A_TIME), verdicts + done)
        return True


HEURISTIC = Heuristic()
