"""What every evaluator looks like to the engine, and how one chooses plays."""

cimport cython

from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport return_scratch, take_scratch
from nardy_core.engine.scouting cimport entries_t, keep_best
from nardy_core.engine.workers cimport Job, goes_on, halt
from nardy_core.kernel.position cimport BLACK, position_t, turn_of
from nardy_core.kernel.stage cimport MAX_PLAYS, PLAY_ROOM


cdef enum:
    NATIVE_BATCH = 256  # These rows and their verdicts stay in the nearest cache.
    QUESTIONS_PER_CHUNK = 256
    QUESTIONS_FOR_PYTHON = 1 << 16  # So many that nearly all of its batches are full.
    USUALLY_KEPT = 6  # What a network's scout keeps.
    CHUNKS_PER_THREAD = 16  # At least, so that threads end together even when a few questions are the whole job.


cdef class NativeEvaluator:
    """Rows in, verdicts out. It never changes once it is made, so any number of threads may use it."""

    def __cinit__(self):
        self.batch_size = NATIVE_BATCH

    cdef bint judge(self, Job job, const position_t* rows, Py_ssize_t count, verdict_t* verdicts) noexcept nogil:
        """Judges valid positions before their rolls. It gives False only once the job has been halted."""
        return halt(job)

    cdef bint pick(self, Job job, question_t* questions, Py_ssize_t count) noexcept nogil:
        """Answers questions in a way of its own, and gives no verdicts."""
        return halt(job)


cdef Py_ssize_t gather_children(
    question_t* questions, Py_ssize_t count, Py_ssize_t batch_size, entries_t entries, Py_ssize_t* made
) noexcept nogil:
    """Makes the children of as many questions as fit in a batch, and of one at least. Gives how many those are."""
    cdef question_t* question
    cdef Py_ssize_t taken = 0
    cdef int play
    made[0] = 0
    while taken < count and made[0] < batch_size:
        question = &questions[taken]
        question.listed = question.plays = generator.successors(
            &question.position, question.first, question.second, entries.children + made[0]
        )
        if made[0] and made[0] + question.plays > batch_size:
            break
        for play in range(question.plays):
            entries.numbers[made[0] + play] = play
        made[0] += question.plays
        taken += 1
    return taken


cdef inline entries_t after(entries_t entries, Py_ssize_t count) noexcept nogil:
    return entries_t(entries.children + count, entries.verdicts + count, entries.numbers + count)


cdef Py_ssize_t drop_the_poor(
    NativeEvaluator evaluator, question_t* questions, Py_ssize_t count, entries_t source, bint must_judge
) noexcept nogil:
    """Drops the children that the scout has judged poor, and gives how many are left, close together.

    A question that has one left is answered at once, unless `must_judge`.
    """
    cdef entries_t target = source
    cdef question_t* question
    cdef Py_ssize_t at, left = 0
    cdef double sign
    cdef int listed
    for at in range(count):
        question = &questions[at]
        listed, sign = question.listed, -1 if turn_of(&question.position) == BLACK else 1
        if evaluator.kept == USUALLY_KEPT:  # As a constant, it lets the list stay in registers.
            question.listed = keep_best(source, listed, sign, USUALLY_KEPT, evaluator.margin, after(target, left))
        else:
            question.listed = keep_best(source, listed, sign, evaluator.kept, evaluator.margin, after(target, left))
        if question.listed == 1 and not must_judge:
            question.chosen, question.child, question.listed = target.numbers[left], target.children[left], 0
        source = after(source, listed)
        left += question.listed
    return left


cdef bint judge_children(
    Job job, NativeEvaluator evaluator, question_t* questions, Py_ssize_t count, entries_t entries, Py_ssize_t listed,
    bint must_judge,
) noexcept nogil:
    """Leaves in `entries` the children that get past the evaluator's scouts, with its verdicts on them."""
    if evaluator.scout is not None:
        if not judge_children(job, evaluator.scout, questions, count, entries, listed, True):
            return False
        listed = drop_the_poor(evaluator, questions, count, entries, must_judge)
    return not listed or evaluator.judge(job, entries.children, listed, entries.verdicts)


cdef void answer(question_t* questions, Py_ssize_t count, entries_t entries) noexcept nogil:
    cdef question_t* question
    cdef Py_ssize_t at, best
    for at in range(count):
        question = &questions[at]
        if question.listed:
            best = best_child(turn_of(&question.position), &entries.verdicts.value, sizeof(verdict_t), question.listed)
            question.chosen, question.child = entries.numbers[best], entries.children[best]
            question.verdict = entries.verdicts[best]
            entries = after(entries, question.listed)


cdef bint choose(
    Job job, NativeEvaluator evaluator, question_t* questions, Py_ssize_t count, bint verdicts
) noexcept nogil:
    """Answers each question with the child that the evaluator likes best. Gives False if the job is halted."""
    cdef Py_ssize_t taken, made, room = min(evaluator.batch_size, count * MAX_PLAYS) + PLAY_ROOM
    cdef entries_t entries
    if evaluator.picks_plays:
        return evaluator.pick(job, questions, count)
    entries.children = take_scratch(room * (sizeof(position_t) + sizeof(verdict_t) + sizeof(int)))
    if not entries.children:
        return halt(job)
    entries.verdicts = <verdict_t*>(entries.children + room)
    entries.numbers = <int*>(entries.verdicts + room)
    while count:
        taken = gather_children(questions, count, evaluator.batch_size, entries, &made)
        if not judge_children(job, evaluator, questions, taken, entries, made, verdicts):
            break
        answer(questions, taken, entries)
        questions += taken
        count -= taken
        if count and not goes_on(job):
            break
    return_scratch(entries.children)
    return not count


@cython.final
@cython.internal
cdef class Choosing(Job):
    cdef NativeEvaluator evaluator
    cdef question_t* questions
    cdef bint verdicts

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        return stop if choose(self, self.evaluator, self.questions + start, stop - start, self.verdicts) else start


cdef Py_ssize_t chunk_of_questions(NativeEvaluator evaluator, Py_ssize_t count, int threads) noexcept nogil:
    if evaluator.needs_caller:
        return max(min(count, QUESTIONS_FOR_PYTHON), 1)
    return max(min(count // threads // CHUNKS_PER_THREAD, QUESTIONS_PER_CHUNK), 1)


cdef int choose_on_threads(
    NativeEvaluator evaluator, question_t* questions, Py_ssize_t count, bint verdicts, int threads
) except -1:
    """`choose` as a job of its own. The questions are not on the stack."""
    cdef Choosing job = Choosing()
    job.evaluator, job.questions, job.verdicts = evaluator, questions, verdicts
    job.run(count, chunk_of_questions(evaluator, count, threads), 1 if evaluator.needs_caller else threads)
    return 0
