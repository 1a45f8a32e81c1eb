"""The pruned search, which carries the cube.

It follows one play for each roll: the best at first sight, with the cube as it is at the top. Along that one tree it
keeps a value for every place that the cube can get to, so that doubles cost no further evaluations.
"""

from libc.string cimport memcmp, memset

from nardy_core.engine.cube cimport OWNERS, allow_double, worth_t
from nardy_core.engine.endgames cimport settle
from nardy_core.engine.evaluator cimport choose, question_t, verdict_t
from nardy_core.engine.mars_race cimport forget, memo_t
from nardy_core.engine.scratch cimport return_scratch, take_scratch
from nardy_core.engine.search cimport add_share, ask_next_stages, share_of
from nardy_core.engine.workers cimport goes_on, halt, in_parts
from nardy_core.kernel.dice cimport ROLL_COUNT, next_stages
from nardy_core.kernel.position cimport position_t, turn_of
from nardy_core.kernel.stage cimport PLAY_ROOM


cdef enum:
    LEAVES_PER_ROW = 256  # A level takes one row for this many in a batch of leaves, so nearly all batches are full.
    MOST_ROWS = 64


cdef struct branch_t:
    appraisal_t* parent
    double share


cdef struct level_t:
    void* appraiser
    appraisal_t* appraisals
    int depth
    int threads


cdef bint appraise(
    Job job, Appraiser appraiser, appraisal_t* appraisals, Py_ssize_t count, int depth, int threads
) noexcept nogil:
    """Completes appraisals that hold only their positions. With threads, it must run on the calling one."""
    cdef position_t* scratch = take_scratch((PLAY_ROOM + count) * sizeof(position_t) + count * sizeof(verdict_t))
    if not scratch:
        return halt(job)
    cdef position_t* rows = scratch + <int>PLAY_ROOM
    cdef verdict_t* verdicts = <verdict_t*>(rows + count)
    cdef memo_t memo = memo_t(NULL, False)
    cdef Py_ssize_t row
    for row in range(count):
        rows[row] = appraisals[row].position
    cdef bint is_judged = appraiser.judge(job, rows, count, verdicts)
    for row in range(count):
        if is_judged:
            appraisals[row].verdict = verdicts[row]
            appraiser.at_sight(&appraisals[row], scratch)
            is_judged = settle(appraiser, &memo, &appraisals[row], scratch) or halt(job)
            is_judged = is_judged and (not appraisals[row].is_settled or goes_on(job))
    forget(&memo)
    return_scratch(scratch)
    return is_judged and deepen(job, level_t(<void*>appraiser, appraisals, depth, threads), count, 1)


cdef bint deepen(Job job, level_t level, Py_ssize_t count, int threads) noexcept nogil:
    """Replaces appraisals that were made at first sight. These threads take the rows, and the level's their rolls."""
    cdef Py_ssize_t block = min(max((<Appraiser>level.appraiser).batch_size // LEAVES_PER_ROW, 1), MOST_ROWS)
    if level.depth == 1:
        threads, level.threads = max(threads, level.threads), 1
    return not level.depth or in_parts(job, deepen_part, &level, sizeof(level_t), count, block, threads)


cdef bint deepen_part(Job job, const void* terms, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    cdef const level_t* level = <const level_t*>terms
    cdef appraisal_t* parents = level.appraisals + start
    return look_ahead(job, <Appraiser>level.appraiser, parents, stop - start, level.depth, level.threads, NULL)


cdef bint look_ahead(
    Job job, Appraiser appraiser, appraisal_t* parents, Py_ssize_t count, int depth, int threads, appraisal_t* kept
) noexcept nogil:
    """`kept`, unless it is NULL, gets the children. At depth 1 there is one for each roll, in order."""
    cdef Py_ssize_t at, asked = 0, made = 0, most = count * ROLL_COUNT
    cdef size_t size = sizeof(appraisal_t) + sizeof(question_t) + sizeof(branch_t)
    cdef position_t* scratch = take_scratch(PLAY_ROOM * sizeof(position_t) + most * size)
    if not scratch:
        return halt(job)
    cdef appraisal_t* children = <appraisal_t*>(scratch + <int>PLAY_ROOM)
    cdef question_t* questions = <question_t*>(children + most)
    cdef branch_t* branches = <branch_t*>(questions + most)
    children = kept if kept else children
    for at in range(count):
        if not parents[at].is_settled:
            asked += ask_next_stages(&parents[at].position, 1, questions + asked)
    cdef bint is_done = not asked or choose(job, appraiser, questions, asked, True)
    for at in range(count if is_done else 0):
        if not parents[at].is_settled:
            made += branch_out(&parents[at], questions, children + made, branches + made, depth > 1)
            questions += next_stages(&parents[at].position)
    for at in range(made):
        appraiser.at_sight(&children[at], scratch)
    is_done = is_done and deepen(job, level_t(<void*>appraiser, children, depth - 1, 1), made, threads)
    for at in range(made if is_done else 0):
        add_child(appraiser, branches[at], &children[at])
    return_scratch(scratch)
    return is_done


cdef int branch_out(
    appraisal_t* parent, const question_t* questions, appraisal_t* children, branch_t* branches, bint merges
) noexcept nogil:
    """Takes the answers for the parent's rolls, and clears it for their sum. Equal children can be searched as one."""
    cdef int nth, child, made = 0
    memset(&parent.verdict, 0, sizeof(verdict_t))
    memset(&parent.held, 0, sizeof(worth_t))
    for nth in range(next_stages(&parent.position)):
        child = 0 if merges else made
        while child < made and memcmp(&children[child].position, &questions[nth].child, sizeof(position_t)):
            child += 1
        if child == made:
            children[child].position, children[child].verdict = questions[nth].child, questions[nth].verdict
            branches[child] = branch_t(parent, 0)
            made += 1
        branches[child].share += share_of(&questions[nth])
    return made


cdef inline void add_child(Appraiser appraiser, branch_t branch, appraisal_t* child) noexcept nogil:
    cdef int level, owner
    if child.may_double:
        allow_double(&child.held, &appraiser.ladder, turn_of(&child.position))
    add_share(&branch.parent.verdict, &child.verdict, branch.share)
    for level in range(appraiser.ladder.levels):
        for owner in range(OWNERS):
            branch.parent.held.at[level][owner] += branch.share * child.held.at[level][owner]
