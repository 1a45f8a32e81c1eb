"""Many games of one agent against a bot or against itself, all stepped in one call."""

cimport cython
from libc.stdint cimport int8_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from nardy_core._arrays.views cimport View, integers_view, new_view, view_of
from nardy_core.actions.observations cimport observation_width, write_mask, write_observation
from nardy_core.engine.cube cimport cube_action_t
from nardy_core.engine.cube_games cimport CubeSeats, place_of
from nardy_core.engine.cube_map cimport PLACE_INPUTS
from nardy_core.engine.decisions cimport open_decision
from nardy_core.engine.games cimport (
    ANSWER_DUE, BY_HOST, DICE_APART, DOUBLE_DUE, GAME_OVER, SCORE_DUE, Seats, advance, game_t, move_to, seat_to_act,
)
from nardy_core.engine.rows cimport integer_at
from nardy_core.engine.workers cimport Job
from nardy_core.kernel.actions cimport ACTION_COUNT, PASS_ACTION, allows, decision_t, take_action
from nardy_core.kernel.drafts cimport finish_walk
from nardy_core.kernel.position cimport position_t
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
    CUBE_ACTIONS = cube_action_t.BEAVER + 1
    CUBE_INPUTS = PLACE_INPUTS + 2  # The last two say whether a double is to be decided, or answered.


cdef enum:
    AGENT_TO_ACT, OPPONENT_TO_PLAY, PLAYED_OUT, FORFEITED


cpdef enum:
    # What a reset does to one game. Without a new seed, its dice go on.
    LEAVE, BEGIN, SEED_AND_BEGIN


cdef enum:
    # What a run over the games does.
    RESETTING, ACTING, RESUMING


cdef struct agent_t:
    decision_t decision
    int64_t steps_left  # Before the episode is truncated.
    int64_t reward
    uint8_t taken[MAX_STEPS]
    uint8_t cube_actions  # A bit for each that is open.
    uint8_t status
    uint8_t side


cdef struct report_t:
    int width
    int actions
    float* observations
    uint8_t* masks
    double* rewards
    char* ended
    char* truncated
    char* forfeited
    int8_t* seats


cdef inline void write_report(
    const report_t* report, Py_ssize_t slot, const game_t* game, const agent_t* agent
) noexcept nogil:
    cdef bint ended = agent.status != AGENT_TO_ACT
    # An empty mask would turn a masked softmax into NaN, so a finished game offers the pass.
    write_mask(<uint64_t>1 << PASS_ACTION if ended else agent.decision.legal, report.masks + slot * report.actions)
    write_observation(&game.position, &agent.decision, agent.side, report.observations + slot * report.width)
    report.rewards[slot], report.ended[slot], report.forfeited[slot] = agent.reward, ended, agent.status == FORFEITED
    report.truncated[slot], report.seats[slot] = not agent.steps_left, agent.side ^ game.white


cdef inline void write_stakes(
    const report_t* report, Py_ssize_t slot, CubeSeats seats, const game_t* game, const agent_t* agent
) noexcept nogil:
    cdef float* inputs = report.observations + (slot + 1) * report.width - <int>CUBE_INPUTS
    cdef uint8_t* mask = report.masks + slot * report.actions + <int>ACTION_COUNT
    cdef int action
    memcpy(inputs, place_of(seats, game).inputs[agent.side], PLACE_INPUTS * sizeof(float))
    inputs[<int>PLACE_INPUTS], inputs[<int>PLACE_INPUTS + 1] = game.state == DOUBLE_DUE, game.state == ANSWER_DUE
    for action in range(CUBE_ACTIONS):
        mask[action] = agent.status == AGENT_TO_ACT and agent.cube_actions >> action & 1


def is_self_play(opponent):
    return isinstance(opponent, str) and opponent == "self"


