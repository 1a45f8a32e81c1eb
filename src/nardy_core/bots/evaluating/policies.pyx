"""A user's function that makes plays, as the engine takes it."""

cimport cython
from libc.stdint cimport int8_t
from libc.string cimport memcmp

from nardy_core._arrays.views cimport View, new_view, rows_view
from nardy_core.engine.evaluator cimport NativeEvaluator, question_t
from nardy_core.engine.generator cimport generator
from nardy_core.engine.rows cimport copy_row
from nardy_core.engine.scratch cimport Scratch, borrow_scratch
from nardy_core.engine.workers cimport Job, call_python
from nardy_core.kernel.dice cimport owes_dice
from nardy_core.kernel.position cimport position_t
from nardy_core.position.objects cimport new_position

import numpy as np

from nardy_core._arrays import POSITION
from nardy_core.errors import IllegalPlayError


cdef struct request_t:
    void* function
    question_t* questions
    Py_ssize_t count


cdef tuple unfinished_stages(question_t* questions, Py_ssize_t count, position_t* scratch):
    """Counts each question's plays, and gives the read-only rows and rolls of those that have any."""
    cdef View rows = new_view((count,), POSITION), rolls = new_view((count, 2), np.int8)
    cdef int8_t* dice = <int8_t*>rolls.at.data
    cdef question_t* question
    cdef Py_ssize_t at, asked = 0
    for at in range(count):
        question = &questions[at]
        question.plays = generator.count_successors(&question.position, question.first, question.second, scratch)
        (<position_t*>rows.at.data)[asked] = question.position
        dice[2 * asked] = 0 if owes_dice(&question.position) else question.first
        dice[2 * asked + 1] = 0 if owes_dice(&question.position) else question.second
        asked += question.plays > 0
    rows.array.setflags(write=False)
    rolls.array.setflags(write=False)
    return rows.array[:asked], rolls.array[:asked]


cdef bint find_play(question_t* question, position_t* scratch) noexcept nogil:
    """Sets `chosen` from `child`, if that is a legal play."""
    cdef int play
    for play in range(generator.successors(&question.position, question.first, question.second, scratch)):
        if not memcmp(&scratch[play], &question.child, sizeof(position_t)):
            question.chosen = play
            return True
    return False


cdef int ask_function(void* argument) except -1:
    cdef const request_t* request = <request_t*>argument
    cdef Scratch scratch = borrow_scratch()
    cdef question_t* question
    cdef Py_ssize_t at, row = 0
    rows, rolls = unfinished_stages(request.questions, request.count, scratch.rows)
    cdef Py_ssize_t asked = len(rows)
    if not asked:
        return 0
    cdef View children = rows_view(np.array((<object>request.function)(rows, rolls)).reshape(asked))
    for at in range(request.count):
        question = &request.questions[at]
        if question.plays:
            copy_row(&children.at, row, &question.child)
            if not find_play(question, scratch.rows):
                dice = "its owed dice" if owes_dice(&question.position) else f"{question.first}-{question.second}"
                position = new_position(&question.position)
                raise IllegalPlayError(f"the policy's row {row} is no legal play of {dice} in {position}")
            row += 1
    return 0


@cython.final
cdef class PythonPolicy(NativeEvaluator):
    """`function` takes rows and rolls, and gives a row for each. It has no verdicts to search with."""

    cdef object function

    def __cinit__(self, function):
        self.function, self.needs_caller, self.picks_plays = function, True, True

    cdef bint pick(self, Job job, question_t* questions, Py_ssize_t count) noexcept nogil:
        cdef request_t request = request_t(<void*>self.function, questions, count)
        return call_python(job, ask_function, &request)
