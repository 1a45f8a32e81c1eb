"""The engine's pruned search, its ranking of plays and its cube model, over arrays."""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from nardy_core._arrays.views cimport View, new_view, raise_for_row, rows_view, view_of
from nardy_core.engine.appraiser cimport Appraiser, appraisal_t
from nardy_core.engine.cube cimport CENTRED, MOST_LEVELS, held_value, ladder_t, outlook_t, survey
from nardy_core.engine.evaluator cimport rates_t, verdict_t
from nardy_core.engine.generator cimport generator
from nardy_core.engine.network.path cimport RESULTS
from nardy_core.engine.pruned cimport look_ahead
from nardy_core.engine.ranking cimport report_t, request_t, write_reports
from nardy_core.engine.rows cimport read_row
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.dice cimport ROLL_COUNT, owes_dice
from nardy_core.kernel.outcome cimport UNFINISHED
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport PLAY_ROOM

import numpy as np

from nardy_core import batch
from nardy_core._arrays import POSITION

cdef Py_ssize_t ROWS_BETWEEN_POLLS = 64
# As report_t, where the fields are described.
REPORT = np.dtype(
    [
        ("position", POSITION),
        *[(name, np.float64) for name in ("value", "cubeless", "no_double", "take", "beaver", "loss", "lead")],
        ("appraiser", np.uintp),
        ("chances", np.float32, RESULTS),
        ("play", np.int32),
        ("depth", np.int32),
        ("gains", np.bool_),
        ("is_settled", np.bool_),
    ],
    align=True,
)


@cython.final
@cython.internal
cdef class Reporting(Job):
    """Its one item is the whole request, which shares itself out."""

    cdef request_t request
    cdef tuple kept  # What the request points to.

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        return write_reports(self, &self.request)

    cdef object reports(self, View rows, tuple appraisers, int depth, int threads):
        """Each decision has its appraiser, or else each row."""
        cdef View out = new_view((rows.at.length, sizeof(report_t)), np.uint8)
        cdef report_t* reports = <report_t*>out.at.data
        cdef const int64_t* offsets = self.request.offsets
        cdef Py_ssize_t nth, row, first
        cdef Appraiser appraiser
        if len(appraisers) != (self.request.decisions if offsets else rows.at.length):
            raise ValueError("each position needs its appraiser")
        for nth, appraiser in enumerate(appraisers):
            if appraiser is None or appraiser.needs_caller != (<Appraiser>appraisers[0]).needs_caller:
                raise ValueError("the appraisers must be of one bot")
            first = offsets[nth] if offsets else nth
            for row in range(first, offsets[nth + 1] if offsets else nth + 1):
                if not read_row(&rows.at, row, &reports[row].position):
                    raise_for_row(rows, None, row)
                reports[row].appraiser, reports[row].play, reports[row].loss = <void*>appraiser, row - first, 0
        self.kept = self.kept, out, appraisers
        self.request.reports, self.request.count = reports, rows.at.length
        self.request.depth, self.request.threads = max(depth, 0), max(threads, 1)
        self.run(1, 1, 1)
        return out.array.view(REPORT).reshape(-1)


def reports_on(rows, appraisers, int depth, int threads):
    """A REPORT on each row before its roll, by that row's appraiser."""
    return Reporting().reports(rows_view(rows), tuple(appraisers), depth, threads)


def ranked_children(rows, rolls, appraisers, int depth, int threads, bint prunes, bint needs_values):
    """A REPORT on each child of each row, a row's best first; and the offsets, as `batch.successors` gives them."""
    cdef View parents = rows_view(np.array(rows))
    children, offsets = batch.successors(parents.array, rolls)
    cdef View edges = view_of(offsets)
    cdef Reporting job = Reporting()
    job.kept, job.request.decisions = (parents, edges), parents.at.length
    job.request.positions, job.request.offsets = <position_t*>parents.at.data, <int64_t*>edges.at.data
    job.request.prunes, job.request.needs_values = prunes, needs_values
    return job.reports(rows_view(children), tuple(appraisers), depth, threads), offsets


@cython.final
@cython.internal
cdef class Looking(Job):
    cdef View rows
    cdef View values
    cdef View appraisers

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef appraisal_t* parent = <appraisal_t*>(scratch + <int>PLAY_ROOM)
        cdef double* values
        cdef void* appraiser
        cdef Py_ssize_t row
        cdef int nth
        for row in range(start, stop):
            parent.is_settled, appraiser = False, (<void**>self.appraisers.at.data)[row]
            if not read_row(&self.rows.at, row, &parent.position) or owes_dice(&parent.position):
                return row
            if generator.outcome_of(&parent.position, scratch).kind != UNFINISHED:
                return row
            if not look_ahead(self, <Appraiser>appraiser, parent, 1, 1, 1, parent + 1):
                return row
            values = <double*>self.values.at.data + row * ROLL_COUNT
            for nth in range(ROLL_COUNT):
                values[nth] = parent[1 + nth].held.at[0][(<Appraiser>appraiser).ladder.owner]
        return stop


def values_by_roll(rows, appraisers):
    """White's value at first sight, by the row's appraiser, after the best play of each of the 21 rolls."""
    cdef Looking job = Looking()
    cdef Py_ssize_t row
    kept, job.rows = tuple(appraisers), rows_view(rows)
    if len(kept) != job.rows.at.length or not all(isinstance(appraiser, Appraiser) for appraiser in kept):
        raise ValueError("each position needs its appraiser")
    job.values, job.appraisers = new_view((len(kept), ROLL_COUNT), np.float64), new_view((len(kept),), np.uintp)
    for row in range(len(kept)):
        (<void**>job.appraisers.at.data)[row] = <void*>kept[row]
    job.extra_scratch = (1 + ROLL_COUNT) * sizeof(appraisal_t)
    if (row := job.run(len(kept), ROWS_BETWEEN_POLLS, 1)) < len(kept):
        raise ValueError(f"no roll is due in row {row}")
    return job.values.array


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