@cython.final
cdef class Games(Job):
    """`opponent` is a bot, or "self". An episode is truncated after `most_steps` steps, unless that is negative.

    Against a bot, the agent has seat 0. With a `contest`, an episode is a game for its stakes, or a match.
    """

    cdef View memory
    cdef game_t* games
    cdef agent_t* agents
    cdef object opponent
    cdef Seats seats
    cdef object contest
    cdef object wagers
    cdef bint plays_itself
    cdef int64_t penalty
    cdef int threads
    cdef int64_t most_steps
    cdef object lock
    cdef bint is_running
    cdef bint is_ready  # False before a reset, and after a step that an error has cut short.

    cdef int side  # The agent's, or -1 to draw it for each game.

    # Those of the step in progress.
    cdef int task
    cdef const uint8_t* orders
    cdef const uint64_t* seeds
    cdef View actions
    cdef report_t report

    def __cinit__(self, size, opponent, int64_t penalty, int threads, int64_t most_steps=-1, contest=None):
        self.memory = new_view((size, sizeof(game_t) + sizeof(agent_t)), np.uint8)
        self.memory.array.fill(0)
        self.games = <game_t*>self.memory.at.data
        self.agents = <agent_t*>(self.games + self.memory.at.length)
        self.opponent, self.penalty, self.threads, self.most_steps = opponent, penalty, threads, most_steps
        self.contest, self.plays_itself, self.lock = contest, is_self_play(opponent), RLock()

    cdef int set_table(self, Position start, bint opens_with_lot, int side, known=()) except -1:
        if self.contest is None:
            self.seats = Seats(HOST, HOST if self.plays_itself else evaluator_of(self.opponent, pack([start])))
        elif self.seats is None or start != new_position(&self.seats.start):
            bots = None, None if self.plays_itself else self.opponent
            self.seats, self.wagers = self.contest.seats(start, bots, known)
        self.seats.start, self.seats.by_lot, self.side = start.packed, opens_with_lot, side
        return 0

    cdef void begin(self, game_t* game, agent_t* agent) noexcept nogil:
        game.white = <uint8_t>(random_below(&game.choices, 2) if self.side < 0 else <uint32_t>self.side)
        agent.status, agent.reward, agent.steps_left = OPPONENT_TO_PLAY, 0, self.most_steps
        agent.side = game.white
        self.seats.begin(game)

    cdef void reset_one(self, game_t* game, agent_t* agent, uint8_t order, uint64_t seed) noexcept nogil:
        if order == SEED_AND_BEGIN:
            game.streams = DICE_APART
            game.dice[0], game.choices = rng_stream(seed, 0), rng_stream(seed, 1)
        if order != LEAVE:
            self.begin(game, agent)

    cdef void act(self, game_t* game, agent_t* agent, uint64_t action) noexcept nogil:
        cdef position_t child
        if agent.status != AGENT_TO_ACT or not agent.steps_left:
            self.begin(game, agent)
            return
        agent.steps_left -= 1
        if action >= ACTION_COUNT and agent.cube_actions >> action - ACTION_COUNT & 1:
            agent.status = OPPONENT_TO_PLAY
            (<CubeSeats>self.seats).act(game, <cube_action_t>(action - ACTION_COUNT))
        elif not allows(&agent.decision, action):
            agent.status, agent.reward = FORFEITED, -self.penalty
        elif take_action(&agent.decision, <uint32_t>action):
            child, agent.status = finish_walk(&agent.decision.stage, &agent.decision.walk), OPPONENT_TO_PLAY
            move_to(game, &child)
        else:
            agent.taken[agent.decision.walk.played - 1] = <uint8_t>action

    cdef bint play_on(self, game_t* game, agent_t* agent, position_t* scratch) noexcept nogil:
        """Leaves the status as it is only where Python must choose or score. Gives False if the job is halted."""
        agent.decision.legal = agent.cube_actions = 0
        while advance(self, self.seats, game, scratch):
            if game.state == GAME_OVER:
                # In self-play the agent is still the side that acted last.
                agent.status, agent.side = PLAYED_OUT, agent.side if self.plays_itself else game.white
                agent.reward = self.seats.points(game, scratch) * (1 - 2 * (agent.side ^ game.white))
                return True
            if game.state == SCORE_DUE or self.seats.kinds[seat_to_act(game)] != BY_HOST:
                return True
            if game.state in (DOUBLE_DUE, ANSWER_DUE):
                agent.cube_actions = <uint8_t>(<CubeSeats>self.seats).open_actions(game)
            elif not open_decision(&agent.decision, &game.position, game.first, game.second, scratch):
                game.state = GAME_OVER
                continue
            agent.status, agent.side = AGENT_TO_ACT, seat_to_act(game) ^ game.white
            return True
        return False

    cdef Py_ssize_t work(self, Py_ssize_t start, Py_ssize_t stop, position_t* scratch) noexcept nogil:
        cdef Py_ssize_t slot
        cdef game_t* game
        cdef agent_t* agent
        for slot in range(start, stop):
            game, agent = &self.games[slot], &self.agents[slot]
            if self.task == RESETTING:
                self.reset_one(game, agent, self.orders[slot], self.seeds[slot])
            elif self.task == ACTING:
                self.act(game, agent, integer_at(&self.actions.at, slot, 0))
            elif agent.status != OPPONENT_TO_PLAY:
                continue
            if agent.status == OPPONENT_TO_PLAY and not self.play_on(game, agent, scratch):
                return slot
            if agent.status != OPPONENT_TO_PLAY:
                write_report(&self.report, slot, game, agent)
                if self.seats.has_stakes:
                    write_stakes(&self.report, slot, <CubeSeats>self.seats, game, agent)
        return stop

    cdef tuple carry_out(self, int task):
        """Returns what `step` does."""
        cdef Py_ssize_t size = self.memory.at.length
        cdef int width = observation_width(&self.seats.start) + self.seats.has_stakes * <int>CUBE_INPUTS
        cdef View observations = new_view((size, width), np.float32), masks = new_view((size, self.count()), np.int8)
        cdef View seats = new_view((size,), np.int8)
        cdef View rewards = new_view((size,), np.float64), ended = new_view((size,), np.bool_)
        cdef View truncated = new_view((size,), np.bool_), forfeited = new_view((size,), np.bool_)
        self.report = report_t(
            width, self.count(), <float*>observations.at.data, <uint8_t*>masks.at.data, <double*>rewards.at.data,
            ended.at.data, truncated.at.data, forfeited.at.data, <int8_t*>seats.at.data,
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
        flags = ended.array, truncated.array, forfeited.array
        return observations.array, masks.array, rewards.array, *flags, seats.array

    cdef int count(self) noexcept:
        """Of the actions."""
        return ACTION_COUNT + (self.contest is not None) * <int>CUBE_ACTIONS

    cdef int require_ready(self) except -1:
        if not self.is_ready:
            raise NardyError("call reset first: no game has begun, or an error cut the last step short")
        return 0

    def reset(self, table, orders, seeds):
        """Returns what `step` does. Each game has an order and a seed.

        `table` is the start, whether it opens with the lot, and the agent's side or None to draw that for each game.
        It is None to keep those, as it must be if any game is left alone.
        """
        size = self.memory.at.length
        cdef View wanted = view_of(np.array(np.broadcast_to(orders, size), np.uint8))
        cdef View numbers = view_of(np.array(np.broadcast_to(seeds, size), np.uint64))
        with self.lock:
            if self.is_running:
                raise NardyError("an opponent may not reset the environment that is asking it")
            if table is None or (wanted.array == LEAVE).any():
                self.require_ready()
            else:
                start, opens_with_lot, side = table
                self.set_table(<Position?>start, opens_with_lot, -1 if side is None else side & 1)
            if not self.is_ready:  # No game has dice that could go on.
                wanted.array.fill(SEED_AND_BEGIN)
            self.orders, self.seeds = <const uint8_t*>wanted.at.data, <const uint64_t*>numbers.at.data
            return self.carry_out(RESETTING)

    def step(self, actions):
        """Returns (observations, masks, rewards, ended, truncated, forfeited, seats).

        A game that had ended or been truncated begins again instead.
        """
        cdef View given = integers_view(actions, "actions", (self.memory.at.length,))
        cdef Py_ssize_t slot
        for slot in range(given.at.length):
            if integer_at(&given.at, slot, 0) >= <uint64_t>self.count():
                checked_action(given.array[slot], self.count())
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
            made_with += (self.contest,)
            if not self.is_ready:
                return Games, made_with
            table = new_position(&self.seats.start), self.seats.by_lot, self.side, self.wagers and self.wagers.places
            return Games, made_with, (__version__, self.memory.array.copy(), *table)

    def __setstate__(self, state):
        version, memory, start, opens_with_lot, side, *known = state
        # The games are kept as the kernel holds them, which is no stable format.
        if version != __version__ or memory.shape != self.memory.array.shape:
            raise NardyError(f"this environment was pickled by nardy_core {version}, and only that build can load it")
        with self.lock:
            self.set_table(<Position?>start, opens_with_lot, side, known[0])
            self.memory.array[:], self.is_ready = memory, True
