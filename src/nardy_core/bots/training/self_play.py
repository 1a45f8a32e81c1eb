"""Games that a network plays against itself, and what it should learn from each position in them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy_core import batch
from nardy_core.bots import bearoff
from nardy_core.bots._judging import results_of, values_of
from nardy_core.bots.evaluating.choosing import judged_children_of
from nardy_core.bots.evaluating.evaluators import Rows
from nardy_core.bots.networks.layers import SIDES_SWAPPED, Floats
from nardy_core.bots.training.starts import starting_rows
from nardy_core.engine.evaluator import NativeEvaluator
from nardy_core.engine.search import looking_ahead
from nardy_core.position import Variant

_GAMES = 512
# Good play alone never reaches the positions that weaker players do, and the network must judge those too.
_RANDOM_PLAYS = 0.02
_RANDOM_OPENINGS = 0.3
_LONGEST_RANDOM_OPENING = 12
# In these games one side alone plays at random for long, so that it gets walled in, and has a mars to save.
_ONE_SIDED_GAMES = 0.06
_LONGEST_ONE_SIDED_OPENING = 50
# A rival trails the best play by this many points at most, and one that is the second number worse is e times rarer.
_RIVAL_MARGIN, _RIVAL_TEMPERATURE = 0.06, 0.015


class Lessons(NamedTuple):
    """Positions in couples, with the chances that each should get: the mover's three, the other side's, and a draw."""

    rows: Rows
    targets: Floats
    are_rivals: NDArray[np.bool_]
    """Whether a couple is two plays of one roll. The others have nothing in common."""


class SelfPlay:
    """Games in lockstep, which go on from one call to the next. One that ends gives its place to a new one."""

    def __init__(self, variant: Variant, rng: np.random.Generator, threads: int) -> None:
        self._starts = starting_rows(variant, rng)
        self._rng, self._threads = rng, threads
        self._rows = np.empty(_GAMES, batch.POSITION)
        self._random_stages = np.zeros((_GAMES, 2), int)  # For each side.
        self._begin(np.arange(_GAMES))
        self._rivals = self._rows
        self.games = 0

    def play(self, player: NativeEvaluator, stages: int, carry: float, all_rolls: bool) -> Lessons:
        """Plays this many stages of every game.

        A position's target is the verdict on the best play of its roll, or with `all_rolls` the mean of that over the
        21. The share `carry` of the next position's error is added, which is TD(λ). That error is the next target
        less the verdict, so with `all_rolls` the luck of the dice stays out of it.
        """
        rows, rivals, expected, verdicts, goes_on = [], [], [], [], []
        ahead = looking_ahead(player, player, 1)
        for _ in range(stages):
            parents, rolls = self._rows, self._rng.integers(1, 7, (_GAMES, 2), np.uint8)
            children, chances = judged_children_of(player, parents, rolls, True, self._threads)
            rows.append(parents)
            rivals.append(self._rivals)
            verdicts.append(chances)
            expected.append(results_of(ahead, parents, True, self._threads) if all_rolls else chances)
            goes_on.append(self._move_to(children, rolls))
            self._rivals = self._rows
            if all_rolls:
                self._rivals = np.where(goes_on[-1], self._rivals_of(player, parents, rolls), self._rows)
        carried = np.zeros_like(expected)
        for stage in reversed(range(stages - 1)):
            error = expected[stage + 1] + carried[stage + 1] - verdicts[stage]
            carried[stage] = carry * goes_on[stage][:, None] * error
        return self._lessons(ahead, np.hstack(rows), np.hstack(rivals), np.vstack(expected), np.vstack([*carried]))

    def _lessons(self, ahead: NativeEvaluator, rows: Rows, rivals: Rows, expected: Floats, carried: Floats) -> Lessons:
        """A rival is not played on, so it takes the error that was carried back to the play made."""
        coupled, lone = np.flatnonzero(rivals != rows), np.flatnonzero(rivals == rows)
        firsts, seconds = lone[: len(lone) // 2 * 2].reshape(2, -1)
        firsts, targets = np.concatenate([coupled, firsts]), expected + carried
        rival_targets = results_of(ahead, rivals[coupled], True, self._threads) + carried[coupled]
        couples = np.stack([rows[firsts], np.concatenate([rivals[coupled], rows[seconds]])], 1).ravel()
        chances = np.stack([targets[firsts], np.concatenate([rival_targets, targets[seconds]])], 1)
        chances = np.maximum(chances.reshape(len(couples), -1), 0)
        chances /= chances.sum(1, keepdims=True)
        for_mover = np.where(batch.turns(couples)[:, None], chances[:, SIDES_SWAPPED], chances)
        return Lessons(couples, for_mover, np.arange(len(firsts)) < len(coupled))

    def _rivals_of(self, player: NativeEvaluator, parents: Rows, rolls: NDArray[np.uint8]) -> Rows:
        """For each play just made, another that is nearly as good, or else the play itself.

        A play that the network underrates is never made, so only as a rival does it get put right.
        """
        plays, offsets = batch.successors(parents, rolls)
        games, starts = np.repeat(np.arange(_GAMES), np.diff(offsets)), offsets[:-1]
        values = values_of(player, plays, np.float32, self._threads) * np.where(batch.turns(parents), -1, 1)[games]
        losses, made = np.maximum.reduceat(values, starts)[games] - values, self._rows[games]
        fits = (losses <= _RIVAL_MARGIN) & (plays != made) & (batch.turns(plays) == batch.turns(made)) & ~_ended(plays)
        draws = np.where(fits, self._rng.gumbel(-losses, _RIVAL_TEMPERATURE), -np.inf)
        chosen = np.lexsort((-draws, games))[starts]
        return np.where(fits[chosen], plays[chosen], self._rows)

    def _move_to(self, children: Rows, rolls: NDArray[np.uint8]) -> NDArray[np.bool_]:
        """Moves each game to its best child, or now and then a random one. Tells which go on from the best."""
        at_random = self._random_stages[np.arange(_GAMES), batch.turns(self._rows)] > 0
        at_random |= self._rng.random(_GAMES) < _RANDOM_PLAYS
        plays, offsets = batch.successors(self._rows[at_random], rolls[at_random])
        children[at_random] = plays[self._rng.integers(offsets[:-1], offsets[1:])]
        self._rows = children
        self._random_stages -= 1
        ended = _ended(children)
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


def _ended(rows: Rows) -> NDArray[np.bool_]:
    """The table takes over a bear-off, so the network need not learn it."""
    ended: NDArray[np.bool_] = batch.outcomes(rows).finished | bearoff.covers(rows)
    return ended
