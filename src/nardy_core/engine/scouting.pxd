"""Keeping only the few plays of a roll that a scout likes best."""

from libc.math cimport INFINITY

from nardy_core.engine.evaluator cimport verdict_t
from nardy_core.kernel.position cimport position_t


cdef enum:
    MOST_KEPT = 16


cdef struct entries_t:
    # Children, each with its verdict and its number among the plays of its roll.
    position_t* children
    verdict_t* verdicts
    int* numbers


cdef inline int __fastcall keep_best(
    entries_t source, int count, double sign, int kept, double margin, entries_t target
) noexcept nogil:
    """Copies the `kept` best that are within `margin` of the very best, in their order, and gives how many.

    A value counts times `sign`. NaN is no opinion, and such a child is copied too. `target` may begin before `source`.
    """
    cdef double best[MOST_KEPT]
    cdef double value, higher
    cdef int at, place, copied = 0, ties = 0
    for place in range(kept):
        best[place] = -INFINITY
    # Each value sinks through the sorted list. That is more steps than an insertion, and none of them is a branch.
    for at in range(count):
        value = sign * source.verdicts[at].value
        value = value if value > -INFINITY else -INFINITY
        for place in range(kept):
            higher = best[place] if best[place] > value else value
            value = best[place] if best[place] < value else value
            best[place] = higher
    cdef double least = max(best[kept - 1], best[0] - margin)
    for place in range(kept):
        ties += best[place] == least
    for at in range(count):
        value = sign * source.verdicts[at].value
        ties -= value == least
        target.children[copied], target.numbers[copied] = source.children[at], source.numbers[at]
        copied += (not value <= least) | (value == least) & (ties >= 0)
    return copied
