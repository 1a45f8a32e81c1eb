"""What every evaluator looks like to the engine, and how one chooses plays."""

cimport cython

from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport return_scratch, take_scratch
from nardy_core.engine.workers cimport Job, goes_on, halt
from nardy_core.kernel.position cimport position_t, turn_of
from nardy_core.kernel.stage cimport MAX_PLAYS, PLAY_ROOM


cdef enum:
    NATIVE_BATCH = 256  # These rows and their verdicts stay in the nearest cache.
    QUESTIONS_PER_CHUNK = 256
    CHUNKS_PER_THREAD = 16  # At least, so that threads end together even when a few questions are the whole job.


cdef class Evaluator:
    """Rows in, verdicts out. It never changes once it is made, so any number of threads may use it."""

    def __cinit__(self, *arguments):
        self.batch_size = NATIVE_BATCH

    cdef bint judge(self, Job job, const position_t* rows, Py_ssize_t count, verdict_t* verdicts) noexcept nogil:
        """Judges valid positions before their rolls. It gives False only once the job has been halted."""
        return halt(job)


cdef Py_ssize_t gather_children(
    question_t* questions, Py_ssize_t count, Py_ssize_t batch_size, position_t* children, Py_ssize_t* made
) noexcept nogil:
    """Makes the children of as many questions as fit in a batch, and of one at least. Gives how many those are."""
    cdef question_t* question
    cdef Py_ssize_t taken = 0
    made[0] = 0
    while taken < count and made[0] < batch_size:
        question = &questions[taken]
        question.plays = generator.successors(&question.position, question.first, question.second, children + made[0])
        if made[0] and made[0] + question.plays > batch_size:
            break
        made[0] += question.plays
        taken += 1
    return taken


cdef void answer(
    question_t* questions, Py_ssize_t count, const position_t* children, const verdict_t* verdicts
) noexcept nogil:
    cdef question_t* question
    cdef Py_ssize_t at
    cdef int mover
    for at in range(count):
        question = &questions[at]
        if question.plays:
            mover = turn_of(&question.position)
            question.chosen = best_child(mover, &verdicts.value, sizeof(verdict_t), question.plays)
            question.child, question.verdict = children[question.chosen], verdicts[question.chosen]
            children += question.plays
            verdicts += question.plays


cdef bint choose(Job job, Evaluator evaluator, question_t* questions, Py_ssize_t count) noexcept nogil:
    """Answers each question with the child that the evaluator likes best. Gives False if the job is halted."""
    cdef Py_ssize_t taken, made, room = min(evaluator.batch_size, count * MAX_PLAYS) + PLAY_ROOM
    cdef position_t* children = take_scratch(room * (sizeof(position_t) + sizeof(verdict_t)))
    if not children:
        return halt(job)
    cdef verdict_t* verdicts = <verdict_t*>(children + room)
    while count:
        taken = gather_children(questions, count, evaluator.batch_size, children, &made)
        if made and not evaluator.judge(job, children, made, verdicts):
            break
        answer(questions, taken, children, verdicts)
        questions += taken
        count -= taken
        if count and not goes_on(job):
            break
    return_scratch(children)
    return not count


@cython.final
@cython.internal
cdef class Choosing(Job):
    cdef Evaluator evaluator
    cdef question_t* questions

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        return stop if choose(self, self.evaluator, self.questions + start, stop - start) else start


cdef int choose_on_threads(Evaluator evaluator, question_t* questions, Py_ssize_t count, int threads) except -1:
    """`choose` as a job of its own. The questions are not on the stack."""
    cdef Choosing job = Choosing()
    cdef Py_ssize_t chunk = min(count // threads // CHUNKS_PER_THREAD, QUESTIONS_PER_CHUNK)
    job.evaluator, job.questions = evaluator, questions
    job.run(count, max(count if evaluator.needs_caller else chunk, 1), threads)
    return 0
