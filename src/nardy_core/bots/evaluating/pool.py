"""Many games in lockstep."""

from copy import deepcopy
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy_core import Position, batch
from nardy_core._integers import MAX_COUNT, checked_integer
from nardy_core.bots._inputs import Positions, listed_positions
from nardy_core.bots.evaluating.evaluators import Bot, Rows, evaluator_of
from nardy_core.bots.evaluating.games import Lockstep

# A step is one call that Ctrl-C cannot break into, and this keeps it well under a second.
_MAX_SIZE = 1 << 20


class Finished(NamedTuple):
    """The games that one step has ended, an entry for each."""

    slots: NDArray[np.int64]
    """Where each stood in the pool's rows before the step."""
    numbers: NDArray[np.int64]
    rows: Rows
    """The final positions."""

    @property
    def outcomes(self) -> batch.Outcomes:
        """How the games ended."""
        return batch.outcomes(self.rows)


class Pool:
    """`size` games, all a stage at a time. A game that ends gives its slot to a new one.

    Games are numbered from 0 as they start, and a game's dice depend only on the seed and its number. With `games`,
    no more than that many start, and the pool shrinks until it is empty. Given many positions, in a list or as rows,
    game n begins from position n modulo their number.

    `size` is at most 1,048,576, and a pool is false once it is empty. It plays without a cube. From the start of
    `sport` and `short` the first roll is never a double, as it is the lot's.
    """

    def __init__(
        self,
        position: Position | Positions,
        size: int,
        *,
        games: int | None = None,
        seed: int | None = None,
        threads: int = 1,
    ) -> None:
        starts = listed_positions(position)
        size = checked_integer(size, "size", 1, _MAX_SIZE)
        limit = MAX_COUNT if games is None else checked_integer(games, "games", 0)
        self._games = Lockstep(starts, size, 0, limit, seed, threads)

    def __copy__(self) -> Self:
        """It goes on by itself, with the same dice."""
        return deepcopy(self)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def rows(self) -> Rows:
        """The position of each game in progress. Like every array of a pool, it is read-only and never changes."""
        return self._games.rows

    @property
    def rolls(self) -> NDArray[np.int8]:
        """The dice that each game is to play, or (0, 0) where it owes dice."""
        return self._games.rolls

    @property
    def numbers(self) -> NDArray[np.int64]:
        """Each game's number."""
        return self._games.numbers

    def candidates(self) -> tuple[Rows, NDArray[np.int64]]:
        """The (children, offsets) of the rows with their rolls, as from `batch.successors`. No row is without one."""
        return self._games.candidates()

    def choose(self, bot: Bot, black: Bot | None = None) -> NDArray[np.int64]:
        """The choices that a bot makes in every game. With `black`, that bot plays Black and the first only White."""
        white = evaluator_of(bot, self.rows)
        return self._games.choose(white, white if black is None else evaluator_of(black, self.rows))

    def step(self, choices: ArrayLike) -> Finished:
        """Move each game to its choice, an index in `children`, and roll again. A bad choice changes nothing."""
        return Finished(*self._games.step(choices))
