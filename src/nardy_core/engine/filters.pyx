"""Evaluators that spare the one below them some of its rows."""

cimport cython

from nardy_core.engine.bearoff cimport BearOffTable, judge_race, may_be_settled, refusal
from nardy_core.engine.evaluator cimport NativeEvaluator, set_from_outcome, verdict_t
from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport return_scratch, take_scratch
from nardy_core.engine.scouting cimport MOST_KEPT
from nardy_core.engine.workers cimport Job, halt
from nardy_core.kernel.outcome cimport MARS, UNFINISHED, most_to_lose, outcome_t
from nardy_core.kernel.position cimport position_t
from nardy_core.kernel.stage cimport PLAY_ROOM


cdef enum:
    IN_THE_TABLE = -1  # In place of an outcome's kind.


cdef class Filter(NativeEvaluator):
    cdef readonly NativeEvaluator below

    def __cinit__(self, NativeEvaluator below not None, *arguments):
        self.below, self.batch_size, self.needs_caller = below, below.batch_size, below.needs_caller

    cdef bint judge(self, Job job, const position_t* rows, Py_ssize_t count, verdict_t* verdicts) noexcept nogil:
        return self.below.judge(job, rows, count, verdicts)


@cython.final
cdef class Pruned(Filter):
    """Chooses among only those plays that `scout` likes: at most `kept`, within `margin` of its favourite."""

    def __cinit__(self, below, NativeEvaluator scout not None, int kept, double margin):
        if not 1 <= kept <= MOST_KEPT:
            raise ValueError(f"from 1 to {MOST_KEPT} plays can be kept, not {kept}")
        self.scout, self.kept, self.margin = scout, kept, margin
        self.batch_size = max(self.batch_size, scout.batch_size)
        self.needs_caller = self.needs_caller or scout.needs_caller


cdef inline void set_from_end(verdict_t* verdict, const position_t* position, outcome_t outcome) noexcept nogil:
    """With the koks that a mars would be, if the game had that."""
    set_from_outcome(verdict, outcome)
    if outcome.kind == MARS:
        verdict.sides[outcome.winner].koks = most_to_lose(position, outcome.winner ^ 1) > outcome.points


@cython.final
cdef class ExactEnds(Filter):
    """Gives a finished game its points, and a bear-off its chances from `table` unless that is None."""

    cdef readonly BearOffTable table

    def __cinit__(self, below, BearOffTable table):
        self.table = table

    cdef bint judge(self, Job job, const position_t* rows, Py_ssize_t count, verdict_t* verdicts) noexcept nogil:
        cdef position_t* scratch = take_scratch((PLAY_ROOM + count) * sizeof(position_t) + count * sizeof(outcome_t))
        if not scratch:
            return halt(job)
        cdef position_t* playing = scratch + <int>PLAY_ROOM
        cdef outcome_t* outcomes = <outcome_t*>(playing + count)
        cdef Py_ssize_t row, asked = 0
        for row in range(count):
            outcomes[row], playing[asked] = generator.outcome_of(&rows[row], scratch), rows[row]
            if self.table is not None and may_be_settled(&rows[row]):
                if outcomes[row].kind == UNFINISHED and not refusal(&rows[row]):
                    outcomes[row].kind = IN_THE_TABLE
            asked += outcomes[row].kind == UNFINISHED
        cdef bint is_judged = not asked or self.below.judge(job, playing, asked, verdicts)
        # The verdicts stand close together, and move apart from the last on, until no settled game is left.
        row = count
        while is_judged and asked < row:
            row -= 1
            if outcomes[row].kind == UNFINISHED:
                asked -= 1
                verdicts[row] = verdicts[asked]
            elif outcomes[row].kind == IN_THE_TABLE:
                judge_race(self.table, &rows[row], &verdicts[row])
            else:
                set_from_end(&verdicts[row], &rows[row], outcomes[row])
        return_scratch(scratch)
        return is_judged


def with_exact_ends(NativeEvaluator evaluator not None):
    """The evaluator, made to give a finished game its points unless it does so already."""
    return evaluator if isinstance(judge_in(evaluator), ExactEnds) else ExactEnds(evaluator, None)


def table_of(NativeEvaluator evaluator not None):
    """The bear-off table of what `with_exact_ends` gave, or None."""
    return judge_in(evaluator).table


cdef object judge_in(NativeEvaluator evaluator):
    return (<Pruned>evaluator).below if isinstance(evaluator, Pruned) else evaluator
