"""Many games as one of Gymnasium's vector environments, stepped in one native call."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from nardy_core import NardyError, Position
from nardy_core._arrays import require_memory
from nardy_core._integers import checked_integer
from nardy_core.adapters import _hosting
from nardy_core.adapters.gymnasium._seats import NO_LIMIT, Flags, Floats, Info, Opponent, Seats
from nardy_core.errors import excerpt
from nardy_core.table import Settings

_BYTES_PER_GAME = 6000  # Mostly the bounds that Gymnasium keeps for each entry of a batched space.
_MOST_SEED = 2**256
# What all games have alike, by its name in a single environment.
_SHARED = {
    "observation_space": "single_observation_space",
    "action_space": "single_action_space",
    **{name: name for name in ("render_mode", "metadata", "spec")},
}


class NardyVectorEnv(_hosting.CopiedWhole, VectorEnv[Floats, ArrayLike, NDArray[Any]]):
    """`num_envs` games in one call, with the options of `NardyEnv`. Results do not depend on `threads`.

    A game that has ended, or has been truncated after `max_episode_steps` steps, begins again as `autoreset_mode` says.
    By default it ignores its next action to do so.

    The mask of a game that has ended offers only the pass, so none is ever empty. An opponent written in Python gets
    the candidates of all the games together; if it raises an error, call `reset`.
    """

    metadata = {"render_modes": ["ansi"], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        rules: str = "classic",
        ending: str = "normal",
        opponent: Opponent = "heuristic",
        side: int | str | None = None,
        render_mode: str | None = None,
        threads: int = 1,
        max_episode_steps: int | None = None,
        match_length: int | None = None,
        settings: Settings | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        if autoreset_mode not in (*AutoresetMode, *(mode.value for mode in AutoresetMode)):
            known = ", ".join(mode.value for mode in AutoresetMode)
            raise NardyError(f"autoreset_mode is one of {known}, not {excerpt(autoreset_mode)}")
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        if render_mode not in (None, "ansi"):
            raise NardyError("a vector environment's render_mode is 'ansi' or None")
        self.num_envs, self.render_mode = checked_integer(num_envs, "num_envs", 1), render_mode
        require_memory(self.num_envs * _BYTES_PER_GAME)
        most_steps = NO_LIMIT
        if max_episode_steps not in (None, NO_LIMIT):
            most_steps = checked_integer(max_episode_steps, "max_episode_steps", 1)
        terms = _hosting.Terms.of(rules, ending, match_length, settings)
        self._seats = Seats(self.num_envs, terms, opponent, side, threads, most_steps)
        self.single_observation_space = self._seats.space
        self.single_action_space = gymnasium.spaces.Discrete(terms.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._masks = np.zeros((self.num_envs, terms.actions), np.bool_)
        self._are_over = np.zeros(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """Begin all games, or those of `options["reset_mask"]`. One seed gives game n that seed plus n.

        With `options["position"]` they begin there, now and after each end.
        """
        seeds = self._seeds(seed)
        super().reset(seed=seeds[0] if seeds and None not in seeds else None)
        if not (isinstance(options, dict) and "reset_mask" in options):
            observations, entries = self._seats.reset(self.np_random, seeds, options)
            self._are_over[:] = False
            return observations, self._announce(entries)
        which = np.array(options["reset_mask"])
        if which.shape != (self.num_envs,) or which.dtype != np.bool_:
            raise NardyError(f"reset_mask must be {self.num_envs} bools, not {excerpt(options['reset_mask'])}")
        if options.get("position") is not None:
            raise NardyError("all the games have one start, so a position does not go with a reset_mask")
        observations, entries = self._seats.begin_again(self.np_random, seeds, which)
        self._are_over &= ~which
        return observations, self._announce(entries)

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None] | None:
        if seed is None:
            return None
        seeds = [*seed] if isinstance(seed, Iterable) else [seed + slot for slot in range(self.num_envs)]
        if len(seeds) != self.num_envs:
            raise NardyError(f"give one seed, or one for each of the {self.num_envs} games, not {len(seeds)}")
        return [None if each is None else checked_integer(each, "a seed", 0, _MOST_SEED) for each in seeds]

    def step(self, actions: ArrayLike) -> tuple[Floats, NDArray[np.float64], Flags, Flags, Info]:
        """Take one action in each game. All the arrays are new."""
        if self.autoreset_mode is AutoresetMode.DISABLED and self._are_over.any():
            raise NardyError(f"game {self._are_over.argmax()} is over, and autoreset is disabled: reset it first")
        observations, masks, rewards, ended, truncated, forfeited, seats = self._seats.games.step(actions)
        entries, self._are_over = self._seats.entries(observations, masks, seats), ended | truncated
        infos = self._announce(entries | {"illegal_action": forfeited})
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._are_over.any():
            over, last = self._are_over, np.full(self.num_envs, None, object)
            for slot in np.flatnonzero(over):
                last[slot] = observations[slot].copy()
            final = _flagged(
                {"final_obs": last, "final_info": _flagged({**entries, "illegal_action": forfeited}, over)}, over
            )
            observations, entries = self._seats.begin_again(self.np_random, None, over)
            infos = self._announce(entries | {"illegal_action": forfeited.copy()}) | final
        return observations, rewards, ended, truncated, infos

    def _announce(self, entries: dict[str, Any]) -> Info:
        self._masks = entries["action_mask"].astype(np.bool_)
        return _flagged(entries, np.ones(self.num_envs, np.bool_))

    def action_masks(self) -> Flags:
        """The legal actions of each game, under the name that maskable learners call."""
        return self._masks.copy()

    @cached_property
    def _games(self) -> "list[_OneGame]":
        return [_OneGame(self, slot) for slot in range(self.num_envs)]

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each game, the result of a method such as `action_masks`, or an attribute such as `position`."""
        found = (getattr(game, name) for game in self._games)
        return tuple(each(*args, **kwargs) if callable(each) else each for each in found)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """The same as `call`, as in Gymnasium."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Keep a value with each game, from a list or a tuple, or one for all. A game's own cannot be set."""
        values = values if isinstance(values, list | tuple) else [values] * self.num_envs
        if len(values) != self.num_envs:
            raise NardyError(f"give one value, or one for each of the {self.num_envs} games, not {len(values)}")
        if name in (*dir(_OneGame), *_SHARED):
            raise NardyError(f"{name} cannot be set for one game")
        for game, value in zip(self._games, values, strict=True):
            setattr(game, name, value)

    def render(self) -> Any:
        return None if self.render_mode is None else self.call("render")


def _flagged(entries: dict[str, Any], which: Flags) -> Info:
    """Gymnasium pairs each entry with flags for the games that have it."""
    return entries | {f"_{name}": which.copy() for name in entries}


class _OneGame:
    """What `call` finds in place of an environment."""

    def __init__(self, envs: NardyVectorEnv, slot: int) -> None:
        self._envs, self._slot = envs, slot

    def __getattr__(self, name: str) -> Any:
        if name not in _SHARED:
            known = ", ".join([*(own for own in dir(_OneGame) if own[0] != "_"), *_SHARED])
            raise AttributeError(f"a game of a native vector environment has no {excerpt(name)}, only {known}")
        return getattr(self._envs, _SHARED[name])

    @property
    def position(self) -> Position:
        return self._envs._seats.node(self._slot).position

    def action_masks(self) -> Flags:
        mask: Flags = self._envs._masks[self._slot].copy()
        return mask

    def render(self) -> str | None:
        return _hosting.rendered(self._envs._seats.node(self._slot), self._envs.render_mode)
