"""Importing this registers "Nardy-v0" with Gymnasium, for `make` and `make_vec`: an agent against a bot or itself.

An action is one step, as in `nardy_core.actions`, and `info["action_mask"]` marks the legal ones. The reward is the
points won, at the end, by the side that took the action. An illegal action ends the game as the worst loss would.
"""

from copy import deepcopy
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy_core import NardyError, Position, actions, batch
from nardy_core._arrays import require_memory
from nardy_core._extras import needs_extra
from nardy_core._integers import checked_integer, checked_threads
from nardy_core.actions.internal import checked_action
from nardy_core.adapters import _hosting
from nardy_core.adapters._games import Games, is_self_play
from nardy_core.adapters._node import Node
from nardy_core.bots import Bot
from nardy_core.bots.internal import evaluator_of
from nardy_core.position import opens_with_lot
from nardy_core.table import Settings

with needs_extra("gymnasium"):
    import gymnasium
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

__all__ = ["NardyEnv", "NardyVectorEnv"]

_Floats: TypeAlias = NDArray[np.float32]
_Flags: TypeAlias = NDArray[np.bool_]
_Info: TypeAlias = dict[str, Any]
_Entries: TypeAlias = dict[str, NDArray[np.int8]]
_Opponent: TypeAlias = Bot | Literal["self"]

_BYTES_PER_GAME = 6000  # Mostly the bounds that Gymnasium keeps for each entry of a batched space.
_NO_LIMIT = -1  # Gymnasium's own `make` takes this for `max_episode_steps`.


class _Seats:
    """The games behind either environment, and the settings that they begin with."""

    def __init__(
        self,
        size: int,
        terms: _hosting.Terms,
        opponent: _Opponent,
        side: int | str | None,
        threads: int,
        most_steps: int,
    ) -> None:
        start, self.terms = terms.start, terms
        if terms.contest and terms.contest.needs_the_lot:
            raise NardyError("this environment throws no lot, so automatic_doubles and opens_with_lot cannot be set")
        self.start, self.side, self.is_self_play = start, _hosting.checked_side(side), is_self_play(opponent)
        if self.is_self_play and side is not None:
            raise NardyError("in self-play the agent plays both sides, so side must be None")
        if opponent != "self":
            evaluator_of(opponent, batch.pack([start]))  # A bad one is refused before any game begins.
        self.games = Games(size, opponent, terms.worst_loss, checked_threads(threads), most_steps, terms.contest)
        self.space = gymnasium.spaces.Box(0, _hosting.LARGEST_INPUT, (terms.inputs,), np.float32)
        self._side_input = actions.observation_size(start.rules) - 1

    def reset(self, rng: np.random.Generator, options: _Info | None) -> tuple[_Floats, _Entries]:
        given = _hosting.start_in(options, self.start)
        start, side = (given, given.turn) if given else (self.start, self.side)
        seed = int(rng.integers(1 << 64, dtype=np.uint64))
        observations, masks, _, _, _, _, seats = self.games.reset(start, opens_with_lot(start), side, seed)
        return observations, self.entries(observations, masks, seats)

    def entries(self, observations: _Floats, masks: NDArray[np.int8], seats: NDArray[np.int8]) -> _Entries:
        """What every info holds, for all the games."""
        entries = {"action_mask": masks}
        if self.is_self_play:
            entries["side"] = observations[:, self._side_input].astype(np.int8)
        return entries | ({"seat": seats} if self.is_self_play and self.terms.contest else {})

    def node(self, slot: int) -> Node:
        return Node(*self.games.half_made(slot))


