"""What each build of the generator compiles. No other module should cimport this, or it gets a copy of its own."""

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memcpy

from nardy_core.engine.generator cimport generator, output_t, stages_t
from nardy_core.engine.rows cimport copy_row, read_roll, read_row
from nardy_core.kernel.counting cimport count_successors
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.sampling cimport play_at_random
from nardy_core.kernel.stage cimport PLAY_ROOM
from nardy_core.kernel.stalemate cimport outcome_of
from nardy_core.kernel.successors cimport checked_successors, settle, successors


cdef inline Py_ssize_t count_rows(
    const stages_t* given, Py_ssize_t row, Py_ssize_t stop, int64_t* counts, position_t* scratch
) noexcept nogil:
    """Counts each row's plays. Gives the first row that is bad, or `stop`."""
    cdef stages_t stages = given[0]
    cdef position_t position
    cdef uint32_t first, second
    while row < stop:
        if not (read_row(&stages.rows, row, &position) and read_roll(&stages.rolls, row, &position, &first, &second)):
            break
        counts[row] = count_successors(&position, first, second, scratch)
        row += 1
    return row


cdef inline Py_ssize_t expand_rows(
    const stages_t* given, Py_ssize_t row, Py_ssize_t stop, int64_t* ends, output_t* output, position_t* scratch
) noexcept nogil:
    """Appends each row's children and notes their end. Gives the first row that is bad or has no room, or `stop`."""
    cdef stages_t stages = given[0]
    cdef position_t position
    cdef position_t* target
    cdef position_t* out = output.rows
    cdef uint32_t first, second
    cdef int64_t count, written = output.written, limit = output.limit
    while row < stop:
        copy_row(&stages.rows, row, &position)
        if not read_roll(&stages.rolls, row, &position, &first, &second):
            break
        # The generator writes candidates that it later drops, so near the limit it works elsewhere.
        target = out + written if limit - written >= PLAY_ROOM else scratch
        count = checked_successors(&position, first, second, target)
        if count < 0:
            break
        if target == scratch:
            if count > limit - written:
                break
            memcpy(out + written, scratch, count * sizeof(position_t))
        written += count
        ends[row] = written
        row += 1
    output.written = written
    return row


cdef inline void install_routines() noexcept:
    generator.successors = successors
    generator.count_successors = count_successors
    generator.play_at_random = play_at_random
    generator.settle = settle
    generator.outcome_of = outcome_of
    generator.count_rows = count_rows
    generator.expand_rows = expand_rows
