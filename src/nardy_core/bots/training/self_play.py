"""Games that a network plays against itself, and what it should learn from each position in them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy_core import batch
from nardy_core.bots import bearoff
from nardy_core.bots._judging import results_of
from nardy_core.bots.evaluating.choosing import judged_children_of
from nardy_core.bots.evaluating.evaluators import Rows
from nardy_core.bots.networks.layers import SIDES_SWAPPED, Floats
from nardy_core.bots.training.starts import starting_rows
from nardy_core.engine.evaluator import NativeEvaluator
from nardy_core.engine.search import looking_ahead
from nardy_core.position import Variant

# Good play alone never reaches the positions that weaker players do, and the network must judge those too.
_RANDOM_PLAYS = 0.02
_RANDOM_OPENINGS = 0.3
_LONGEST_RANDOM_OPENING = 12
# In these games one side alone plays at random for long, so that it gets walled in, and has a mars to save.
_ONE_SIDED_GAMES = 0.06
_LONGEST_ONE_SIDED_OPENING = 50


class Lessons(NamedTuple):
    """Positions, with the chances that each should get: the mover's three, the other side's, and a draw."""

    rows: Rows
    targets: Floats


class SelfPlay:
    """Games in lockstep, which go on from one call to the next. One that ends gives its place to a new one."""

    def __init__(self, variant: Variant, games: int, rng: np.random.Generator, threads: int) -> None:
        self._starts = starting_rows(variant, rng)
        self._rng, self._threads = rng, threads
        self._rows = np.empty(games, batch.POSITION)
        self._random_stages = np.zeros((games, 2), int)  # For each side.
        self._begin(np.arange(games))
        self.games = 0

    def play(self, player: NativeEvaluator, stages: int, carry: float, all_rolls: bool) -> Lessons:
        """Plays this many stages of every game.

        A position's target is the verdict on the best play of its roll, or with `all_rolls` the mean of that over the
        21. The share `carry` of the next position's error is added, which is TD(λ). That error is the next target
        less the verdict, so with `all_rolls` the luck of the dice stays out of it.
        """
        rows, expected, verdicts, goes_on = [], [], [], []
        for _ in range(stages):
            rows.append(self._rows)
            rolls = self._rng.integers(1, 7, (len(self._rows), 2), np.uint8)
            children, chances = judged_children_of(player, self._rows, rolls, True, self._threads)
            verdicts.append(chances)
            if all_rolls:
                chances = results_of(looking_ahead(player, player, 1), self._rows, True, self._threads)
            expected.append(chances)
            goes_on.append(self._move_to(children, rolls))
        targets = np.array(expected)
        for stage in reversed(range(stages - 1)):
            targets[stage] += carry * goes_on[stage][:, None] * (targets[stage + 1] - verdicts[stage])
        played, chances = np.concatenate(rows), np.maximum(np.concatenate(targets), 0)
        chances /= chances.sum(1, keepdims=True)
        return Lessons(played, np.where(batch.turns(played)[:, None], chances[:, SIDES_SWAPPED], chances))

    def _move_to(self, children: Rows, rolls: NDArray[np.uint8]) -> NDArray[np.bool_]:
        """Moves each game to its best child, or now and then a random one. Tells which go on from the best."""
        at_random = self._random_stages[np.arange(len(children)), batch.turns(self._rows)] > 0
        at_random |= self._rng.random(len(children)) < _RANDOM_PLAYS
        plays, offsets = batch.successors(self._rows[at_random], rolls[at_random])
        children[at_random] = plays[self._rng.integers(offsets[:-1], offsets[1:])]
        self._rows = children
        self._random_stages -= 1
        # The table takes over a bear-off, so the network need not learn it.
        ended: NDArray[np.bool_] = batch.outcomes(children).finished | bearoff.covers(children)
        self._begin(np.flatnonzero(ended))
        self.games += int(ended.sum())
        return ~(at_random | ended)

    def _begin(self, games: NDArray[np.intp]) -> None:
        self._rows[games] = self._starts[self._rng.integers(len(self._starts), size=len(games))]
        lengths = self._rng.integers(_LONGEST_RANDOM_OPENING, size=len(games)) + 1
        self._random_stages[games] = (lengths * (self._rng.random(len(games)) < _RANDOM_OPENINGS))[:, None]
        one_sided = games[self._rng.random(len(games)) < _ONE_SIDED_GAMES]
        sides, lengths = self._rng.integers([2, _LONGEST_ONE_SIDED_OPENING], size=(len(one_sided), 2)).T
        self._random_stages[one_sided, sides] = lengths