class NardyEnv(_hosting.CopiedWhole, gymnasium.Env[_Floats, Any]):
    """One game. `opponent` is any bot that `nardy_core.bots` takes, or "self" for the agent to play both sides.

    `side` is the agent's against a bot, and is drawn for each game if it is None. With `match_length` or `settings`, as
    `bots.duel` takes them, an episode is a game with the cube or a whole match, and the cube has actions too.
    """

    metadata = {"render_modes": _hosting.RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        *,
        rules: str = "classic",
        ending: str = "normal",
        opponent: _Opponent = "heuristic",
        side: int | str | None = None,
        render_mode: str | None = None,
        match_length: int | None = None,
        settings: Settings | None = None,
    ) -> None:
        terms = _hosting.Terms.of(rules, ending, match_length, settings)
        self._seats = _Seats(1, terms, opponent, side, threads=1, most_steps=_NO_LIMIT)
        self._mask = np.zeros(terms.actions, np.bool_)
        self._end: tuple[_Floats, _Info] | None = None
        self.render_mode = _hosting.checked_render_mode(render_mode)
        self.observation_space = self._seats.space
        self.action_space = gymnasium.spaces.Discrete(terms.actions)

    @property
    def position(self) -> Position:
        """The position before the play that the agent is making, or at the end."""
        return self._seats.node(0).position

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[_Floats, _Info]:
        """Begin a game. With `options["position"]` it begins there, and the agent is the side on turn."""
        super().reset(seed=seed)
        observations, entries = self._seats.reset(self.np_random, options)
        self._end = None
        return observations[0], self._announce(entries)

    def step(self, action: int) -> tuple[_Floats, float, bool, bool, _Info]:
        """Take one action. If it makes the agent's play whole, the opponent plays until the agent is to act again."""
        action = checked_action(action, len(self._mask))
        if self._end:
            # Gymnasium leaves a step after the end undefined. Here it changes nothing.
            observation, info = deepcopy(self._end)
            return observation, 0.0, True, False, info
        observations, masks, rewards, ended, _, forfeited, seats = self._seats.games.step([action])
        info = self._announce(self._seats.entries(observations, masks, seats)) | {"illegal_action": bool(forfeited[0])}
        if ended[0]:
            self._end = deepcopy((observations[0], info))
        return observations[0], float(rewards[0]), bool(ended[0]), False, info

    def _announce(self, entries: _Entries) -> _Info:
        self._mask = entries["action_mask"][0].astype(np.bool_)
        if self.render_mode == "human":
            self.render()
        return {name: entry[0] for name, entry in entries.items()}

    def action_masks(self) -> _Flags:
        """The legal actions, under the name that maskable learners call."""
        return self._mask.copy()

    def render(self) -> Any:
        return _hosting.rendered(self._seats.node(0), self.render_mode)


class NardyVectorEnv(_hosting.CopiedWhole, VectorEnv[_Floats, ArrayLike, NDArray[Any]]):
    """`num_envs` games in one call, with the options of `NardyEnv`. Results do not depend on `threads`.

    A game that has ended, or has been truncated after `max_episode_steps` steps, ignores its next action and begins
    again. That is Gymnasium's next-step autoreset.
    """

    metadata = {"render_modes": ["ansi"], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        rules: str = "classic",
        ending: str = "normal",
        opponent: _Opponent = "heuristic",
        side: int | str | None = None,
        render_mode: str | None = None,
        threads: int = 1,
        max_episode_steps: int | None = None,
        match_length: int | None = None,
        settings: Settings | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise NardyError("a vector environment's render_mode is 'ansi' or None")
        self.num_envs, self.render_mode = checked_integer(num_envs, "num_envs", 1), render_mode
        require_memory(self.num_envs * _BYTES_PER_GAME)
        most_steps = _NO_LIMIT
        if max_episode_steps not in (None, _NO_LIMIT):
            most_steps = checked_integer(max_episode_steps, "max_episode_steps", 1)
        terms = _hosting.Terms.of(rules, ending, match_length, settings)
        self._seats = _Seats(self.num_envs, terms, opponent, side, threads, most_steps)
        self.single_observation_space = self._seats.space
        self.single_action_space = gymnasium.spaces.Discrete(terms.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[_Floats, _Info]:
        """Begin all games. With `options["position"]` they begin there, now and after each end."""
        if isinstance(options, dict) and "reset_mask" in options:
            raise NardyError("games begin again by themselves, so there is no reset_mask")
        super().reset(seed=seed)
        observations, entries = self._seats.reset(self.np_random, options)
        return observations, self._infos(**entries)

    def step(self, actions: ArrayLike) -> tuple[_Floats, NDArray[np.float64], _Flags, _Flags, _Info]:
        """Take one action in each game. All the arrays are new."""
        observations, masks, rewards, ended, truncated, forfeited, seats = self._seats.games.step(actions)
        infos = self._infos(**self._seats.entries(observations, masks, seats), illegal_action=forfeited)
        return observations, rewards, ended, truncated, infos

    def _infos(self, **entries: NDArray[Any]) -> _Info:
        """Gymnasium pairs each entry with flags for the games that have it."""
        return entries | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in entries}

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return tuple(_hosting.diagram(self._seats.node(slot)) for slot in range(self.num_envs))


gymnasium.register("Nardy-v0", f"{__name__}:NardyEnv", vector_entry_point=f"{__name__}:NardyVectorEnv")
