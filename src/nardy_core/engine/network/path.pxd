from libc.stdint cimport uint32_t

from nardy_core.engine.evaluator cimport verdict_t
from nardy_core.engine.network.arithmetic cimport adam_t, net_t, samples_t, sight_t
from nardy_core.kernel.position cimport position_t


cdef enum:
    # A network's outputs: the mover's oin, mars and koks, the other side's, and a draw.
    RESULTS = 7
    # Its outputs count in steps of 1 / OCTAVE of a doubling of the odds.
    OCTAVE = 1024
    ROLL_LANES = 32
    TURN_SLOTS = 5
    HOUSE_SLOTS = 7
    # A scout sees no more of a sight, and nor does a judge of version 1.
    FEWER_PARTS = 3


cdef struct rolls_t:
    # The 21 rolls, and more that come in no way, so that a loop over them is a few whole vectors.
    uint32_t large[ROLL_LANES]
    uint32_t small[ROLL_LANES]
    uint32_t ways[ROLL_LANES]


cdef struct path_t:
    rolls_t rolls
    uint32_t falling_odds[OCTAVE]  # From 2 ** 24 down towards half of that.

    # The functions of routines.pxd and learning.h.
    void (*look_at_row)(const position_t*, sight_t*) noexcept nogil
    void (*judge_rows)(const net_t*, const position_t*, Py_ssize_t, verdict_t*) noexcept nogil
    void (*scout_rows)(const net_t*, const position_t*, Py_ssize_t, verdict_t*) noexcept nogil
    void (*sum_rows)(const samples_t*, const float*, float*, size_t, float*) noexcept nogil
    void (*spread_errors)(const samples_t*, const float*, float*, size_t, float*) noexcept nogil
    void (*adam_steps)(float*, float*, size_t, const adam_t*) noexcept nogil


cdef path_t path
