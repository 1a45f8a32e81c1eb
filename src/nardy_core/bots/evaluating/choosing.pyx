"""An evaluator's play for each row of an array."""

cimport cython

from nardy_core._arrays.views cimport View, new_view, raise_for_row, rolls_view, rows_view
from nardy_core.engine.evaluator cimport NativeEvaluator, choose, chunk_of_questions, counted, question_t, write_results
from nardy_core.engine.network.path cimport RESULTS
from nardy_core.engine.rows cimport read_roll, read_row
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport PLAY_ROOM

import numpy as np

from nardy_core._arrays import POSITION


@cython.final
@cython.internal
cdef class Answering(Job):
    cdef NativeEvaluator evaluator
    cdef View rows
    cdef View rolls
    cdef View children
    cdef View results
    cdef bint with_every_koks

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef question_t* questions = <question_t*>(scratch + <int>PLAY_ROOM)
        cdef question_t* question
        cdef Py_ssize_t row
        for row in range(start, stop):
            question = &questions[row - start]
            if not read_row(&self.rows.at, row, &question.position):
                return row
            if not read_roll(&self.rolls.at, row, &question.position, &question.first, &question.second):
                return row
        if not choose(self, self.evaluator, questions, stop - start, self.results is not None):
            return start
        for row in range(start, stop):
            question = &questions[row - start]
            (<position_t*>self.children.at.data)[row] = question.child if question.plays else question.position
            if self.results is not None and question.plays:
                if not self.with_every_koks:
                    question.verdict = counted(question.verdict, &question.child)
                write_results(&question.verdict, <float*>self.results.at.data + row * RESULTS)
        return stop


cdef int answer(Answering job, NativeEvaluator evaluator, rows, rolls, bint with_results, int threads) except -1:
    job.evaluator, job.rows = evaluator, rows_view(rows)
    cdef Py_ssize_t length = job.rows.at.length, chunk = chunk_of_questions(evaluator, length, threads)
    job.rolls, job.children = rolls_view(rolls, job.rows), new_view((length,), POSITION)
    if with_results:
        job.results = new_view((length, RESULTS), np.float32)
        job.results.array.fill(0)
    job.extra_scratch = chunk * sizeof(question_t)
    cdef Py_ssize_t reached = job.run(length, chunk, 1 if evaluator.needs_caller else threads)
    if reached < length:
        raise_for_row(job.rows, job.rolls, reached)
    return 0


def children_of(NativeEvaluator evaluator not None, rows, rolls, int threads):
    """The child that each row plays to. A finished row stays."""
    cdef Answering job = Answering()
    answer(job, evaluator, rows, rolls, False, threads)
    return job.children.array


def judged_children_of(NativeEvaluator evaluator not None, rows, rolls, bint with_every_koks, int threads):
    """`children_of`, and the chances of each child's seven results as `results_of` gives them, or zeros if finished."""
    cdef Answering job = Answering()
    job.with_every_koks = with_every_koks
    answer(job, evaluator, rows, rolls, True, threads)
    return job.children.array, job.results.array
