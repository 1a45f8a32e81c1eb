"""Expectiminimax, as a stack of evaluators: each level looks one stage ahead, and asks the level below.

Levels hand each other whole batches, depth first. So the evaluator at the bottom gets as many rows at a time as it
likes, and memory stays bounded however deep the search is.
"""

cimport cython
from libc.string cimport memset

from nardy_core.engine.evaluator cimport NativeEvaluator, choose, chunk_of_questions, question_t, verdict_t
from nardy_core.engine.scratch cimport return_scratch, take_scratch
from nardy_core.engine.workers cimport Job, goes_on, halt, in_parts
from nardy_core.kernel.dice cimport ROLL_COUNT, dice_t, next_stages, nth_roll
from nardy_core.kernel.position cimport position_t

from nardy_core.engine.filters import ExactEnds


cdef enum:
    # A level takes one row for this many in a batch of leaves. A row has hundreds, so nearly all batches are full.
    LEAVES_PER_ROW = 16
    FEWEST_ROWS = 16
    MOST_ROWS = 4096
    ROWS_FOR_THREADS = 1024


cdef Py_ssize_t ask_next_stages(const position_t* rows, Py_ssize_t count, question_t* questions) noexcept nogil:
    cdef Py_ssize_t row, asked = 0
    cdef dice_t dice
    cdef int nth
    for row in range(count):
        for nth in range(next_stages(&rows[row])):
            dice = nth_roll(nth)
            questions[asked].position = rows[row]
            questions[asked].first, questions[asked].second = dice.large, dice.small
            asked += 1
    return asked


cdef void add_share(verdict_t* total, const verdict_t* part, double share) noexcept nogil:
    cdef int side
    for side in range(2):
        total.sides[side].win += share * part.sides[side].win
        total.sides[side].mars += share * part.sides[side].mars
        total.sides[side].koks += share * part.sides[side].koks
    total.draw += share * part.draw
    total.value += share * part.value


cdef void average_answers(const question_t* question, Py_ssize_t count, verdict_t* verdicts) noexcept nogil:
    """Takes what `ask_next_stages` asked for `count` rows."""
    cdef Py_ssize_t row
    memset(verdicts, 0, count * sizeof(verdict_t))
    for row in range(count):
        for _ in range(next_stages(&question.position)):
            add_share(&verdicts[row], &question.verdict, share_of(question))
            question += 1


cdef struct asking_t:
    void* evaluator
    question_t* questions


cdef bint answer_part(Job job, const void* terms, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    cdef const asking_t* asking = <const asking_t*>terms
    return choose(job, <NativeEvaluator>asking.evaluator, asking.questions + start, stop - start, True)


@cython.final
@cython.internal
cdef class Lookahead(NativeEvaluator):
    """Judges an unfinished game by the mean, over the rolls, of the best child's verdict."""

    cdef NativeEvaluator below
    cdef int threads

    def __cinit__(self, NativeEvaluator below not None, Py_ssize_t batch_size, int threads):
        self.below, self.batch_size, self.threads = below, batch_size, threads
        self.needs_caller = below.needs_caller or threads > 1

    cdef bint judge(self, Job job, const position_t* rows, Py_ssize_t count, verdict_t* verdicts) noexcept nogil:
        cdef Py_ssize_t block = min(count, self.batch_size), done = 0
        cdef question_t* questions = <question_t*>take_scratch(block * ROLL_COUNT * sizeof(question_t))
        if not questions:
            return halt(job)
        while done < count and goes_on(job):
            block = min(block, count - done)
            if not self.answer(job, questions, ask_next_stages(rows + done, block, questions)):
                break
            average_answers(questions, block, verdicts + done)
            done += block
        return_scratch(<position_t*>questions)
        return done == count

    cdef bint answer(self, Job job, question_t* questions, Py_ssize_t count) noexcept nogil:
        cdef asking_t asking = asking_t(<void*>self.below, questions)
        cdef Py_ssize_t chunk = count if self.threads == 1 else chunk_of_questions(self.below, count, self.threads)
        return in_parts(job, answer_part, &asking, sizeof(asking_t), count, chunk, self.threads)


def looking_ahead(NativeEvaluator below not None, NativeEvaluator leaves not None, int threads):
    """One stage beyond `below`. With threads it shares out the rolls, so that even one row can use them."""
    if threads > 1 and not leaves.needs_caller:
        return Lookahead(below, ROWS_FOR_THREADS, threads)
    return Lookahead(below, min(max(leaves.batch_size // LEAVES_PER_ROW, FEWEST_ROWS), MOST_ROWS), 1)


def searching(NativeEvaluator leaves not None, int depth, int threads):
    """An evaluator that looks `depth` stages ahead, at every play."""
    evaluator = ExactEnds(leaves, None)
    for level in range(1, depth + 1):
        evaluator = ExactEnds(looking_ahead(evaluator, leaves, threads if level == depth else 1), None)
    return evaluator
