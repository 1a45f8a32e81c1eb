"""What a learner sees of a decision."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from nardy_core.batch.encoding cimport encode_features, feature_count
from nardy_core.kernel.actions cimport ACTION_COUNT, decision_t
from nardy_core.kernel.bits cimport side_xor
from nardy_core.kernel.drafts cimport is_die_left
from nardy_core.kernel.position cimport position_t, turn_of
from nardy_core.kernel.stage cimport stage_t
from nardy_core.kernel.steps cimport heads_taken, walk_t


cdef enum:
    # The inputs that follow the features of the board.
    LARGER_FACE = 0
    SMALLER_FACE = 6
    LARGER_LEFT = 12
    SMALLER_LEFT = 13
    HEADS_TAKEN = 14
    VIEWER_IS_BLACK = 15
    PLAY_INPUTS = 16


cdef inline void write_mask(uint64_t legal, uint8_t* out) noexcept nogil:
    """Spreads the bits over ACTION_COUNT bytes, eight at a time."""
    cdef uint64_t spread
    cdef int at
    for at in range(0, ACTION_COUNT, 8):
        spread = (legal >> at & 255) * 0x0101010101010101ULL & 0x8040201008040201ULL
        spread = (spread + 0x7F7F7F7F7F7F7F7FULL) >> 7 & 0x0101010101010101ULL
        memcpy(out + at, &spread, min(<int>ACTION_COUNT - at, 8))


cdef inline int observation_width(const position_t* position) noexcept nogil:
    return feature_count(position) + PLAY_INPUTS


cdef inline void write_play_inputs(const stage_t* stage, const walk_t* walk, float* out) noexcept nogil:
    out[LARGER_FACE + stage.large - 1] = 1
    out[HEADS_TAKEN] = heads_taken(stage, &walk.mine) * <float>0.25
    if stage.large == stage.small:
        out[LARGER_LEFT] = (stage.dice - walk.played) * <float>0.25
    else:
        out[SMALLER_FACE + stage.small - 1] = 1
        out[LARGER_LEFT] = is_die_left(stage, walk, stage.large) * <float>0.25
        out[SMALLER_LEFT] = is_die_left(stage, walk, stage.small) * <float>0.25


cdef inline void write_observation(
    const position_t* position, const decision_t* decision, uint32_t viewer, float* out
) noexcept nogil:
    """Writes `observation_width` floats. A decision in which nothing is legal adds no dice and no steps."""
    cdef const stage_t* stage = &decision.stage
    cdef position_t board = position[0]
    cdef uint32_t mover = turn_of(position)
    cdef float* inputs = out + feature_count(position)
    memset(inputs, 0, PLAY_INPUTS * sizeof(float))
    inputs[VIEWER_IS_BLACK] = viewer
    if decision.legal:
        # Only the checkers are taken from the walk: its tails already say that the turn has passed.
        board.sides[mover] = side_xor(board.sides[mover], side_xor(stage.mine, decision.walk.mine))
        board.sides[mover ^ 1] = side_xor(board.sides[mover ^ 1], side_xor(stage.theirs, decision.walk.theirs))
        write_play_inputs(stage, &decision.walk, inputs)
    encode_features(&board, viewer, out)
