"""The games behind either environment."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from nardy_core import NardyError, actions, batch
from nardy_core._integers import checked_threads
from nardy_core.adapters import _hosting
from nardy_core.adapters._games import BEGIN, LEAVE, SEED_AND_BEGIN, Games, is_self_play
from nardy_core.adapters._node import Node
from nardy_core.bots import Bot
from nardy_core.bots.internal import evaluator_of
from nardy_core.position import opens_with_lot

Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]
Entries: TypeAlias = dict[str, NDArray[np.int8]]
Opponent: TypeAlias = Bot | Literal["self"]

NO_LIMIT = -1  # Gymnasium's own `make` takes this for `max_episode_steps`.


class Seats:
    """The games, and the settings that they begin with."""

    def __init__(
        self,
        size: int,
        terms: _hosting.Terms,
        opponent: Opponent,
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
        self.size = size
        self._seeded_by: np.random.Generator | None = None
        self.space = gymnasium.spaces.Box(0, _hosting.LARGEST_INPUT, (terms.inputs,), np.float32)
        self._side_input = actions.observation_size(start.rules) - 1

    def reset(
        self, rng: np.random.Generator, seeds: Sequence[int | None] | None, options: Info | None
    ) -> tuple[Floats, Entries]:
        """A game without a seed goes on with its dice, unless it has none from this generator yet."""
        given = _hosting.start_in(options, self.start)
        start, side = (given, given.turn) if given else (self.start, self.side)
        found = self.games.reset((start, opens_with_lot(start), side), *self._orders(rng, seeds))
        self._seeded_by = rng
        return found[0], self.entries(found[0], found[1], found[-1])

    def begin_again(
        self, rng: np.random.Generator, seeds: Sequence[int | None] | None, which: Flags
    ) -> tuple[Floats, Entries]:
        """The others go on, so all keep the start that they have."""
        self._seeded_by = rng
        orders, numbers = self._orders(rng, seeds) if seeds else (np.array(BEGIN), np.array(0))
        found = self.games.reset(None, np.where(which, orders, LEAVE), numbers)
        return found[0], self.entries(found[0], found[1], found[-1])

    def _orders(
        self, rng: np.random.Generator, seeds: Sequence[int | None] | None
    ) -> tuple[NDArray[Any], NDArray[Any]]:
        orders = np.full(self.size, BEGIN if rng is self._seeded_by else SEED_AND_BEGIN)
        numbers = rng.integers(1 << 64, size=self.size, dtype=np.uint64)
        for slot, seed in enumerate(seeds or ()):
            if seed is not None:
                orders[slot], numbers[slot] = SEED_AND_BEGIN, seed % (1 << 64)
        return orders, numbers

    def entries(self, observations: Floats, masks: NDArray[np.int8], seats: NDArray[np.int8]) -> Entries:
        """What every info holds, for all the games."""
        entries = {"action_mask": masks}
        if self.is_self_play:
            entries["side"] = observations[:, self._side_input].astype(np.int8)
        return entries | ({"seat": seats} if self.is_self_play and self.terms.contest else {})

    def node(self, slot: int) -> Node:
        return Node(*self.games.half_made(slot))
