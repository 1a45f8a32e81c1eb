"""Perft: counts the game tree's leaves, which fingerprints a move generator."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t

from nardy_core.engine.generator cimport generator
from nardy_core.engine.workers cimport Job, goes_on
from nardy_core.kernel.dice cimport dice_t, next_stages, nth_roll
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport PLAY_ROOM
from nardy_core.position.objects cimport Position

from nardy_core._integers import checked_integer
from nardy_core.position.stages import ROLL_CHANCES


cdef enum:
    MAX_DEPTH = 64
    NODES_BETWEEN_SIGNALS = 2048


@cython.final
@cython.internal
cdef class Counting(Job):
    cdef position_t root
    cdef int depth
    cdef uint64_t leaves
    cdef uint64_t nodes

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        return stop if self.count_leaves(&self.root, self.depth, scratch) else start

    cdef bint count_leaves(self, const position_t* position, int depth, position_t* children) noexcept nogil:
        """`children` has PLAY_ROOM rows for each ply that is left. Gives False if the job is halted."""
        cdef dice_t dice
        cdef int nth, child, count
        self.nodes += 1
        if self.nodes % NODES_BETWEEN_SIGNALS == 0 and not goes_on(self):
            return False
        for nth in range(next_stages(position)):
            dice = nth_roll(nth)
            if depth == 1:
                count = generator.count_successors(position, dice.large, dice.small, children)
                self.leaves += count
            else:
                count = generator.successors(position, dice.large, dice.small, children)
                for child in range(count):
                    if not self.count_leaves(&children[child], depth - 1, children + PLAY_ROOM):
                        return False
            if not count:
                self.leaves += 1
                break
        return True


def perft(Position position not None, depth):
    """The number of leaves `depth` stages below a position.

    A stage branches over the 21 rolls, or the owed dice, and then over their plays. A pass is one play, and a
    finished game is one leaf.
    """
    cdef int plies = checked_integer(depth, "the depth", 0, MAX_DEPTH)
    if not plies:
        return 1
    cdef Counting job = Counting()
    job.root, job.depth = position.packed, plies
    job.extra_scratch = (plies - 1) * PLAY_ROOM * sizeof(position_t)
    job.run(1, 1, 1)
    return job.leaves


def perft_by_play(Position position not None, depth):
    """`perft` split by the first stage, as a list of (roll, play, leaves). The roll is None where dice are owed."""
    cdef int plies = checked_integer(depth, "the depth", 1, MAX_DEPTH)
    split = []
    for roll in [None] if position.owed else ROLL_CHANCES:
        for play in position.plays(roll):
            PyErr_CheckSignals()
            split.append((roll, play, perft(play.position, plies - 1)))
    return split
