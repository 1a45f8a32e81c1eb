"""Rows as plain boards and as network inputs."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from nardy_core._arrays.measuring cimport measure_into
from nardy_core._arrays.views cimport View, integer_array, new_view, output_view, raise_for_row, rows_view, view_of
from nardy_core.engine.rows cimport integer_at, read_row, strided_t
from nardy_core.engine.workers cimport Job
from nardy_core.position.objects cimport Position
from nardy_core.position.packing cimport require_valid, side_index
from nardy_core.batch.encoding cimport LONG_FEATURES, SHORT_FEATURES, encode_features, feature_count
from nardy_core.kernel.bits cimport side_of, side_t, side_tail
from nardy_core.kernel.board cimport BAR_INDEX, CHECKERS, with_checkers
from nardy_core.kernel.position cimport EARLY_ROLLS, TURN, WHITE, position_t, rules_of, toggled
from nardy_core.kernel.setting_up cimport mark_early_rolls
from nardy_core.kernel.validity cimport excess_fault, position_fault

import numpy as np

from nardy_core._arrays import POSITION
from nardy_core._integers import checked_threads
from nardy_core.errors import InvalidPositionError, NardyError


cdef enum:
    BOARD_POINTS = BAR_INDEX + 1
    ROWS_PER_CHUNK = 16384


cdef View sides_view(object sides, Py_ssize_t length, str name):
    """One side for all rows, or one for each."""
    cdef View view
    if isinstance(sides, int) or np.ndim(sides) == 0:
        view = view_of(np.array([side_index(sides)], np.int8))
        view.at.stride = 0
        return view
    array = integer_array(sides, name)
    if array.shape != (length,):
        raise NardyError(f"{name} must be one side, or one for each of the {length} rows, not of shape {array.shape}")
    wrong = np.flatnonzero((array != 0) & (array != 1))
    if len(wrong):
        raise NardyError(f"row {wrong[0]}: a side is Side.WHITE (0) or Side.BLACK (1), not {array[wrong[0]]}")
    return view_of(array)


cdef View table_view(object out, tuple shape, object dtype, tuple inputs):
    """The first `shape[0]` rows of a user's `out`, or a new array."""
    if out is None:
        return new_view(shape, dtype)
    output_view(out, dtype, len(shape), inputs)
    if len(out) < shape[0] or out.shape[1:] != shape[1:]:
        raise NardyError(f"out must have shape {shape}, or more rows, not {out.shape}")
    return view_of(out[:shape[0]])


