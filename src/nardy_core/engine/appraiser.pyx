"""An evaluator that plays for what is at stake: it turns chances into values, for each place of the cube."""

cimport cython

from nardy_core.engine.bearoff cimport may_be_settled, refusal
from nardy_core.engine.checkers_left cimport checkers_left
from nardy_core.engine.cube cimport MOST_LEVELS, OWNERS, held_value, may_double, outlook_t, read_ladder, survey
from nardy_core.engine.evaluator cimport counted, rates_t
from nardy_core.engine.generator cimport generator
from nardy_core.kernel.bits cimport side_t
from nardy_core.kernel.board cimport checkers, pips
from nardy_core.kernel.contact cimport in_contact
from nardy_core.kernel.outcome cimport UNFINISHED, borne_off
from nardy_core.kernel.position cimport BLACK, WHITE

from functools import lru_cache

from nardy_core.engine.bearoff import shared_table
from nardy_core.engine.filters import table_of, with_exact_ends

LADDER_LEVELS = MOST_LEVELS
cdef tuple POINTS = ((1, 2, 3, -1, -2, -3, 0),)
cdef object two_sided_table = lru_cache(8)(TwoSidedTable)


cdef enum:
    LAST_ROLLS = 4  # Over these the cube's life fades, since there are ever fewer turns to use it in.


@cython.final
cdef class Appraiser(NativeEvaluator):
    """Gives the chances of `below`, and as their value what they pay. Without `payoffs`, its values stay as they are.

    `payoffs` has a row of seven for each level of the cube, and `owner` is a side or None. `lives` is the cube's life
    with contact and in a race. If `most_checkers` is a pair, the loser's checkers are paid for instead. `point` is the
    value of a usual win. Unless `is_exact`, it asks for no exact endgame.
    """

    def __cinit__(
        self, NativeEvaluator below not None, tuple payoffs=None, owner=None, bint beavers=False, lives=(0, 0),
        most_checkers=None, double point=1, bint is_exact=True,
    ):
        self.below = below = with_exact_ends(below)
        self.batch_size, self.needs_caller = below.batch_size, below.needs_caller
        self.scout, self.kept, self.margin = below.scout, below.kept, below.margin
        self.has_stakes, self.point = payoffs is not None, point
        read_ladder(&self.ladder, payoffs or POINTS, owner, beavers)
        self.contact_life, self.race_life = lives
        if most_checkers is not None:
            self.races, self.most_checkers = shared_table(), most_checkers
        elif table_of(below):
            self.one_sided = table_of(below)
            self.two_sided = two_sided_table(payoffs or POINTS, owner, beavers) if is_exact else None

    cdef double life_at(self, const position_t* position) noexcept nogil:
        if in_contact(position):
            return self.contact_life
        cdef double rolls = min(rolls_left(&position.sides[WHITE]), rolls_left(&position.sides[BLACK]))
        return self.race_life * min(max(rolls - 1, 0.0) / (LAST_ROLLS - 1), 1.0)

    cdef double checkers_won(self, const position_t* position, const verdict_t* verdict, int side) noexcept nogil:
        cdef const rates_t* rates = &verdict.sides[side]
        cdef double most = self.most_checkers[side], everything = checkers(position.sides[side ^ 1])
        cdef double in_an_oin = checkers_left(self.races, position, side ^ 1)
        if not borne_off(position, side ^ 1):
            in_an_oin = min(in_an_oin, everything - 1)
        return rates.mars * min(everything, most) + (rates.win - rates.mars) * min(in_an_oin, most)

    cdef bint judge(self, Job job, const position_t* rows, Py_ssize_t count, verdict_t* verdicts) noexcept nogil:
        cdef Py_ssize_t row
        if not self.below.judge(job, rows, count, verdicts):
            return False
        for row in range(count):
            self.price(&rows[row], &verdicts[row])
        return True

    cdef void price(self, const position_t* position, verdict_t* verdict) noexcept nogil:
        cdef outlook_t outlook
        verdict[0] = counted(verdict[0], position)
        if self.races is not None:
            verdict.value = self.checkers_won(position, verdict, WHITE) - self.checkers_won(position, verdict, BLACK)
        elif self.has_stakes:
            survey(&outlook, &self.ladder, verdict)
            verdict.value = held_value(&outlook, 0, self.ladder.owner, self.life_at(position))

    cdef void at_sight(self, appraisal_t* appraisal, position_t* scratch) noexcept nogil:
        """Completes an appraisal that holds a position with its verdict. `scratch` has PLAY_ROOM rows."""
        cdef const position_t* position = &appraisal.position
        cdef bint is_running = generator.outcome_of(position, scratch).kind == UNFINISHED
        cdef outlook_t outlook
        cdef double life
        cdef int level, owner
        appraisal.is_running, appraisal.is_settled = is_running, not is_running
        appraisal.may_double = is_running and may_double(position)
        if self.ladder.levels == 1:
            appraisal.is_settled |= self.one_sided is not None and may_be_settled(position) and not refusal(position)
            for owner in range(OWNERS):
                appraisal.held.at[0][owner] = appraisal.verdict.value
        else:
            life = self.life_at(position) if is_running else 0
            survey(&outlook, &self.ladder, &appraisal.verdict)
            for level in range(self.ladder.levels):
                for owner in range(OWNERS):
                    appraisal.held.at[level][owner] = held_value(&outlook, level, owner, life)


cdef inline double rolls_left(const side_t* side) noexcept nogil:
    """Roughly: a roll takes two checkers off, or moves eight pips."""
    return max(checkers(side[0]) / 2.0, pips(side) / 8.0)
