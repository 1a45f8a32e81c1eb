"""A game's dice, and the one loop that rolls them and plays on."""

from libc.stdint cimport int64_t, uint64_t

from nardy_core.engine.evaluator cimport NativeEvaluator, choose, choose_on_threads, question_t
from nardy_core.engine.generator cimport generator
from nardy_core.engine.scratch cimport return_scratch, take_scratch
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.dice cimport owes_dice
from nardy_core.kernel.outcome cimport points_for
from nardy_core.kernel.position cimport BLACK, WHITE, position_t, turn_of
from nardy_core.kernel.rng cimport random_roll, random_word, rng_stream

HOST = "host"


cdef class Seats:
    """Two players, and where their games begin.

    A player is a NativeEvaluator, None for the random bot, or HOST where the caller makes the plays.
    """

    def __cinit__(self, first, second, *terms):
        cdef int seat
        self.players = first, second
        for seat, player in enumerate(self.players):
            if player is None:
                self.kinds[seat] = BY_CHANCE
            elif player is HOST:
                self.kinds[seat] = BY_HOST
            else:
                is_python = (<NativeEvaluator?>player).needs_caller
                self.kinds[seat] = BY_PYTHON_EVALUATOR if is_python else BY_NATIVE_EVALUATOR
                self.evaluators[seat] = <void*>player

    cdef void begin(self, game_t* game) noexcept nogil:
        """Of a game that has its streams and its colours."""
        begin_game(game, &self.start, self.by_lot)

    cdef bint use_cube(self, Job job, game_t* game, position_t* scratch) noexcept nogil:
        """Makes the cube decisions that are due, but a host's. Gives False if the job is halted."""
        return True

    cdef void* player(self, const game_t* game) noexcept nogil:
        """The native evaluator that is to play."""
        return self.evaluators[seat_on_turn(game)]

    cdef int64_t points(self, const game_t* game, position_t* scratch) noexcept nogil:
        """Seat 0's, in a game that is over."""
        return points_for(generator.outcome_of(&game.position, scratch), game.white)

    cdef Py_ssize_t ask_python(self, game_t* games, Py_ssize_t count) except -1:
        """Makes all the plays that wait for a Python evaluator, in large batches. Gives how many there were."""
        cdef Py_ssize_t asked = 0
        cdef int seat
        for seat in range(2):
            if self.kinds[seat] == BY_PYTHON_EVALUATOR:
                asked += ask(self, <NativeEvaluator>self.evaluators[seat], games, count)
        return asked


cdef inline bint waits_for(Seats seats, NativeEvaluator evaluator, const game_t* game) noexcept nogil:
    return game.state == PLAY_DUE and seats.evaluators[seat_on_turn(game)] == <void*>evaluator


cdef inline void take_answer(game_t* game, const question_t* question) noexcept nogil:
    if question.plays:
        move_to(game, &question.child)
    else:
        game.state = GAME_OVER


cdef Py_ssize_t ask(Seats seats, NativeEvaluator evaluator, game_t* games, Py_ssize_t count) except -1:
    cdef question_t* questions = <question_t*>take_scratch(count * sizeof(question_t))
    cdef Py_ssize_t slot, asked = 0, answered = 0
    if not questions:
        raise MemoryError
    try:
        for slot in range(count):
            if waits_for(seats, evaluator, &games[slot]):
                put_question(&games[slot], &questions[asked])
                asked += 1
        choose_on_threads(evaluator, questions, asked, False, 1)
        for slot in range(count):
            if waits_for(seats, evaluator, &games[slot]):
                take_answer(&games[slot], &questions[answered])
                answered += 1
    finally:
        return_scratch(<position_t*>questions)
    return asked


cdef void deal_by_number(game_t* game, uint64_t seed, uint64_t number) noexcept nogil:
    """Gives a game streams that depend only on the seed and its number."""
    game.streams = SIDES_APART
    game.dice[WHITE], game.dice[BLACK] = rng_stream(seed, 3 * number), rng_stream(seed, 3 * number + 1)
    game.choices = rng_stream(seed, 3 * number + 2)


cdef void begin_game(game_t* game, const position_t* start, bint by_lot) noexcept nogil:
    """Rolls the first dice of a game that has its streams. Those of a lot are never a double."""
    game.position = start[0]
    roll(game)
    while by_lot and game.first == game.second:
        roll(game)


cdef void roll(game_t* game) noexcept nogil:
    game.state = PLAY_DUE
    if game.streams == ONE_STREAM:
        random_roll(&game.choices, &game.first, &game.second)
    elif owes_dice(&game.position):
        game.first = game.second = 0
    # The turn is tested, not used as an index: the CPU then guesses it, and rolls while the last play is being made.
    elif game.streams == SIDES_APART and turn_of(&game.position) == BLACK:
        random_roll(&game.dice[BLACK], &game.first, &game.second)
    else:
        random_roll(&game.dice[WHITE], &game.first, &game.second)


cdef void move_to(game_t* game, const position_t* child) noexcept nogil:
    """Makes a play that was not drawn from the game's own stream."""
    game.position, game.state = child[0], ROLL_DUE
    if game.streams == SIDES_APART:
        random_word(&game.choices)


cdef bint advance(Job job, Seats seats, game_t* game, position_t* scratch) noexcept nogil:
    """Plays until the game is over, or Python or the host must act. Gives False if the job is halted.

    The end shows only when a player finds no play, so a game that stops for one may turn out to be over. And an end
    does come: short of a stalemate, some roll moves a checker.
    """
    cdef question_t question
    cdef int kind
    while game.state != GAME_OVER:
        if seats.has_stakes:
            if not seats.use_cube(job, game, scratch):
                return False
            if game.state not in (ROLL_DUE, PLAY_DUE):
                break
        if game.state == ROLL_DUE:
            roll(game)
        kind = seats.kinds[seat_on_turn(game)]
        if kind == BY_CHANCE:
            if generator.play_at_random(&game.position, game.first, game.second, &game.choices, scratch):
                game.state = ROLL_DUE
            else:
                game.state = GAME_OVER
        elif kind == BY_NATIVE_EVALUATOR:
            put_question(game, &question)
            if not choose(job, <NativeEvaluator>seats.player(game), &question, 1, False):
                return False
            take_answer(game, &question)
        else:
            break
    if seats.has_stakes and game.state == GAME_OVER and not game.is_scored:
        game.state = SCORE_DUE
    return True


cdef Seats RANDOM_SEATS = Seats(None, None)


cdef void play_out(position_t* position, uint64_t seed, uint64_t index, position_t* scratch) noexcept nogil:
    """Replaces a position with the end of a uniformly random game from it."""
    cdef game_t game
    game.streams, game.choices, game.white = ONE_STREAM, rng_stream(seed, index), 0
    begin_game(&game, position, False)
    advance(None, RANDOM_SEATS, &game, scratch)
    position[0] = game.position
