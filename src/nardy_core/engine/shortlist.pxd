"""The order of a roll's plays, and which of them are worth a deeper look."""

from libc.stdint cimport int64_t
from libc.stdlib cimport qsort

from nardy_core.engine.ranking cimport report_t
from nardy_core.kernel.bits cimport side_and, side_of, side_t
from nardy_core.kernel.board cimport checkers, checkers_outside, held, pips
from nardy_core.kernel.contact cimport in_contact
from nardy_core.kernel.position cimport position_t, turn_of


cdef enum:
    FINAL = 0  # In place of the next depth.


cdef struct cut_t:
    int most  # Plays that go on,
    double margin  # and the points by which they may trail the best.
    double tie  # Plays that are so close count as equal.


cdef inline cut_t cut_before(int depth) noexcept nogil:
    """Before a search, a tie is as wide as the noise in a decided game. Depth 1 is no surer than depth 0."""
    if depth == FINAL:
        return cut_t(1 << 30, 1e300, 0.0001)
    return cut_t(8, 0.16, 0.002) if depth <= 2 else cut_t(5, 0.08, 0.002)


cdef inline int by_loss(const void* first, const void* second) noexcept nogil:
    cdef const report_t* one = <const report_t*>first
    cdef const report_t* other = <const report_t*>second
    if one.loss != other.loss:
        return 1 if one.loss > other.loss else -1
    # Where a double is dropped, many plays have the same value, and a deeper look may yet tell them apart.
    return (one.lead < other.lead) - (one.lead > other.lead) or one.play - other.play


cdef inline int64_t left_to_do(const side_t* side) noexcept nogil:
    """The checkers on the board count most, then those outside home, and then how far out they are."""
    cdef side_t outside = side_and(side[0], side_of(~<int64_t>0xFFFFFF, -1))
    cdef int count = checkers_outside(side[0])
    return (checkers(side[0]) * 16 + count) * 1024 + pips(&outside) - 6 * count


cdef inline int most_natural(const position_t* position, const report_t* plays, int count, double tie) noexcept nogil:
    """Of plays that are equal for the stakes. With contact they can still differ, as when the opponent should double
    and may not, so there only a play that ends the game may be worse without a cube."""
    cdef int play, mover = turn_of(position), chosen = -1
    cdef double least = -1e300
    cdef int64_t work, least_work = 0
    cdef bint is_better
    for play in range(count if in_contact(position) else 0):
        least = max(least, plays[play].lead - tie)
    for play in range(count):
        if plays[play].lead < least and held(plays[play].position.sides[mover]):
            continue
        work = left_to_do(&plays[play].position.sides[mover])
        is_better = work == least_work and chosen >= 0 and plays[play].lead > plays[chosen].lead
        if chosen < 0 or work < least_work or is_better:
            chosen, least_work = play, work
    return chosen


cdef inline int shortlist(
    const position_t* position, report_t* plays, int count, int depth, double point
) noexcept nogil:
    """Puts the plays in order, with their losses, and gives how many of them go on to `depth`."""
    cdef cut_t cut = cut_before(depth)
    cdef double sign = 1 - 2 * <int>turn_of(position), best = sign * plays.value
    cdef int play, kept = 0, tied = 0
    cdef bint are_settled = True
    for play in range(count):
        best = max(best, sign * plays[play].value)
        are_settled &= plays[play].is_settled
    for play in range(count):
        plays[play].loss, plays[play].lead = best - sign * plays[play].value, sign * plays[play].cubeless
        kept += plays[play].loss <= cut.margin * point
        tied += plays[play].loss <= cut.tie
    qsort(plays, count, sizeof(report_t), by_loss)
    cdef int place = most_natural(position, plays, tied, cut.tie)
    cdef report_t natural = plays[place]
    for play in range(place, 0, -1):
        plays[play] = plays[play - 1]
    plays[0] = natural
    return count if are_settled else min(kept, cut.most)


cdef inline void close_ranking(const position_t* position, report_t* plays, int count) noexcept nogil:
    """Makes the losses count from the first play, and never fall down the list.

    A play that dropped out keeps the loss that it had then, so its value is an estimate.
    """
    cdef double sign = 1 - 2 * <int>turn_of(position), first_loss = plays.loss, loss = 0, own
    cdef int play
    for play in range(count):
        own = plays[play].loss - first_loss
        plays[play].loss = loss = max(loss, own)
        if own < loss or plays[play].depth < plays.depth:
            plays[play].value = plays.value - sign * loss
        if play:  # Not even by a rounding error.
            plays[play].value = sign * min(sign * plays[play].value, sign * plays[play - 1].value)
