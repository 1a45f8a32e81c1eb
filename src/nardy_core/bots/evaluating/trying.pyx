"""The engine's rollouts with the cube, over an array of trials."""

cimport cython
from libc.stdint cimport uint64_t

from nardy_core._arrays.views cimport View, raise_for_row, rows_view, view_of
from nardy_core.engine.appraiser cimport Appraiser
from nardy_core.engine.cube_map cimport CubeMap
from nardy_core.engine.network.path cimport RESULTS
from nardy_core.engine.rows cimport read_row
from nardy_core.engine.trials cimport play_trial, trial_t, trial_terms_t
from nardy_core.engine.two_sided cimport TwoSidedTable
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport position_t

import numpy as np

from nardy_core._arrays import POSITION

# As trial_t, where the fields are described.
TRIAL = np.dtype(
    [
        ("position", POSITION),
        ("number", np.uint64),
        ("value", np.float64),
        ("chances", np.float32, RESULTS),
        ("place", np.int32),
    ],
    align=True,
)


@cython.final
@cython.internal
cdef class Trying(Job):
    cdef CubeMap map
    cdef TwoSidedTable table
    cdef trial_terms_t terms
    cdef View trials

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef Py_ssize_t at
        for at in range(start, stop):
            if not play_trial(self, self.map, self.table, &self.terms, <trial_t*>self.trials.at.data + at):
                return at
        return stop


def played(
    trials, CubeMap map not None, Appraiser first not None, uint64_t seed, int stages, int checkers, int threads
):
    """A copy of the trials, with their values and chances. `first` is the appraiser of the map's first cube."""
    cdef Trying job = Trying()
    cdef Py_ssize_t at
    trials = np.array(trials, TRIAL, order="C").reshape(-1)
    cdef View rows = rows_view(trials["position"].copy())
    job.map, job.table, job.terms = map, first.two_sided, trial_terms_t(seed, stages, checkers)
    job.trials = view_of(trials.view(np.uint8))
    for at in range(rows.at.length):
        if not read_row(&rows.at, at, &(<trial_t*>job.trials.at.data)[at].position):
            raise_for_row(rows, None, at)
        map.checked((<trial_t*>job.trials.at.data)[at].place)
    if any(appraisers[0] is None for appraisers in map.appraisers):
        raise ValueError("each place needs its appraiser")
    job.run(rows.at.length, 1, 1 if first.needs_caller else max(threads, 1))
    return trials
