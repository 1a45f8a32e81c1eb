"""Many games of one agent against a bot or against itself, all stepped in one call."""

cimport cython
from libc.stdint cimport int8_t, int64_t, uint8_t, uint32_t, uint64_t

from nardy_core._arrays.views cimport View, integers_view, new_view
from nardy_core.actions.observations cimport observation_width, write_mask, write_observation
from nardy_core.engine.decisions cimport open_decision
from nardy_core.engine.games cimport (
    BY_HOST, DICE_APART, GAME_OVER, Seats, advance, begin_game, game_t, move_to, seat_on_turn,
)
from nardy_core.engine.generator cimport generator
from nardy_core.engine.rows cimport integer_at
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.actions cimport ACTION_COUNT, PASS_ACTION, allows, decision_t, take_action
from nardy_core.kernel.drafts cimport finish_walk
from nardy_core.kernel.outcome cimport points_for
from nardy_core.kernel.position cimport position_t, turn_of
from nardy_core.kernel.rng cimport random_below, rng_stream
from nardy_core.kernel.stage cimport MAX_STEPS
from nardy_core.position.objects cimport Position, new_position

from threading import RLock

import numpy as np

from nardy_core import __version__
from nardy_core.actions.internal import checked_action
from nardy_core.batch import pack
from nardy_core.bots.internal import evaluator_of
from nardy_core.engine.games import HOST
from nardy_core.errors import NardyError


cdef enum:
    GAMES_PER_CHUNK = 256


cdef enum:
    AGENT_TO_ACT, OPPONENT_TO_PLAY, PLAYED_OUT, FORFEITED


cdef enum:
    # What a run over the games does.
    RESETTING, ACTING, RESUMING


cdef struct agent_t:
    # The agent has seat 0, so its game's `white` is the agent's side too.
    decision_t decision
    int64_t steps_left  # Before the episode is truncated.
    uint8_t taken[MAX_STEPS]
    uint8_t status
    int8_t reward


cdef struct report_t:
    int width
    float* observations
    uint8_t* masks
    double* rewards
    char* ended
    char* truncated
    char* forfeited


cdef inline void write_report(
    const report_t* report, Py_ssize_t slot, const game_t* game, const agent_t* agent
) noexcept nogil:
    cdef bint ended = agent.status != AGENT_TO_ACT
    # An empty mask would turn a masked softmax into NaN, so a finished game offers the pass.
    write_mask(<uint64_t>1 << PASS_ACTION if ended else agent.decision.legal, report.masks + slot * ACTION_COUNT)
    write_observation(&game.position, &agent.decision, game.white, report.observations + slot * report.width)
    report.rewards[slot], report.ended[slot], report.forfeited[slot] = agent.reward, ended, agent.status == FORFEITED
    report.truncated[slot] = not agent.steps_left


def is_self_play(opponent):
    return isinstance(opponent, str) and opponent == "self"


