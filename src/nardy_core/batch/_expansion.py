"""The successors over all rolls."""

import numpy as np
from numpy.typing import NDArray

from nardy_core._arrays import require_memory
from nardy_core.batch._measures import outcomes, owed
from nardy_core.batch._plays import successors
from nardy_core.batch._results import Expansion
from nardy_core.errors import NardyError
from nardy_core.position import ROLL_CHANCES

# The 21 rolls, and then the one stage of a row that owes dice.
_ROLLS = np.array([*ROLL_CHANCES, (0, 0)], np.int8)
_WEIGHTS = np.array([*ROLL_CHANCES.values(), 1])
_BYTES_PER_STAGE = 80


def _next_stages(rows: NDArray[np.void]) -> tuple[NDArray[np.int64], NDArray[np.int8], NDArray[np.float64]]:
    """The `parents`, `rolls` and `weights` of an Expansion."""
    owing, playing = owed(rows)[:, 1:] > 0, ~outcomes(rows).finished[:, None]
    require_memory(len(rows) * len(_ROLLS) * _BYTES_PER_STAGE)
    parents, kinds = np.nonzero(playing & (owing == (_ROLLS[:, 0] == 0)))
    return parents, _ROLLS.take(kinds, axis=0), _WEIGHTS[kinds]


def expand(rows: NDArray[np.void], *, out: NDArray[np.void] | None = None, threads: int = 1) -> Expansion:
    """Each row's successors over all 21 rolls, with their weights. `out` holds the children, as in `successors`."""
    parents, rolls, weights = _next_stages(rows)
    if isinstance(out, np.ndarray) and np.may_share_memory(rows, out):
        raise NardyError("out overlaps the input")
    return Expansion(*successors(rows[parents], rolls, out, threads), parents, rolls, weights)
