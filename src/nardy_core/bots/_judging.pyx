"""Between the engine's evaluators and Python: a user's function as one of them, and any of them over an array."""

cimport cython
from libc.string cimport memcpy

from nardy_core._arrays.measuring cimport measured
from nardy_core._arrays.views cimport View, new_view, raise_for_row, rows_view, view_of
from nardy_core.engine.bearoff cimport BearOffTable, goal_t, refusal, rolls_needed, solve_for
from nardy_core.engine.evaluator cimport NativeEvaluator, counted, set_from_value, verdict_t, write_results
from nardy_core.engine.network.path cimport RESULTS
from nardy_core.engine.rows cimport read_row
from nardy_core.engine.workers cimport Job, call_python
from nardy_core.kernel.outcome cimport borne_off
from nardy_core.kernel.position cimport WHITE, position_t
from nardy_core.kernel.stage cimport PLAY_ROOM
from nardy_core.position.objects cimport Position

import numpy as np

from nardy_core._arrays import POSITION


cdef enum:
    LARGEST_BATCH = 1 << 20  # Its rows and verdicts take 100 MB.


cdef enum:
    # What to keep of each verdict.
    SINGLE_VALUE, DOUBLE_VALUE, WHOLE_VERDICT, COUNTED_RESULTS, ALL_RESULTS


cdef struct request_t:
    void* function
    const position_t* rows
    Py_ssize_t count
    verdict_t* verdicts


cdef int ask_function(void* argument) except -1:
    cdef const request_t* request = <request_t*>argument
    cdef View asked = new_view((request.count,), POSITION)
    cdef Py_ssize_t row
    memcpy(asked.at.data, request.rows, request.count * sizeof(position_t))
    asked.array.setflags(write=False)
    cdef View values = view_of(np.array((<object>request.function)(asked.array[:]), np.float64).reshape(request.count))
    for row in range(request.count):
        set_from_value(&request.verdicts[row], (<const double*>values.at.data)[row])
    return 0


@cython.final
cdef class PythonEvaluator(NativeEvaluator):
    """`function` takes a new, read-only array of rows, and gives an array with a finite number for each."""

    cdef object function

    def __cinit__(self, function, batch_size):
        self.function, self.batch_size, self.needs_caller = function, min(batch_size, LARGEST_BATCH), True

    cdef bint judge(self, Job job, const position_t* rows, Py_ssize_t count, verdict_t* verdicts) noexcept nogil:
        cdef request_t request
        cdef Py_ssize_t done = 0
        while done < count:
            request = request_t(<void*>self.function, rows + done, min(count - done, self.batch_size), verdicts + done)
            if not call_python(job, ask_function, &request):
                return False
            done += request.count
        return True


@cython.final
@cython.internal
cdef class Judging(Job):
    cdef NativeEvaluator evaluator
    cdef View rows
    cdef View out
    cdef int kept

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef position_t* rows = scratch + <int>PLAY_ROOM
        cdef verdict_t* verdicts = <verdict_t*>(rows + stop - start)
        cdef Py_ssize_t at, count = stop - start
        for at in range(count):
            if not read_row(&self.rows.at, start + at, &rows[at]):
                return start + at
        if not self.evaluator.judge(self, rows, count, verdicts):
            return start
        for at in range(count):
            if self.kept == SINGLE_VALUE:
                (<float*>self.out.at.data)[start + at] = <float>verdicts[at].value
            elif self.kept == DOUBLE_VALUE:
                (<double*>self.out.at.data)[start + at] = verdicts[at].value
            elif self.kept == WHOLE_VERDICT:
                (<verdict_t*>self.out.at.data)[start + at] = counted(verdicts[at], &rows[at])
            else:
                if self.kept == COUNTED_RESULTS:
                    verdicts[at] = counted(verdicts[at], &rows[at])
                write_results(&verdicts[at], <float*>self.out.at.data + (start + at) * RESULTS)
        return stop


cdef object judged(NativeEvaluator evaluator, object rows, int kept, int threads):
    cdef Judging job = Judging()
    job.evaluator, job.rows, job.kept = evaluator, rows_view(rows), kept
    cdef Py_ssize_t length = job.rows.at.length
    if kept == WHOLE_VERDICT:
        job.out = new_view((length, sizeof(verdict_t) // sizeof(double)), np.float64)
    elif kept in (COUNTED_RESULTS, ALL_RESULTS):
        job.out = new_view((length, RESULTS), np.float32)
    else:
        job.out = new_view((length,), np.float32 if kept == SINGLE_VALUE else np.float64)
    job.extra_scratch = min(length, evaluator.batch_size) * (sizeof(position_t) + sizeof(verdict_t))
    cdef Py_ssize_t reached = job.run(length, evaluator.batch_size, 1 if evaluator.needs_caller else threads)
    if reached < length:
        raise_for_row(job.rows, None, reached)
    return job.out.array


def values_of(NativeEvaluator evaluator not None, rows, dtype, int threads):
    """White's value of each row, as float32 or float64."""
    return judged(evaluator, rows, SINGLE_VALUE if dtype is np.float32 else DOUBLE_VALUE, threads)


def rates_of(NativeEvaluator evaluator not None, rows):
    """For each row: White's win, mars and koks, each of which includes the next; Black's; and a draw."""
    return judged(evaluator, rows, WHOLE_VERDICT, 1)[:, :7]


def results_of(NativeEvaluator evaluator not None, rows, bint with_every_koks, int threads):
    """For each row: White's oin, mars and koks; Black's; and a draw. Only training wants a koks where none counts."""
    return judged(evaluator, rows, ALL_RESULTS if with_every_koks else COUNTED_RESULTS, threads)


cdef void write_refusal(const position_t* position, char* out, position_t* scratch) noexcept nogil:
    out[0] = refusal(position)


def refusals(rows):
    """Why the bear-off table does not cover each row, or 0 where it does."""
    return measured(rows, write_refusal, (), np.int8)


def whites_rolls(BearOffTable table not None, Position position not None, bint to_finish):
    """The chance that White needs each number of rolls to finish, or else to bear off a first checker."""
    if refusal(&position.packed):
        raise ValueError("the table does not cover this position")
    cdef const goal_t* goal = &table.finish if to_finish else &table.first_off
    if not to_finish and borne_off(&position.packed, WHITE):
        return np.ones(1)
    solve_for(table, &position.packed.sides[WHITE])
    cdef const double* chances = rolls_needed(goal, &position.packed.sides[WHITE])
    return np.array([chance for chance in chances[:goal.columns]])
