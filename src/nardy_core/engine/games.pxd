from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from nardy_core.engine.evaluator cimport question_t
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.position cimport position_t, turn_of
from nardy_core.kernel.rng cimport rng_t


cdef enum:
    # How a game draws on its random streams.
    ONE_STREAM  # The dice and the random bot share one, which is quickest to set up.
    DICE_APART  # The dice have their own, so they are the same against any opponent.
    SIDES_APART  # Each side has its own dice, and each stage its own choice, however the game goes.


cdef enum:
    ROLL_DUE, PLAY_DUE, GAME_OVER
    DOUBLE_DUE, ANSWER_DUE, SCORE_DUE  # With stakes only.


cdef enum:
    # Who plays for a seat. The loop makes the plays of the first two, and stops for the others.
    BY_CHANCE, BY_NATIVE_EVALUATOR, BY_PYTHON_EVALUATOR, BY_HOST


cdef struct game_t:
    position_t position
    rng_t choices
    rng_t dice[2]
    uint32_t first  # Both are 0 where dice are owed, except with ONE_STREAM.
    uint32_t second
    uint8_t streams
    uint8_t state
    uint8_t white  # The seat that plays White.
    # With stakes only:
    uint8_t is_dropped
    uint8_t is_scored
    int draws
    int place  # On the CubeMap.
    int64_t points  # Seat 0's, once it is scored.
    uint64_t next_seed


cdef class Seats:
    cdef tuple players
    cdef int kinds[2]
    cdef void* evaluators[2]
    cdef position_t start
    cdef bint by_lot
    cdef bint has_stakes

    cdef void begin(self, game_t* game) noexcept nogil
    cdef bint use_cube(self, Job job, game_t* game, position_t* scratch) noexcept nogil
    cdef void* player(self, const game_t* game) noexcept nogil
    cdef int64_t points(self, const game_t* game, position_t* scratch) noexcept nogil
    cdef Py_ssize_t ask_python(self, game_t* games, Py_ssize_t count) except -1


cdef void deal_by_number(game_t* game, uint64_t seed, uint64_t number) noexcept nogil
cdef void begin_game(game_t* game, const position_t* start, bint by_lot) noexcept nogil
cdef void roll(game_t* game) noexcept nogil
cdef void move_to(game_t* game, const position_t* child) noexcept nogil
cdef bint advance(Job job, Seats seats, game_t* game, position_t* scratch) noexcept nogil
cdef void play_out(position_t* position, uint64_t seed, uint64_t index, position_t* scratch) noexcept nogil


cdef inline int seat_on_turn(const game_t* game) noexcept nogil:
    return turn_of(&game.position) ^ game.white


cdef inline int seat_to_act(const game_t* game) noexcept nogil:
    return seat_on_turn(game) ^ (game.state == ANSWER_DUE)


cdef inline void put_question(const game_t* game, question_t* question) noexcept nogil:
    question.position, question.first, question.second = game.position, game.first, game.second
