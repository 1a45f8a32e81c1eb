"""What this package's functions all do with their arguments."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from nardy_core import Position, batch
from nardy_core._integers import checked_integer
from nardy_core.position import require_position

MAX_DEPTH = 32
Positions: TypeAlias = Iterable[Position] | NDArray[np.void]


def checked_depth(depth: int) -> int:
    return checked_integer(depth, "depth", 0, MAX_DEPTH)


def sign_of(position: Position) -> int:
    """What turns White's values into those of the side on turn."""
    return -1 if position.turn else 1


def listed_positions(given: Position | Positions) -> list[Position]:
    if isinstance(given, np.ndarray):
        return batch.unpack(given)
    positions = list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
    for position in positions:
        require_position(position)
    return positions
