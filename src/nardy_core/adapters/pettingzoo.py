"""Importing this registers "nardy-v0" with PettingZoo, as an AEC environment.

"player_0" is White, and an action is one step, as in `nardy_core.actions`.
"""

from typing import Any, ClassVar

import numpy as np

from nardy_core import NardyError, Position
from nardy_core._extras import needs_extra
from nardy_core.adapters import _hosting
from nardy_core.adapters._episodes import PlainEpisode, TableEpisode
from nardy_core.errors import excerpt
from nardy_core.table import Settings

with needs_extra("pettingzoo"):
    from pettingzoo import AECEnv, register
    from pettingzoo.utils import wrappers

    # isort: split
    from gymnasium import spaces
    from gymnasium.utils import seeding

__all__ = ["env", "raw_env"]

_AGENTS = ("player_0", "player_1")


def env(
    *,
    rules: str = "classic",
    ending: str = "normal",
    render_mode: str | None = None,
    match_length: int | None = None,
    settings: Settings | None = None,
) -> AECEnv[str, Any, Any]:
    """The environment in PettingZoo's usual wrappers. An illegal action ends the game as the worst loss would.

    With `match_length` or `settings`, as `bots.duel` takes them, an episode is a game with the cube or a whole match.
    The agents are then seats, whose colours go by lot.
    """
    raw = raw_env(rules=rules, ending=ending, render_mode=render_mode, match_length=match_length, settings=settings)
    worst_loss = _hosting.Terms.of(rules, ending, match_length, settings).worst_loss
    guarded = wrappers.TerminateIllegalWrapper(raw, illegal_reward=-worst_loss)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(guarded))


class raw_env(_hosting.CopiedWhole, AECEnv[str, Any, Any]):  # type: ignore[misc]
    """The bare environment, under PettingZoo's usual name. An illegal action raises an error and changes nothing."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "nardy_v0",
        "render_modes": _hosting.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        *,
        rules: str = "classic",
        ending: str = "normal",
        render_mode: str | None = None,
        match_length: int | None = None,
        settings: Settings | None = None,
    ) -> None:
        super().__init__()
        self._terms = terms = _hosting.Terms.of(rules, ending, match_length, settings)
        self._dice, _ = seeding.np_random()
        self._episode: PlainEpisode | TableEpisode = self._new_episode(terms.start)
        self.render_mode = _hosting.checked_render_mode(render_mode)
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Discrete(terms.actions) for agent in _AGENTS}
        self.observation_spaces = {agent: _observation_space(terms) for agent in _AGENTS}

    @property
    def position(self) -> Position:
        """The position before the play that is being made."""
        return self._episode.node.position

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a game, from `options["position"]` if there is one."""
        position = _hosting.start_in(options, self._terms.start) or self._terms.start
        if seed is not None:
            self._dice, _ = seeding.np_random(seed)
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self._episode = self._new_episode(position)
        self._announce()

    def _new_episode(self, start: Position) -> PlainEpisode | TableEpisode:
        contest = self._terms.contest
        return TableEpisode(start, self._dice, contest) if contest else PlainEpisode(start, self._dice)

    def step(self, action: int | None) -> None:
        """Take the selected agent's action. The same agent is often selected again."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
        elif action is None:
            raise TypeError("an action is an integer; None is only for an agent whose game has ended")
        else:
            self._episode.act(action)
            self._announce()

    def _announce(self) -> None:
        if (points := self._episode.points) is not None:
            self.rewards = dict(zip(_AGENTS, (points, 0 - points), strict=True))
            self.terminations = dict.fromkeys(_AGENTS, True)
            self._accumulate_rewards()
        self.agent_selection = _AGENTS[self._episode.actor]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        """The game as this agent sees it. The mask is empty unless it is the one to act."""
        if agent not in _AGENTS:
            raise NardyError(f"the agents are 'player_0' and 'player_1', not {excerpt(agent)}")
        seat, episode = _AGENTS.index(agent), self._episode
        mask = episode.mask() if seat == episode.actor else np.zeros(self._terms.actions, np.int8)
        return {"observation": episode.observe(seat), "action_mask": mask}

    def render(self) -> str | None:
        return _hosting.rendered(self._episode.node, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


def _observation_space(terms: _hosting.Terms) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, _hosting.LARGEST_INPUT, (terms.inputs,), np.float32),
        action_mask=spaces.Box(0, 1, (terms.actions,), np.int8),
    )


register("aec", "nardy-v0", f"{__name__}:env")
