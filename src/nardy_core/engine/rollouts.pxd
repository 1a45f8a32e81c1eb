from libc.stdint cimport int64_t, uint64_t

from nardy_core.engine.games cimport Seats


cdef struct series_t:
    bint mirrored  # Games 2n and 2n + 1 have the same dice, and seat 0 is White in the first. Otherwise it always is.
    uint64_t seed
    int64_t first  # The number of the first game.
    int64_t count


cdef bytearray play_series(const series_t* terms, Seats seats, int threads, object on_progress)
