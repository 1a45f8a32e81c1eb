"""Seats at which games are played for stakes: with the cube, and one after another until a match is won."""

cimport cython
from libc.stdint cimport int64_t

from nardy_core.engine.appraiser cimport Appraiser, appraisal_t
from nardy_core.engine.cube cimport best_answer, may_double, should_double
from nardy_core.engine.cube_map cimport BARRED, place_after
from nardy_core.engine.games cimport (
    ANSWER_DUE, BY_HOST, DOUBLE_DUE, GAME_OVER, ROLL_DUE, SCORE_DUE, SIDES_APART, begin_game, deal_by_number, roll,
    seat_on_turn, seat_to_act,
)
from nardy_core.engine.generator cimport generator
from nardy_core.engine.workers cimport halt
from nardy_core.kernel.outcome cimport UNFINISHED
from nardy_core.kernel.position cimport turn_of
from nardy_core.kernel.rng cimport random_word, scramble


cpdef enum:
    MOST_DRAWS = 1000  # In a row, and then the match is drawn. From some positions no game can be won.


@cython.final
cdef class CubeSeats(Seats):
    """The appraisers of `map` decide on the cube for all but a host, and play too where `plays_for_stakes` says so.

    `map.settle(place, packed, is_dropped, swaps)` scores a game. It gives White's points, and the place at which the
    next game begins or None.
    """

    def __cinit__(
        self, first, second, CubeMap map not None, first_place, plays_for_stakes, bint is_opening, bint swaps_colours
    ):
        self.has_stakes, self.map, self.first_place = True, map, map.checked(int(first_place))
        self.plays_for_stakes, self.is_opening, self.swaps_colours = plays_for_stakes, is_opening, swaps_colours

    cdef void begin(self, game_t* game) noexcept nogil:
        game.draws = 0
        self.begin_at(game, self.first_place)

    cdef void begin_at(self, game_t* game, int place) noexcept nogil:
        game.place, game.is_dropped, game.is_scored = place, False, False
        # Drawn now, so that the next game's dice and colours do not depend on how this one goes.
        game.next_seed = scramble(random_word(&game.choices))
        if self.is_opening:
            begin_game(game, &self.start, self.by_lot)
        else:
            game.position, game.state = self.start, ROLL_DUE

    cdef void* player(self, const game_t* game) noexcept nogil:
        cdef int seat = seat_on_turn(game)
        cdef void* appraiser = place_of(self, game).appraisers[seat]
        return appraiser if appraiser and self.plays_for_stakes[seat] else self.evaluators[seat]

    cdef int64_t points(self, const game_t* game, position_t* scratch) noexcept nogil:
        return game.points

    cdef bint use_cube(self, Job job, game_t* game, position_t* scratch) noexcept nogil:
        if game.state == ROLL_DUE and place_of(self, game).taken[turn_of(&game.position)] != BARRED:
            if may_double(&game.position) and generator.outcome_of(&game.position, scratch).kind == UNFINISHED:
                game.state = DOUBLE_DUE
        while game.state in (DOUBLE_DUE, ANSWER_DUE) and self.kinds[seat_to_act(game)] != BY_HOST:
            if not self.decide(job, game, scratch):
                return False
        return True

    cdef bint decide(self, Job job, game_t* game, position_t* scratch) noexcept nogil:
        cdef void* judge = place_of(self, game).appraisers[seat_to_act(game)]
        cdef int side = turn_of(&game.position)
        cdef appraisal_t seen
        seen.position = game.position
        if not judge:
            return halt(job)
        if not (<Appraiser>judge).judge(job, &seen.position, 1, &seen.verdict):
            return False
        (<Appraiser>judge).at_sight(&seen, scratch)
        if game.state == ANSWER_DUE:
            self.act(game, best_answer(&(<Appraiser>judge).ladder, &seen.held, side))
        elif should_double(&(<Appraiser>judge).ladder, &seen.held, side):
            self.act(game, cube_action_t.DOUBLE)
        else:
            self.act(game, cube_action_t.NO_DOUBLE)
        return True

    cdef uint64_t open_actions(self, const game_t* game) noexcept nogil:
        """A bit for each, where a double or its answer is due."""
        if game.state == DOUBLE_DUE:
            return 1 << cube_action_t.NO_DOUBLE | 1 << cube_action_t.DOUBLE
        cdef bint may_beaver = place_of(self, game).beavered[turn_of(&game.position)] != BARRED
        return 1 << cube_action_t.TAKE | 1 << cube_action_t.DROP | may_beaver << cube_action_t.BEAVER

    cdef void act(self, game_t* game, cube_action_t action) noexcept nogil:
        if action == cube_action_t.DOUBLE:
            game.state = ANSWER_DUE
        elif action == cube_action_t.DROP:
            game.state, game.is_dropped = GAME_OVER, True
        else:
            if action != cube_action_t.NO_DOUBLE:
                game.place = place_after(place_of(self, game), turn_of(&game.position), action)
            roll(game)

    cdef Py_ssize_t ask_python(self, game_t* games, Py_ssize_t count) except -1:
        cdef Py_ssize_t slot, scored = 0
        for slot in range(count):
            if games[slot].state == SCORE_DUE:
                self.score(&games[slot])
                scored += 1
        return scored + Seats.ask_python(self, games, count)

    cdef int score(self, game_t* game) except -1:
        cdef bint swaps = self.swaps_colours or game.next_seed & 1
        packed = (<char*>&game.position)[:sizeof(position_t)]
        points, place = self.map.settle(game.place, packed, bool(game.is_dropped), swaps)
        game.draws = 0 if points else game.draws + 1
        if place is None or game.draws == MOST_DRAWS:
            game.state, game.is_scored, game.points = GAME_OVER, True, -points if game.white else points
            return 0
        game.white ^= swaps
        if game.streams == SIDES_APART:
            deal_by_number(game, game.next_seed, 0)
        self.begin_at(game, self.map.checked(place))
        return 0