@cython.final
cdef class Games(Job):
    """`opponent` is a bot, or "self". An episode is truncated after `most_steps` steps, unless that is negative."""

    cdef View memory
    cdef game_t* games
    cdef agent_t* agents
    cdef object opponent
    cdef Seats seats
    cdef int penalty
    cdef int threads
    cdef int64_t most_steps
    cdef object lock
    cdef bint is_running
    cdef bint is_ready  # False before a reset, and after a step that an error has cut short.

    cdef position_t start
    cdef bint opens_with_lot
    cdef int side  # The agent's, or -1 to draw it for each game.

    # Those of the step in progress.
    cdef int task
    cdef uint64_t seed
    cdef View actions
    cdef report_t report

    def __cinit__(self, size, opponent, int penalty, int threads, int64_t most_steps=-1):
        self.memory = new_view((size, sizeof(game_t) + sizeof(agent_t)), np.uint8)
        self.memory.array.fill(0)
        self.games = <game_t*>self.memory.at.data
        self.agents = <agent_t*>(self.games + self.memory.at.length)
        self.opponent, self.penalty, self.threads, self.most_steps = opponent, penalty, threads, most_steps
        self.lock = RLock()

    cdef int set_table(self, Position start, bint opens_with_lot, int side) except -1:
        self.seats = Seats(HOST, HOST if is_self_play(self.opponent) else evaluator_of(self.opponent, pack([start])))
        self.start, self.opens_with_lot, self.side = start.packed, opens_with_lot, side
        return 0

    cdef void begin(self, game_t* game, agent_t* agent) noexcept nogil:
        game.white = <uint8_t>(random_below(&game.choices, 2) if self.side < 0 else <uint32_t>self.side)
        agent.status, agent.reward, agent.steps_left = OPPONENT_TO_PLAY, 0, self.most_steps
        begin_game(game, &self.start, self.opens_with_lot)

    cdef void act(self, game_t* game, agent_t* agent, uint64_t action) noexcept nogil:
        cdef position_t child
        if agent.status != AGENT_TO_ACT or not agent.steps_left:
            self.begin(game, agent)
            return
        agent.steps_left -= 1
        if not allows(&agent.decision, action):
            agent.status, agent.reward = FORFEITED, <int8_t>-self.penalty
        elif take_action(&agent.decision, <uint32_t>action):
            child, agent.status = finish_walk(&agent.decision.stage, &agent.decision.walk), OPPONENT_TO_PLAY
            move_to(game, &child)
        else:
            agent.taken[agent.decision.walk.played - 1] = <uint8_t>action

    cdef bint play_on(self, game_t* game, agent_t* agent, position_t* scratch) noexcept nogil:
        """Leaves the status as it is only where a Python opponent must choose. Gives False if the job is halted."""
        agent.decision.legal = 0
        if not advance(self, self.seats, game, scratch):
            return False
        if game.state != GAME_OVER and self.seats.kinds[seat_on_turn(game)] != BY_HOST:
            return True
        if game.state != GAME_OVER and open_decision(&agent.decision, &game.position, game.first, game.second, scratch):
            # In self-play the agent changes sides here. So at the end it is still the side that acted last.
            agent.status, game.white = AGENT_TO_ACT, turn_of(&game.position)
        else:
            agent.status = PLAYED_OUT
            agent.reward = points_for(generator.outcome_of(&game.position, scratch), game.white)
        return True

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef Py_ssize_t slot
        cdef game_t* game
        cdef agent_t* agent
        for slot in range(start, stop):
            game, agent = &self.games[slot], &self.agents[slot]
            if self.task == RESETTING:
                game.streams = DICE_APART
                game.dice[0], game.choices = rng_stream(self.seed, 2 * slot), rng_stream(self.seed, 2 * slot + 1)
                self.begin(game, agent)
            elif self.task == ACTING:
                self.act(game, agent, integer_at(&self.actions.at, slot, 0))
            elif agent.status != OPPONENT_TO_PLAY:
                continue
            if agent.status == OPPONENT_TO_PLAY and not self.play_on(game, agent, scratch):
                return slot
            if agent.status != OPPONENT_TO_PLAY:
                write_report(&self.report, slot, game, agent)
        return stop

    cdef tuple carry_out(self, int task):
        """Returns what `step` does."""
        cdef Py_ssize_t size = self.memory.at.length
        cdef int width = observation_width(&self.start)
        cdef View observations = new_view((size, width), np.float32), masks = new_view((size, ACTION_COUNT), np.int8)
        cdef View rewards = new_view((size,), np.float64), ended = new_view((size,), np.bool_)
        cdef View truncated = new_view((size,), np.bool_), forfeited = new_view((size,), np.bool_)
        self.report = report_t(
            width, <float*>observations.at.data, <uint8_t*>masks.at.data, <double*>rewards.at.data, ended.at.data,
            truncated.at.data, forfeited.at.data,
        )
        self.task, self.is_ready, self.is_running = task, False, True
        try:
            self.run(size, GAMES_PER_CHUNK, self.threads)
            self.task = RESUMING
            while self.seats.ask_python(self.games, size):
                self.run(size, GAMES_PER_CHUNK, self.threads)
        finally:
            self.is_running, self.actions = False, None
        self.is_ready = True
        return observations.array, masks.array, rewards.array, ended.array, truncated.array, forfeited.array

    cdef int require_ready(self) except -1:
        if not self.is_ready:
            raise NardyError("call reset first: no game has begun, or an error cut the last step short")
        return 0

    def reset(self, Position start not None, bint opens_with_lot, side, uint64_t seed):
        """Begin every game, and return what `step` does. `side` is the agent's, or None to draw it for each game."""
        with self.lock:
            if self.is_running:
                raise NardyError("an opponent may not reset the environment that is asking it")
            self.set_table(start, opens_with_lot, -1 if side is None else side & 1)
            self.seed = seed
            return self.carry_out(RESETTING)

    def step(self, actions):
        """Returns (observations, masks, rewards, ended, truncated, forfeited).

        A game that had ended or been truncated begins again instead.
        """
        cdef View given = integers_view(actions, "actions", (self.memory.at.length,))
        cdef Py_ssize_t slot
        for slot in range(given.at.length):
            if integer_at(&given.at, slot, 0) >= ACTION_COUNT:
                checked_action(given.array[slot])
        with self.lock:
            self.require_ready()
            self.actions = given
            return self.carry_out(ACTING)

    def half_made(self, Py_ssize_t slot):
        """One game's position, its dice or None once it is played out, and the actions taken with them."""
        if not 0 <= slot < self.memory.at.length:
            raise IndexError(slot)
        cdef const game_t* game = &self.games[slot]
        cdef const agent_t* agent = &self.agents[slot]
        cdef uint32_t made
        with self.lock:
            self.require_ready()
            position = new_position(&game.position)
            if not agent.decision.legal:
                return position, None, ()
            taken = [agent.taken[made] for made in range(agent.decision.walk.played)]
            return position, None if position.owed else (game.first, game.second), tuple(taken)

    def __reduce__(self):
        with self.lock:
            made_with = self.memory.at.length, self.opponent, self.penalty, self.threads, self.most_steps
            if not self.is_ready:
                return Games, made_with
            start = new_position(&self.start)
            return Games, made_with, (__version__, self.memory.array.copy(), start, self.opens_with_lot, self.side)

    def __setstate__(self, state):
        version, memory, start, opens_with_lot, side = state
        # The games are kept as the kernel holds them, which is no stable format.
        if version != __version__ or memory.shape != self.memory.array.shape:
            raise NardyError(f"this environment was pickled by nardy_core {version}, and only that build can load it")
        with self.lock:
            self.set_table(<Position?>start, opens_with_lot, side)
            self.memory.array[:], self.is_ready = memory, True
