"""Perft: counts the game tree's leaves, which fingerprints a move generator."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t

from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport Scratch, borrow_scratch
from nardy_core.kernel.dice cimport dice_t, next_stages, nth_roll
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport PLAY_ROOM
from nardy_core.position.objects cimport Position

from nardy_core._integers import checked_integer
from nardy_core.position.stages import ROLL_CHANCES


cdef enum:
    MAX_DEPTH = 64
    NODES_BETWEEN_SIGNALS = 2048


cdef struct tally_t:
    uint64_t leaves
    uint64_t nodes


cdef int count_leaves(const position_t* position, int depth, position_t* children, tally_t* tally) except -1 nogil:
    """`children` has PLAY_ROOM rows for each ply that is left."""
    cdef dice_t dice
    cdef int nth, child, count
    tally.nodes += 1
    if tally.nodes % NODES_BETWEEN_SIGNALS == 0:
        with gil:
            PyErr_CheckSignals()
    for nth in range(next_stages(position)):
        dice = nth_roll(nth)
        if depth == 1:
            count = generator.count_successors(position, dice.large, dice.small, children)
            tally.leaves += count
        else:
            count = generator.successors(position, dice.large, dice.small, children)
            for child in range(count):
                count_leaves(&children[child], depth - 1, children + PLAY_ROOM, tally)
        if not count:
            tally.leaves += 1
            return 0
    return 0


def perft(Position position not None, depth):
    """The number of leaves `depth` stages below a position.

    A stage branches over the 21 rolls, or the owed dice, and then over their plays. A pass is one play, and a
    finished game is one leaf.
    """
    cdef int plies = checked_integer(depth, "the depth", 0, MAX_DEPTH)
    if not plies:
        return 1
    cdef Scratch children = borrow_scratch(plies)
    cdef tally_t tally = tally_t(0, 0)
    with nogil:
        count_leaves(&position.packed, plies, children.rows, &tally)
    return tally.leaves


def perft_by_play(Position position not None, depth):
    """`perft` split by the first stage, as a list of (roll, play, leaves). The roll is None where dice are owed."""
    cdef int plies = checked_integer(depth, "the depth", 1, MAX_DEPTH)
    split = []
    for roll in [None] if position.owed else ROLL_CHANCES:
        for play in position.plays(roll):
            PyErr_CheckSignals()
            split.append((roll, play, perft(play.position, plies - 1)))
    return split
