"""An evaluator that plays for what is at stake, and a search that carries the cube.

The search follows one play for each roll: the best at first sight, with the cube as it is at the top. Along that one
tree it keeps a value for every place that the cube can get to, so that doubles cost no further evaluations.
"""

cimport cython
from libc.string cimport memset

from nardy_core.engine.checkers_left cimport checkers_left
from nardy_core.engine.cube cimport CENTRED, MOST_LEVELS, OWNERS, allow_double, held_value, outlook_t, survey
from nardy_core.engine.evaluator cimport choose, counted, question_t, rates_t
from nardy_core.engine.generator cimport generator
from nardy_core.engine.network.path cimport RESULTS
from nardy_core.engine.scratch cimport return_scratch, take_scratch
from nardy_core.engine.search cimport add_share, ask_next_stages, share_of
from nardy_core.engine.workers cimport goes_on, halt
from nardy_core.kernel.bits cimport side_t
from nardy_core.kernel.board cimport checkers, held, pips
from nardy_core.kernel.contact cimport in_contact
from nardy_core.kernel.dice cimport ROLL_COUNT
from nardy_core.kernel.outcome cimport UNFINISHED, borne_off
from nardy_core.kernel.position cimport BLACK, WHITE, progress_of, turn_of

from nardy_core.engine.bearoff import shared_table

LADDER_LEVELS = MOST_LEVELS


cdef enum:
    LAST_ROLLS = 4  # Over these the cube's life fades, since there are ever fewer turns to use it in.


cdef struct stage_room_t:
    question_t questions[<int>ROLL_COUNT]
    appraisal_t child


@cython.final
cdef class Staked(NativeEvaluator):
    """Gives the chances of `below`, and as their value what they pay.

    `payoffs` has a row of seven for each level of the cube, and `owner` is a side or None. `lives` is the cube's life
    with contact and in a race. If `most_checkers` is a pair, the loser's checkers are paid for instead.
    """

    def __cinit__(self, NativeEvaluator below not None, payoffs, owner, bint beavers, lives, most_checkers):
        if not 1 <= len(payoffs) <= MOST_LEVELS or owner is not None and owner != WHITE and owner != BLACK:
            raise ValueError(f"a cube has from 1 to {MOST_LEVELS} levels, and a side or nobody owns it")
        self.below, self.batch_size, self.needs_caller = below, below.batch_size, below.needs_caller
        self.scout, self.kept, self.margin = below.scout, below.kept, below.margin
        self.ladder.levels, self.ladder.beavers = len(payoffs), beavers
        self.ladder.owner = CENTRED if owner is None else owner
        for level in range(self.ladder.levels):
            for result in range(RESULTS):
                self.ladder.payoffs[level][result] = payoffs[level][result]
        self.contact_life, self.race_life = lives
        if most_checkers is not None:
            self.races, self.most_checkers = shared_table(), most_checkers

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
        cdef outlook_t outlook
        cdef verdict_t* verdict
        cdef Py_ssize_t row
        if not self.below.judge(job, rows, count, verdicts):
            return False
        for row in range(count):
            verdict = &verdicts[row]
            verdict[0] = counted(verdict[0], &rows[row])
            if self.races is None:
                survey(&outlook, &self.ladder, verdict)
                verdict.value = held_value(&outlook, 0, self.ladder.owner, self.life_at(&rows[row]))
            else:
                verdict.value = self.checkers_won(&rows[row], verdict, WHITE)
                verdict.value -= self.checkers_won(&rows[row], verdict, BLACK)
        return True

    cdef bint appraise(
        self, Job job, const position_t* position, int depth, appraisal_t* appraisal, position_t* scratch
    ) noexcept nogil:
        """Completes an appraisal that holds the position's verdict at first sight. `scratch` has PLAY_ROOM rows."""
        cdef bint is_running = generator.outcome_of(position, scratch).kind == UNFINISHED
        # Not within a turn, nor before Black's last roll.
        appraisal.may_double = is_running and not progress_of(position) and held(position.sides[WHITE])
        if depth and is_running:
            return self.look_ahead(job, position, depth, appraisal, scratch)
        if self.ladder.levels == 1:
            appraisal.held.at[0][WHITE] = appraisal.held.at[0][BLACK] = appraisal.verdict.value
            appraisal.held.at[0][CENTRED] = appraisal.verdict.value
            return True
        cdef double life = self.life_at(position) if is_running else 0
        cdef outlook_t outlook
        cdef int level, owner
        survey(&outlook, &self.ladder, &appraisal.verdict)
        for level in range(self.ladder.levels):
            for owner in range(OWNERS):
                appraisal.held.at[level][owner] = held_value(&outlook, level, owner, life)
        return True

    cdef bint look_ahead(
        self, Job job, const position_t* position, int depth, appraisal_t* appraisal, position_t* scratch
    ) noexcept nogil:
        cdef stage_room_t* room = <stage_room_t*>take_scratch(sizeof(stage_room_t))
        if not room:
            return halt(job)
        cdef Py_ssize_t done = 0, stages = ask_next_stages(position, 1, room.questions)
        cdef question_t* question
        memset(&appraisal.verdict, 0, sizeof(verdict_t))
        memset(&appraisal.held, 0, sizeof(worth_t))
        if goes_on(job) and choose(job, self, room.questions, stages, True):
            while done < stages:
                question = &room.questions[done]
                room.child.verdict = question.verdict
                if not self.appraise(job, &question.child, depth - 1, &room.child, scratch):
                    break
                if room.child.may_double:
                    allow_double(&room.child.held, &self.ladder, turn_of(&question.child))
                add_appraisal(appraisal, &room.child, share_of(question), self.ladder.levels)
                done += 1
        return_scratch(<position_t*>room)
        return done == stages


cdef inline double rolls_left(const side_t* side) noexcept nogil:
    """Roughly: a roll takes two checkers off, or moves eight pips."""
    return max(checkers(side[0]) / 2.0, pips(side) / 8.0)


cdef inline void add_appraisal(appraisal_t* total, const appraisal_t* part, double share, int levels) noexcept nogil:
    cdef int level, owner
    add_share(&total.verdict, &part.verdict, share)
    for level in range(levels):
        for owner in range(OWNERS):
            total.held.at[level][owner] += share * part.held.at[level][owner]
