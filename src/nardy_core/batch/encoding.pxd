"""One position as network inputs. docs/arrays.md lays them out."""

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy, memset

from nardy_core.kernel.bits cimport nibble_at, side_t
from nardy_core.kernel.board cimport BAR_INDEX
from nardy_core.kernel.outcome cimport borne_off
from nardy_core.kernel.position cimport (
    BLACK, CANCELLED, DRAW_ENDING, GIVEAWAY_ENDING, HEAD_SPENT, INHERITED, REROLLING, early_rolls, ending_of, owed_die,
    owed_steps, position_t, progress_of, rules_of, turn_of,
)
from nardy_core.kernel.rules cimport HITS, counted_rolls, full_side


cdef extern from * nogil:
    """
    #define NARDY_UNITS(n) {(n) > 0, (n) > 1, (n) > 2, (n) > 3 ? ((n) - 3) / 2.0f : 0}
    #define NARDY_UNITS_4(n) NARDY_UNITS(n), NARDY_UNITS(n + 1), NARDY_UNITS(n + 2), NARDY_UNITS(n + 3)
    static const float POINT_UNITS[16][4] = {NARDY_UNITS_4(0), NARDY_UNITS_4(4), NARDY_UNITS_4(8), NARDY_UNITS_4(12)};
    """
    const float POINT_UNITS[16][4]  # The four inputs of a point, by its count of checkers.


cdef enum:
    POINT_BYTES = 4 * 4
    SIDE_BYTES = 24 * POINT_BYTES

    # Where each group of inputs begins. A pair is the viewer's, then the other side's.
    ON_BAR = 192
    BORNE_OFF = 194
    ON_TURN = 196
    SHORT_FEATURES = 198
    OWED_DIE = 198
    OWED_STEPS = 204
    PROGRESS_FLAGS = 205
    EARLY = 209
    LAST_ROLL = 211
    GIVEAWAY_FLAG = 213
    LONG_FEATURES = 214


cdef inline int feature_count(const position_t* position) noexcept nogil:
    return SHORT_FEATURES if rules_of(position) & HITS else LONG_FEATURES


cdef inline void put(char* out, int feature, float value) noexcept nogil:
    memcpy(out + feature * sizeof(float), &value, sizeof(float))


cdef inline void encode_points(const side_t* side, char* out) noexcept nogil:
    cdef int pair
    cdef uint8_t counts
    for pair in range(12):
        counts = (<const uint8_t*>side)[pair]
        memcpy(out + 2 * pair * POINT_BYTES, POINT_UNITS[counts & 15], POINT_BYTES)
        memcpy(out + (2 * pair + 1) * POINT_BYTES, POINT_UNITS[counts >> 4], POINT_BYTES)


cdef inline void encode_long_state(const position_t* position, uint32_t viewer, char* out) noexcept nogil:
    cdef uint32_t progress = progress_of(position), rules = rules_of(position), side
    memset(out + SHORT_FEATURES * sizeof(float), 0, (LONG_FEATURES - SHORT_FEATURES) * sizeof(float))
    if progress:
        if owed_steps(progress):
            put(out, OWED_DIE + owed_die(progress) - 1, 1)
        put(out, OWED_STEPS, owed_steps(progress) * <float>0.25)
        put(out, PROGRESS_FLAGS, progress & INHERITED != 0)
        put(out, PROGRESS_FLAGS + 1, progress & CANCELLED != 0)
        put(out, PROGRESS_FLAGS + 2, progress & HEAD_SPENT != 0)
        put(out, PROGRESS_FLAGS + 3, progress & REROLLING != 0)
    for side in range(2):
        if early_rolls(position, side):
            put(out, EARLY + (side ^ viewer), <float>early_rolls(position, side) / counted_rolls(rules, side))
    if ending_of(position) == DRAW_ENDING:
        put(out, LAST_ROLL + (BLACK ^ viewer), 1)
    elif ending_of(position) == GIVEAWAY_ENDING:
        put(out, GIVEAWAY_FLAG, 1)


cdef inline void encode_features(const position_t* position, uint32_t viewer, void* features) noexcept nogil:
    """Writes `feature_count` floats, at any alignment, with the side `viewer` first."""
    cdef char* out = <char*>features
    cdef const side_t* side
    cdef uint32_t place
    cdef float full = full_side(rules_of(position))
    for place in range(2):
        side = &position.sides[place ^ viewer]
        encode_points(side, out + place * SIDE_BYTES)
        put(out, ON_BAR + place, nibble_at(side, BAR_INDEX) * <float>0.5)
        put(out, BORNE_OFF + place, <float><int>borne_off(position, place ^ viewer) / full)
        put(out, ON_TURN + place, turn_of(position) == place ^ viewer)
    if not rules_of(position) & HITS:
        encode_long_state(position, viewer, out)
