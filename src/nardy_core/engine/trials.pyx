"""The games of a rollout with the cube.

At each stage all 21 rolls are played. That gives the luck of the one that comes, and a cube decision at depth 1.
"""

from nardy_core.engine.appraiser cimport Appraiser, appraisal_t
from nardy_core.engine.bearoff cimport may_be_settled, refusal
from nardy_core.engine.cube cimport allow_double, best_answer, cube_action_t, dropped, ladder_t, should_double
from nardy_core.engine.cube_map cimport BARRED, place_after, place_t
from nardy_core.engine.evaluator cimport verdict_t, write_results
from nardy_core.engine.games cimport deal_by_number, game_t, roll
from nardy_core.engine.pruned cimport look_ahead
from nardy_core.engine.scratch cimport return_scratch, take_scratch
from nardy_core.engine.two_sided cimport is_short_bear_off, write_exact_values
from nardy_core.engine.workers cimport goes_on, halt
from nardy_core.kernel.board cimport checkers
from nardy_core.kernel.dice cimport ROLL_COUNT, nth_roll
from nardy_core.kernel.position cimport BLACK, WHITE, turn_of
from nardy_core.kernel.stage cimport PLAY_ROOM


cdef double DECIDED = 0.9999


cdef struct course_t:
    game_t game
    const place_t* place
    appraisal_t here
    appraisal_t children[<int>ROLL_COUNT]


cdef bint play_trial(
    Job job, CubeMap map, TwoSidedTable table, const trial_terms_t* terms, trial_t* trial
) noexcept nogil:
    """Seat 0's appraisers play both sides. `table` is that of the first cube, or None. Gives False if halted."""
    cdef position_t* scratch = take_scratch(PLAY_ROOM * sizeof(position_t) + sizeof(course_t))
    if not scratch:
        return halt(job)
    cdef course_t* course = <course_t*>(scratch + <int>PLAY_ROOM)
    cdef int result
    course.place, course.here.position, trial.value = &map.places[trial.place], trial.position, 0
    for result in range(RESULTS):
        trial.chances[result] = 0
    deal_by_number(&course.game, terms.seed, trial.number)
    cdef bint is_done = first_sight(job, course, scratch) and play_on(job, map, table, terms, course, trial)
    return_scratch(scratch)
    return is_done


cdef inline void* judge_of(const course_t* course) noexcept nogil:
    return course.place.appraisers[0]


cdef inline const ladder_t* ladder_of(const course_t* course) noexcept nogil:
    return &(<Appraiser>judge_of(course)).ladder


cdef bint first_sight(Job job, course_t* course, position_t* scratch) noexcept nogil:
    cdef appraisal_t* here = &course.here
    if not (<Appraiser>judge_of(course)).judge(job, &here.position, 1, &here.verdict):
        return False
    (<Appraiser>judge_of(course)).at_sight(here, scratch)
    if here.may_double:
        allow_double(&here.held, ladder_of(course), turn_of(&here.position))
    return True


cdef bint play_on(
    Job job, CubeMap map, TwoSidedTable table, const trial_terms_t* terms, course_t* course, trial_t* trial
) noexcept nogil:
    """The result is the value of the last position, less the luck of each roll on the way."""
    cdef appraisal_t* here = &course.here
    cdef const ladder_t* ladder
    cdef cube_action_t answer
    cdef int stage, side
    for stage in range(1, terms.stages + 1):
        if here.is_settled or is_decided(course):
            break
        if table is not None and is_in_table(table, terms, course):
            return add_exact(table, course, trial) or halt(job)
        if not (goes_on(job) and look(job, course)):
            return False
        side = turn_of(&here.position)
        ladder = ladder_of(course)
        if here.may_double and course.place.taken[side] != BARRED and should_double(ladder, &here.held, side):
            answer = best_answer(ladder, &here.held, side)
            if answer == cube_action_t.DROP:
                add(trial, 1, scaled(course, dropped(ladder, 0, side)), &here.verdict)
                return True
            course.place = &map.places[place_after(course.place, side, answer)]
            if not look(job, course):
                return False
        if stage < terms.stages:
            add(trial, 1, value_of(course), &here.verdict)
            here[0] = course.children[next_roll(course)]
            add(trial, -1, value_of(course), &here.verdict)
    add(trial, 1, value_of(course), &here.verdict)
    return True


cdef inline bint look(Job job, course_t* course) noexcept nogil:
    return look_ahead(job, <Appraiser>judge_of(course), &course.here, 1, 1, 1, course.children)


cdef inline int next_roll(course_t* course) noexcept nogil:
    cdef game_t* game = &course.game
    cdef int nth = 0
    game.position = course.here.position
    roll(game)
    while game.first and (
        nth_roll(nth).large != max(game.first, game.second) or nth_roll(nth).small != min(game.first, game.second)
    ):
        nth += 1
    return nth


cdef inline bint is_decided(const course_t* course) noexcept nogil:
    """A bear-off in which the cube has no part left to play, so that the one-sided table is enough."""
    cdef const appraisal_t* here = &course.here
    return (
        (<Appraiser>judge_of(course)).one_sided is not None
        and max(here.verdict.sides[WHITE].win, here.verdict.sides[BLACK].win) > DECIDED
        and may_be_settled(&here.position)
        and not refusal(&here.position)
    )


cdef inline bint is_in_table(TwoSidedTable table, const trial_terms_t* terms, const course_t* course) noexcept nogil:
    cdef const position_t* position = &course.here.position
    return (
        <int>max(checkers(position.sides[WHITE]), checkers(position.sides[BLACK])) <= terms.table_checkers
        and course.place.level < table.ladder.levels
        and is_short_bear_off(position)
    )


cdef bint add_exact(TwoSidedTable table, course_t* course, trial_t* trial) noexcept nogil:
    """Gives False if there is no memory."""
    cdef appraisal_t* here = &course.here
    if not write_exact_values(table, &here.position, &here.held, &here.verdict):
        return False
    if here.may_double:
        allow_double(&here.held, &table.ladder, turn_of(&here.position))
    add(trial, 1, here.held.at[course.place.level][ladder_of(course).owner], &here.verdict)
    return True


cdef inline double scaled(const course_t* course, double value) noexcept nogil:
    return course.place.offset + course.place.scale * value


cdef inline double value_of(const course_t* course) noexcept nogil:
    return scaled(course, course.here.held.at[0][ladder_of(course).owner])


cdef inline void add(trial_t* trial, float sign, double value, const verdict_t* verdict) noexcept nogil:
    cdef float chances[<int>RESULTS]
    cdef int result
    write_results(verdict, chances)
    trial.value += sign * value
    for result in range(RESULTS):
        trial.chances[result] += sign * chances[result]