cdef void write_board(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    # Spreading every nibble, the tails too, is a loop that compilers vectorise.
    cdef uint8_t nibbles[64]
    cdef size_t at
    for at in range(sizeof(position_t)):
        nibbles[2 * at], nibbles[2 * at + 1] = (<const uint8_t*>position)[at] & 15, (<const uint8_t*>position)[at] >> 4
    for at in range(2):
        memcpy(out + at * BOARD_POINTS, nibbles + at * 2 * sizeof(side_t), BOARD_POINTS)


cdef bint read_side(const strided_t* boards, Py_ssize_t row, int side, side_t* into) noexcept nogil:
    """Adds a side's checkers, and tells whether the counts are possible."""
    cdef uint64_t count, total = 0
    cdef int at
    for at in range(BOARD_POINTS):
        count = integer_at(boards, row, side * BOARD_POINTS + at)
        if count > CHECKERS - total:
            return False
        total += count
        into[0] = with_checkers(into[0], at, count)
    return True


cdef bint read_board(const strided_t* boards, Py_ssize_t row, position_t* position) noexcept nogil:
    """Puts the checkers on an empty position, with the roll counts that position text implies."""
    cdef uint32_t side
    for side in range(2):
        if not read_side(boards, row, side, &position.sides[side]):
            return False
    mark_early_rolls(position)
    return True


cdef position_t without_checkers(Position start) noexcept:
    cdef position_t empty
    cdef int side
    for side in range(2):
        # The lowest nibble of a tail is the bar, which is empty at the start.
        empty.sides[side] = toggled(side_of(0, 0), side_tail(&start.packed.sides[side]) & ~EARLY_ROLLS)
    return empty


cdef int read_boards(View counts, Py_ssize_t first, View turns, position_t empty, View rows) except -1:
    """Fills `rows` from `first` on."""
    cdef position_t position
    cdef bint possible = True
    cdef Py_ssize_t row = first, stop = first + counts.at.length
    with nogil:
        while row < stop:
            position = empty
            position.sides[WHITE] = toggled(position.sides[WHITE], TURN if integer_at(&turns.at, row, 0) else 0)
            possible = read_board(&counts.at, row - first, &position)
            if not possible or position_fault(&position).why:
                break
            (<position_t*>rows.at.data)[row] = position
            row += 1
    if not possible:
        is_negative = counts.array[row - first].min() < 0
        why = "a count cannot be negative" if is_negative else excess_fault(rules_of(&empty)).decode()
        raise InvalidPositionError(f"row {row}: {why}")
    return require_valid(&position, f"row {row}: ") if row < stop else 0


def boards(rows, *, out=None):
    """The checkers as int8 of shape (N, 2, 25): White's then Black's, each on its own points 1 to 24, then the bar."""
    cdef View given = rows_view(rows)
    return measure_into(given, write_board, table_view(out, (given.at.length, 2, BOARD_POINTS), np.int8, (given,)))


def from_boards(boards, *, rules="classic", turn=0, ending="normal"):
    """Rows from integer boards of shape (N, 2, 25), with no turn in progress. `turn` is a side, or one for each row."""
    cdef position_t empty = without_checkers(Position.start(rules, ending))
    array = integer_array(boards, "boards")
    if array.shape[1:] != (2, BOARD_POINTS):
        raise NardyError(f"boards must have shape (N, 2, 25), not {array.shape}")
    cdef View rows = new_view((len(array),), POSITION)
    cdef View turns = sides_view(turn, len(array), "turn")
    cdef Py_ssize_t start
    # A block at a time, because flattening a strided array copies it.
    for start in range(0, rows.at.length, <Py_ssize_t>ROWS_PER_CHUNK):
        PyErr_CheckSignals()
        chunk = array[start:start + ROWS_PER_CHUNK].reshape(-1, 2 * BOARD_POINTS)
        read_boards(view_of(chunk), start, turns, empty, rows)
    return rows.array


def feature_size(rules):
    """How many inputs `features` makes for a rule set: 198 for `short`, and 214 for the long games."""
    cdef Position start = Position.start(rules)
    return feature_count(&start.packed)


cdef int feature_width(View rows, object out) except -1:
    cdef position_t position
    if not rows.at.length:
        return SHORT_FEATURES if getattr(out, "shape", ())[1:] == (SHORT_FEATURES,) else LONG_FEATURES
    if not read_row(&rows.at, 0, &position):
        raise_for_row(rows, None, 0)
    return feature_count(&position)


@cython.final
@cython.internal
cdef class Encoding(Job):
    cdef View rows
    cdef View viewers
    cdef View table
    cdef int width

    cdef Py_ssize_t work(self, Py_ssize_t row, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef strided_t rows = self.rows.at, viewers = self.viewers.at, table = self.table.at
        cdef position_t position
        cdef int width = self.width
        while row < stop and read_row(&rows, row, &position) and feature_count(&position) == width:
            encode_features(&position, integer_at(&viewers, row, 0) & 1, table.data + row * width * sizeof(float))
            row += 1
        return row


def features(rows, *, side=0, out=None, threads=1):
    """Network inputs as float32 of shape (N, 198) for `short`, or (N, 214) for the long games.

    They are seen from White's side, unless `side` is Black, or an array with a side for each row. With `out`, which
    may have more rows than are needed, the result is a view of its beginning.
    """
    cdef Encoding job = Encoding()
    cdef position_t position
    job.rows = rows_view(rows)
    cdef Py_ssize_t length = job.rows.at.length
    job.viewers = sides_view(side, length, "side")
    job.width = feature_width(job.rows, out)
    job.table = table_view(out, (length, job.width), np.float32, (job.rows, job.viewers))
    cdef Py_ssize_t row = job.run(length, ROWS_PER_CHUNK, checked_threads(threads))
    if row < length and read_row(&job.rows.at, row, &position):
        raise NardyError(f"rows 0 and {row} mix short and long nardy, whose features differ: encode them apart")
    if row < length:
        raise_for_row(job.rows, None, row)
    return job.table.array
