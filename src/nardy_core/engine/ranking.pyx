"""Searches many positions, each for its own stakes, and ranks the plays of many rolls, a depth at a time."""

cimport cython
from libc.math cimport NAN

from nardy_core.engine.appraiser cimport Appraiser, appraisal_t
from nardy_core.engine.cube cimport allow_double, allows_beaver, gains_by_doubling, ladder_t
from nardy_core.engine.evaluator cimport NativeEvaluator, question_t, set_value_from_chances, verdict_t, write_results
from nardy_core.engine.generator cimport generator
from nardy_core.engine.pruned cimport appraise
from nardy_core.engine.scratch cimport return_scratch, take_scratch
from nardy_core.engine.shortlist cimport FINAL, close_ranking, cut_before, shortlist
from nardy_core.engine.workers cimport halt, in_parts
from nardy_core.kernel.position cimport turn_of
from nardy_core.kernel.stage cimport MAX_PLAYS, PLAY_ROOM

from nardy_core.engine.filters import with_exact_ends

TIE = cut_before(FINAL).tie


cdef enum:
    ROWS_PER_THREAD = 2  # With fewer, threads share out the rolls within a search, and not the rows.


cdef struct round_t:
    report_t** wanted
    int depth
    int threads


cdef void write_report(report_t* report, appraisal_t* appraisal, const ladder_t* ladder) noexcept nogil:
    cdef int side = turn_of(&report.position)
    write_results(&appraisal.verdict, report.chances)
    set_value_from_chances(&appraisal.verdict)
    report.cubeless, report.is_settled = appraisal.verdict.value, appraisal.is_settled
    report.no_double = appraisal.held.at[0][ladder.owner]
    report.take = appraisal.held.at[1][side ^ 1] if ladder.levels > 1 else report.no_double
    report.beaver = appraisal.held.at[2][side ^ 1] if allows_beaver(ladder, 0) else NAN
    report.gains = gains_by_doubling(ladder, 0, side)
    if appraisal.may_double:
        allow_double(&appraisal.held, ladder, side)
    report.value = appraisal.held.at[0][ladder.owner]


