from libc.stdint cimport uint32_t

from nardy_core.engine.workers cimport Job
from nardy_core.kernel.outcome cimport outcome_t
from nardy_core.kernel.position cimport BLACK, WHITE, position_t, rules_of
from nardy_core.kernel.rules cimport has_koks


cdef struct rates_t:
    # One side's chances. As in bots.Rates, `win` includes `mars`, and `mars` includes `koks`. Networks learn koks in
    # every game, so here it stands even where it is worth no more than a mars. What users get goes through `counted`.
    double win
    double mars
    double koks


cdef struct verdict_t:
    rates_t sides[2]
    double draw
    double value  # White's. It is kept beside the chances, because a user's evaluator may count in any unit.


cdef struct question_t:
    # Which play to make with these dice,
    position_t position
    uint32_t first
    uint32_t second
    # and the answer. A finished game has no plays, and nothing else is written for it. The verdict is on request.
    int plays
    int chosen
    position_t child
    verdict_t verdict
    int listed  # How many of its plays are still in the running.


cdef class NativeEvaluator:
    cdef Py_ssize_t batch_size  # How many rows it likes to get at a time. It must cope with MAX_PLAYS too.
    cdef bint needs_caller  # Whether only the thread that called from Python may run it.
    # Unless this is None, it judges a roll's plays first, and only its best few go on. It need give only their values.
    cdef NativeEvaluator scout
    cdef int kept
    cdef double margin
    cdef bint picks_plays  # Whether it has `pick` in place of `judge`.

    cdef bint judge(self, Job job, const position_t* rows, Py_ssize_t count, verdict_t* verdicts) noexcept nogil
    cdef bint pick(self, Job job, question_t* questions, Py_ssize_t count) noexcept nogil


cdef bint choose(
    Job job, NativeEvaluator evaluator, question_t* questions, Py_ssize_t count, bint verdicts
) noexcept nogil
cdef Py_ssize_t chunk_of_questions(NativeEvaluator evaluator, Py_ssize_t count, int threads) noexcept nogil
cdef int choose_on_threads(
    NativeEvaluator evaluator, question_t* questions, Py_ssize_t count, bint verdicts, int threads
) except -1


cdef inline void set_value_from_chances(verdict_t* verdict) noexcept nogil:
    cdef const rates_t* white = &verdict.sides[WHITE]
    cdef const rates_t* black = &verdict.sides[BLACK]
    verdict.value = white.win + white.mars + white.koks - black.win - black.mars - black.koks


cdef inline void set_from_outcome(verdict_t* verdict, outcome_t outcome) noexcept nogil:
    cdef int side, points
    for side in range(2):
        points = outcome.points if outcome.winner == side else 0
        verdict.sides[side] = rates_t(points >= 1, points >= 2, points >= 3)
    verdict.draw = outcome.winner < 0
    set_value_from_chances(verdict)


cdef inline void set_from_value(verdict_t* verdict, double value) noexcept nogil:
    """For an evaluator that knows one number only. Its chances are those of plain wins that come nearest to it."""
    cdef double lead = min(max(value, -1.0), 1.0)
    verdict.sides[WHITE], verdict.sides[BLACK] = rates_t((1 + lead) / 2, 0, 0), rates_t((1 - lead) / 2, 0, 0)
    verdict.draw, verdict.value = 0, value


cdef inline verdict_t counted(verdict_t verdict, const position_t* position) noexcept nogil:
    """The verdict with no koks, where the game has none."""
    if not has_koks(rules_of(position)):
        verdict.sides[WHITE].koks = verdict.sides[BLACK].koks = 0
    return verdict


cdef inline void write_results(const verdict_t* verdict, float* out) noexcept nogil:
    """The seven chances that exclude each other: White's oin, mars and koks, Black's, and a draw."""
    cdef int side
    for side in range(2):
        out[3 * side] = <float>max(verdict.sides[side].win - verdict.sides[side].mars, 0.0)
        out[3 * side + 1] = <float>max(verdict.sides[side].mars - verdict.sides[side].koks, 0.0)
        out[3 * side + 2] = <float>verdict.sides[side].koks
    out[6] = <float>verdict.draw


ctypedef fused value_t:
    float
    double


cdef inline Py_ssize_t best_child(
    uint32_t mover, const value_t* values, size_t stride, Py_ssize_t count
) noexcept nogil:
    """White takes the highest value and Black the lowest, and the first of equals. They are `stride` bytes apart."""
    cdef value_t value, sign = -1 if mover == BLACK else 1, top = sign * values[0]
    cdef Py_ssize_t child, chosen = 0
    for child in range(1, count):
        value = sign * (<const value_t*>(<const char*>values + child * stride))[0]
        chosen = child if value > top else chosen
        top = max(top, value)
    return chosen
