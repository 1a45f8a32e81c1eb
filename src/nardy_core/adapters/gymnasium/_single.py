"""One game as a Gymnasium environment."""

from copy import deepcopy
from typing import Any

import gymnasium
import numpy as np

from nardy_core import Position
from nardy_core.actions.internal import checked_action
from nardy_core.adapters import _hosting
from nardy_core.adapters.gymnasium._seats import NO_LIMIT, Entries, Flags, Floats, Info, Opponent, Seats
from nardy_core.table import Settings


class NardyEnv(_hosting.CopiedWhole, gymnasium.Env[Floats, Any]):
    """One game. `opponent` is any bot that `nardy_core.bots` takes, or "self" for the agent to play both sides.

    `side` is the agent's against a bot, and is drawn for each game if it is None. With `match_length` or `settings`, as
    `bots.duel` takes them, an episode is a game with the cube or a whole match, and the cube has actions too.

    `side` is "white" or "black". An illegal action sets `info["illegal_action"]`. No lot is thrown, so automatic
    doubles are refused.
    """

    metadata = {"render_modes": _hosting.RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        *,
        rules: str = "classic",
        ending: str = "normal",
        opponent: Opponent = "heuristic",
        side: int | str | None = None,
        render_mode: str | None = None,
        match_length: int | None = None,
        settings: Settings | None = None,
    ) -> None:
        terms = _hosting.Terms.of(rules, ending, match_length, settings)
        self._seats = Seats(1, terms, opponent, side, threads=1, most_steps=NO_LIMIT)
        self._mask = np.zeros(terms.actions, np.bool_)
        self._end: tuple[Floats, Info] | None = None
        self.render_mode = _hosting.checked_render_mode(render_mode)
        self.observation_space = self._seats.space
        self.action_space = gymnasium.spaces.Discrete(terms.actions)

    @property
    def position(self) -> Position:
        """The position before the play that the agent is making, or at the end."""
        return self._seats.node(0).position

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        """Begin a game. With `options["position"]` it begins there, and the agent is the side on turn."""
        super().reset(seed=seed)
        observations, entries = self._seats.reset(self.np_random, [seed], options)
        self._end = None
        return observations[0], self._announce(entries)

    def step(self, action: int) -> tuple[Floats, float, bool, bool, Info]:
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

    def _announce(self, entries: Entries) -> Info:
        self._mask = entries["action_mask"][0].astype(np.bool_)
        if self.render_mode == "human":
            self.render()
        return {name: entry[0] for name, entry in entries.items()}

    def action_masks(self) -> Flags:
        """The legal actions, under the name that maskable learners call."""
        return self._mask.copy()

    def render(self) -> Any:
        return _hosting.rendered(self._seats.node(0), self.render_mode)