cdef bint search_part(Job job, const void* argument, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    cdef const round_t* terms = <const round_t*>argument
    cdef appraisal_t* appraisals = <appraisal_t*>take_scratch((stop - start) * sizeof(appraisal_t))
    cdef report_t** wanted
    cdef Py_ssize_t at, count
    if not appraisals:
        return halt(job)
    while start < stop:
        wanted, count = terms.wanted + start, 0
        while start + count < stop and wanted[count].appraiser == wanted[0].appraiser:
            appraisals[count].position = wanted[count].position
            count += 1
        if not appraise(job, <Appraiser>wanted[0].appraiser, appraisals, count, terms.depth, terms.threads):
            break
        for at in range(count):
            write_report(wanted[at], &appraisals[at], &(<Appraiser>wanted[0].appraiser).ladder)
            wanted[at].depth = terms.depth
        start += count
    return_scratch(<position_t*>appraisals)
    return start == stop


cdef bint search_all(Job job, report_t** wanted, Py_ssize_t count, int depth, int threads) noexcept nogil:
    if not count:
        return True
    cdef bint needs_caller = (<Appraiser>wanted[0].appraiser).needs_caller
    cdef Py_ssize_t chunk = (<Appraiser>wanted[0].appraiser).batch_size if needs_caller or not depth else 1
    threads = 1 if needs_caller else threads
    cdef round_t terms = round_t(wanted, depth, threads if depth > 1 and count < ROWS_PER_THREAD * threads else 1)
    return in_parts(job, search_part, &terms, sizeof(round_t), count, chunk, threads // terms.threads)


cdef Py_ssize_t narrow(const request_t* request, int* running, int depth, report_t** wanted) noexcept nogil:
    """Cuts each decision's plays down to those that go on to `depth`, and lists the ones that need a search."""
    cdef Py_ssize_t nth, count = 0
    cdef report_t* plays
    cdef int play
    for nth in range(request.decisions):
        plays = request.reports + request.offsets[nth]
        if running[nth]:
            running[nth] = shortlist(&request.positions[nth], plays, running[nth], depth, point_of(plays))
        for play in range(running[nth]):
            if plays[play].is_settled:
                plays[play].depth = depth
            elif running[nth] > 1 or request.needs_values:
                wanted[count] = &plays[play]
                count += 1
    return count


cdef inline double point_of(const report_t* report) noexcept nogil:
    return (<Appraiser>report.appraiser).point


cdef bint write_reports(Job job, const request_t* request) noexcept nogil:
    """Completes reports that hold a valid position and an appraiser, and puts those of each decision in order.

    Either all the appraisers need the calling thread, or none does. With threads, this must run on that one.
    """
    cdef report_t** wanted = <report_t**>take_scratch(request.count * sizeof(void*) + request.decisions * sizeof(int))
    if not wanted:
        return halt(job)
    cdef int* running = <int*>(wanted + request.count)
    cdef int depth = 0 if request.prunes else request.depth
    cdef report_t* plays
    cdef Py_ssize_t at
    for at in range(request.count):
        wanted[at] = &request.reports[at]
    for at in range(request.decisions):
        running[at] = request.offsets[at + 1] - request.offsets[at]
    cdef bint is_done = search_all(job, wanted, request.count, depth, request.threads)
    while is_done and depth < request.depth:
        depth += 1
        is_done = search_all(job, wanted, narrow(request, running, depth, wanted), depth, request.threads)
    for at in range(request.decisions if is_done else 0):
        if running[at]:
            plays = request.reports + request.offsets[at]
            shortlist(&request.positions[at], plays, running[at], FINAL, point_of(plays))
            close_ranking(&request.positions[at], plays, request.offsets[at + 1] - request.offsets[at])
    return_scratch(<position_t*>wanted)
    return is_done


@cython.final
@cython.internal
cdef class PrunedSearch(NativeEvaluator):
    cdef Appraiser appraiser
    cdef int depth
    cdef int threads

    def __cinit__(self, Appraiser appraiser not None, int depth, int threads):
        self.appraiser, self.depth, self.threads = appraiser, depth, 1 if appraiser.needs_caller else threads
        self.batch_size, self.picks_plays = appraiser.batch_size, True
        self.needs_caller = appraiser.needs_caller or threads > 1

    cdef bint judge(self, Job job, const position_t* rows, Py_ssize_t count, verdict_t* verdicts) noexcept nogil:
        cdef appraisal_t* appraisals = <appraisal_t*>take_scratch(count * sizeof(appraisal_t))
        cdef Py_ssize_t row
        if not appraisals:
            return halt(job)
        for row in range(count):
            appraisals[row].position = rows[row]
        cdef bint is_done = appraise(job, self.appraiser, appraisals, count, self.depth, self.threads)
        for row in range(count if is_done else 0):
            verdicts[row] = appraisals[row].verdict
        return_scratch(<position_t*>appraisals)
        return is_done

    cdef bint pick(self, Job job, question_t* questions, Py_ssize_t count) noexcept nogil:
        cdef Py_ssize_t at, taken, made, most = min(count, self.batch_size)
        cdef size_t size = most * sizeof(position_t) + (most + 1) * sizeof(int64_t)
        size += (min(self.batch_size, count * MAX_PLAYS) + MAX_PLAYS) * sizeof(report_t)
        cdef position_t* plays = take_scratch(PLAY_ROOM * sizeof(position_t) + size)
        if not plays:
            return halt(job)
        cdef position_t* positions = plays + <int>PLAY_ROOM
        cdef int64_t* offsets = <int64_t*>(positions + most)
        cdef report_t* reports = <report_t*>(offsets + most + 1)
        cdef request_t request
        while count:
            offsets[0] = taken = made = 0
            while taken < min(count, most) and made < self.batch_size:
                positions[taken] = questions[taken].position
                made += self.list_plays(&questions[taken], reports + made, plays)
                offsets[taken + 1] = made
                taken += 1
            request = request_t(reports, made, self.depth, self.threads, positions, offsets, taken, True, False)
            if not write_reports(job, &request):
                break
            for at in range(taken):
                if questions[at].plays:
                    questions[at].chosen, questions[at].child = reports[offsets[at]].play, reports[offsets[at]].position
            questions, count = questions + taken, count - taken
        return_scratch(plays)
        return not count

    cdef int list_plays(self, question_t* question, report_t* reports, position_t* plays) noexcept nogil:
        cdef int play
        question.plays = generator.successors(&question.position, question.first, question.second, plays)
        for play in range(question.plays):
            reports[play].position, reports[play].play = plays[play], play
            reports[play].appraiser = <void*>self.appraiser
        return question.plays


def pruned_search(NativeEvaluator leaves not None, int depth, int threads):
    """An evaluator that searches and chooses as a ranking does. Depth 0 is `leaves` with its scout.

    There are stakes only if `leaves` is an Appraiser.
    """
    if isinstance(leaves, Appraiser):
        return PrunedSearch(leaves, depth, threads) if depth else leaves
    return PrunedSearch(Appraiser(leaves), depth, threads) if depth else with_exact_ends(leaves)
