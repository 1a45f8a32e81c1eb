"""A PettingZoo AEC environment. "player_0" is White, and an action is one step, as in `nardy_core.actions`."""

from itertools import product
from typing import Any, ClassVar

import numpy as np

from nardy_core import NardyError, Position, Side, actions
from nardy_core._extras import needs_extra
from nardy_core.adapters import _hosting
from nardy_core.adapters._node import Node
from nardy_core.errors import excerpt
from nardy_core.position import LOT_ROLLS, Variant, opens_with_lot

with needs_extra("pettingzoo"):
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers

    # isort: split
    from gymnasium import spaces
    from gymnasium.utils import seeding

__all__ = ["env", "raw_env"]

_AGENTS = ("player_0", "player_1")
_THROWS = tuple(product(range(1, 7), range(1, 7)))


def env(*, rules: str = "classic", ending: str = "normal", render_mode: str | None = None) -> AECEnv[str, Any, Any]:
    """The environment in PettingZoo's usual wrappers. An illegal action ends the game as the worst loss would."""
    raw = raw_env(rules=rules, ending=ending, render_mode=render_mode)
    guarded = wrappers.TerminateIllegalWrapper(raw, illegal_reward=-Variant.of(raw.position).most_points)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(guarded))


class raw_env(_hosting.CopiedWhole, AECEnv[str, Any, Any]):  # type: ignore[misc]
    """The bare environment, under PettingZoo's usual name. An illegal action raises an error and changes nothing."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "nardy_v0",
        "render_modes": _hosting.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, *, rules: str = "classic", ending: str = "normal", render_mode: str | None = None) -> None:
        super().__init__()
        self._start = Position.start(rules, ending)
        self._node = Node(self._start)
        self._dice, _ = seeding.np_random()
        self.render_mode = _hosting.checked_render_mode(render_mode)
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Discrete(actions.COUNT) for agent in _AGENTS}
        self.observation_spaces = {agent: _observation_space(rules) for agent in _AGENTS}

    @property
    def position(self) -> Position:
        """The position before the play that is being made."""
        return self._node.position

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a game, from `options["position"]` if there is one."""
        position = _hosting.start_in(options, self._start) or self._start
        if seed is not None:
            self._dice, _ = seeding.np_random(seed)
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self._enter(Node(position), by_lot=opens_with_lot(position))

    def step(self, action: int | None) -> None:
        """Take the selected agent's action. The same agent is often selected again."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
        elif action is None:
            raise TypeError("an action is an integer; None is only for an agent whose game has ended")
        else:
            self._enter(self._node.after(action))

    def _enter(self, node: Node, *, by_lot: bool = False) -> None:
        if node.outcome:
            self.rewards = {_AGENTS[side]: _hosting.points_of(node.outcome, side) for side in Side}
            self.terminations = dict.fromkeys(_AGENTS, True)
            self._accumulate_rewards()
        elif node.dice is None:
            rolls = LOT_ROLLS if by_lot else _THROWS
            node = Node(node.position, rolls[self._dice.integers(len(rolls))])
        self._node = node
        self.agent_selection = _AGENTS[node.position.turn]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        """The game as this agent sees it. The mask is empty unless it is the one to act."""
        if agent not in _AGENTS:
            raise NardyError(f"the agents are 'player_0' and 'player_1', not {excerpt(agent)}")
        side = _AGENTS.index(agent)
        mask = self._node.mask() if side == self.position.turn else np.zeros(actions.COUNT, np.int8)
        return {"observation": self._node.observe(side), "action_mask": mask}

    def render(self) -> str | None:
        return _hosting.rendered(self._node, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


def _observation_space(rules: str) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, _hosting.LARGEST_INPUT, (actions.observation_size(rules),), np.float32),
        action_mask=spaces.Box(0, 1, (actions.COUNT,), np.int8),
    )
