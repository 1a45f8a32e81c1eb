"""The built-in evaluator, over arrays."""

import numpy as np
from numpy.typing import NDArray

from nardy_core._integers import checked_threads
from nardy_core.bots._judging import values_of
from nardy_core.engine.heuristic import HEURISTIC


def heuristic(rows: NDArray[np.void], *, threads: int = 1) -> NDArray[np.float32]:
    """The built-in evaluator: a rough value for White, as float32, from the race, the blocks and the blots.

    Its values lie between -1 and 1 until the game is over. They rank plays, and are not chances. It is a baseline that
    a practised player beats.
    """
    return values_of(HEURISTIC, rows, np.float32, checked_threads(threads))
