"""What each build of the generator compiles. No other module should cimport this, or it gets a copy of its own."""

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memcpy

from nardy_core.engine.generator cimport generator, output_t, stages_t
from nardy_core.engine.rows cimport copy_row, read_roll, read_row
from nardy_core.kernel.bits cimport rarely
from nardy_core.kernel.counting cimport count_successors
from nardy_core.kernel.position cimport game_of, position_t, rules_of
from nardy_core.kernel.rules cimport (
    CLASSIC_BOARD, CRAZY_GULBAR, GIUL, REROLL, SHORT, WALL_HOUSE_RULES, plays_like, switches,
)
from nardy_core.kernel.sampling cimport play_at_random
from nardy_core.kernel.stage cimport PLAY_ROOM
from nardy_core.kernel.stalemate cimport outcome_of
from nardy_core.kernel.successors cimport settle, successors, usual_row_successors


cdef enum:
    PLAINEST = CLASSIC_BOARD & ~(WALL_HOUSE_RULES | REROLL)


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


cdef inline Py_ssize_t __fastcall expand_run(
    const stages_t* given, Py_ssize_t row, Py_ssize_t stop, int64_t* ends, output_t* output, uint32_t game,
    uint32_t rules,
) noexcept nogil:
    """The loop that most rows go through. Gives the first that is of another game, or is unusual in any way."""
    cdef stages_t stages = given[0]
    cdef position_t position
    cdef position_t* out = output.rows
    cdef uint32_t first, second
    cdef int64_t count, written = output.written, last_safe = output.limit - PLAY_ROOM
    while row < stop:
        copy_row(&stages.rows, row, &position)
        if rarely(written > last_safe or not read_roll(&stages.rolls, row, &position, &first, &second)):
            break
        count = usual_row_successors(&position, game, rules, first, second, out + written)
        if rarely(not count):
            break
        written += count
        ends[row] = written
        row += 1
    output.written = written
    return row


cdef inline Py_ssize_t expand_usual_rows(
    const stages_t* stages, Py_ssize_t row, Py_ssize_t stop, int64_t* ends, output_t* output, const position_t* like
) noexcept nogil:
    """Runs over rows of the same game as a valid position. Each call here compiles to a loop of its own."""
    cdef uint32_t game = game_of(like), rules = rules_of(like)
    if not rules & ~PLAINEST:
        return expand_run(stages, row, stop, ends, output, game, rules & PLAINEST)
    if not rules & ~(PLAINEST | WALL_HOUSE_RULES):
        return expand_run(stages, row, stop, ends, output, game, rules & (PLAINEST | WALL_HOUSE_RULES))
    if not rules & ~(PLAINEST | REROLL):
        return expand_run(stages, row, stop, ends, output, game, rules & PLAINEST | REROLL)
    if plays_like(rules, SHORT):
        return expand_run(stages, row, stop, ends, output, game, switches(SHORT))
    if plays_like(rules, GIUL):
        return expand_run(stages, row, stop, ends, output, game, switches(GIUL))
    if plays_like(rules, CRAZY_GULBAR):
        return expand_run(stages, row, stop, ends, output, game, switches(CRAZY_GULBAR))
    return expand_run(stages, row, stop, ends, output, game, rules)


cdef inline Py_ssize_t expand_rows(
    const stages_t* stages, Py_ssize_t row, Py_ssize_t stop, int64_t* ends, output_t* output, position_t* scratch
) noexcept nogil:
    """Appends each row's children and notes their end. Gives the first row that is bad or has no room, or `stop`."""
    cdef position_t position
    cdef position_t* target
    cdef uint32_t first, second
    cdef int64_t count, room
    while row < stop:
        if not (read_row(&stages.rows, row, &position) and read_roll(&stages.rolls, row, &position, &first, &second)):
            break
        # The generator writes candidates that it later drops, so near the limit it works elsewhere.
        room = output.limit - output.written
        target = output.rows + output.written if room >= PLAY_ROOM else scratch
        count = successors(&position, first, second, target)
        if target == scratch:
            if count > room:
                break
            memcpy(output.rows + output.written, scratch, count * sizeof(position_t))
        output.written += count
        ends[row] = output.written
        row = expand_usual_rows(stages, row + 1, stop, ends, output, &position)
    return row


cdef inline void install_routines() noexcept:
    generator.successors = successors
    generator.count_successors = count_successors
    generator.play_at_random = play_at_random
    generator.settle = settle
    generator.outcome_of = outcome_of
    generator.count_rows = count_rows
    generator.expand_rows = expand_rows
