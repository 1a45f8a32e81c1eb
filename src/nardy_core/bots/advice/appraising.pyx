"""The engine's cube model and its search, over arrays."""

cimport cython
from libc.math cimport NAN
from libc.string cimport memcpy

from nardy_core._arrays.views cimport View, new_view, raise_for_row, rows_view, view_of
from nardy_core.engine.cube cimport (
    CENTRED, MOST_LEVELS, allow_double, allows_beaver, gains_by_doubling, held_value, ladder_t, outlook_t, survey,
)
from nardy_core.engine.evaluator cimport rates_t, set_value_from_chances, verdict_t, write_results
from nardy_core.engine.network.path cimport RESULTS
from nardy_core.engine.rows cimport read_row
from nardy_core.engine.appraiser cimport Staked, appraisal_t
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport position_t, turn_of
from nardy_core.kernel.stage cimport PLAY_ROOM

import numpy as np

# All values are White's. `value` has the side on turn make its best cube decision. The last four fields are about a
# double by that side, and `gains` says whether a higher cube could pay it any more.
APPRAISAL = np.dtype(
    [
        ("chances", np.float32, RESULTS),
        ("value", np.float64),
        ("cubeless", np.float64),
        ("no_double", np.float64),
        ("take", np.float64),
        ("beaver", np.float64),  # NaN where none is allowed.
        ("gains", np.bool_),
    ],
    align=True,
)


cdef struct report_t:
    # As APPRAISAL.
    float chances[<int>RESULTS]
    double value
    double cubeless
    double no_double
    double take
    double beaver
    char gains


cdef void write_report(report_t* report, appraisal_t* appraisal, const ladder_t* ladder, int side) noexcept nogil:
    write_results(&appraisal.verdict, report.chances)
    set_value_from_chances(&appraisal.verdict)
    report.cubeless = appraisal.verdict.value
    report.no_double = appraisal.held.at[0][ladder.owner]
    report.take = appraisal.held.at[1][side ^ 1] if ladder.levels > 1 else report.no_double
    report.beaver = appraisal.held.at[2][side ^ 1] if allows_beaver(ladder, 0) else NAN
    report.gains = gains_by_doubling(ladder, 0, side)
    if appraisal.may_double:
        allow_double(&appraisal.held, ladder, side)
    report.value = appraisal.held.at[0][ladder.owner]


@cython.final
@cython.internal
cdef class Appraising(Job):
    cdef Staked evaluator
    cdef View rows
    cdef View out
    cdef int depth

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef position_t* rows = scratch + <int>PLAY_ROOM
        cdef verdict_t* verdicts = <verdict_t*>(rows + stop - start)
        cdef report_t* reports = <report_t*>self.out.at.data
        cdef appraisal_t appraisal
        cdef Py_ssize_t at
        for at in range(stop - start):
            if not read_row(&self.rows.at, start + at, &rows[at]):
                return start + at
        if not self.evaluator.judge(self, rows, stop - start, verdicts):
            return start
        for at in range(stop - start):
            appraisal.verdict = verdicts[at]
            if not self.evaluator.appraise(self, &rows[at], self.depth, &appraisal, scratch):
                return start
            write_report(reports + start + at, &appraisal, &self.evaluator.ladder, turn_of(&rows[at]))
        return stop


def appraise(Staked evaluator not None, rows, int depth):
    """An APPRAISAL of each row before its roll, looking `depth` stages ahead."""
    cdef Appraising job = Appraising()
    job.evaluator, job.rows, job.depth = evaluator, rows_view(rows), max(depth, 0)
    cdef Py_ssize_t length = job.rows.at.length
    job.out = new_view((length, sizeof(report_t)), np.uint8)
    job.extra_scratch = min(length, evaluator.batch_size) * (sizeof(position_t) + sizeof(verdict_t))
    cdef Py_ssize_t reached = job.run(length, evaluator.batch_size, 1)
    if reached < length:
        raise_for_row(job.rows, None, reached)
    return job.out.array.view(APPRAISAL).reshape(length)


def centred_values(ladders, chances, double life):
    """What the same seven chances are worth with a centred cube, on each of many ladders of payoffs."""
    count, levels, results = ladders.shape
    if not 1 <= levels <= MOST_LEVELS or results != RESULTS:
        raise ValueError(f"ladders cannot have the shape {ladders.shape}")
    cdef View payoffs = view_of(np.array(ladders, np.float64, order="C").reshape(-1))
    cdef View out = new_view((count,), np.float64)
    cdef ladder_t ladder
    cdef outlook_t outlook
    cdef verdict_t verdict
    cdef Py_ssize_t at
    for side in range(2):
        oin, mars, koks = chances[3 * side], chances[3 * side + 1], chances[3 * side + 2]
        verdict.sides[side] = rates_t(oin + mars + koks, mars + koks, koks)
    verdict.draw, ladder.levels = chances[RESULTS - 1], levels
    cdef size_t size = ladder.levels * RESULTS * sizeof(double)
    for at in range(count):
        memcpy(ladder.payoffs, payoffs.at.data + at * size, size)
        survey(&outlook, &ladder, &verdict)
        (<double*>out.at.data)[at] = held_value(&outlook, 0, CENTRED, life)
    return out.array
