from typing import Self, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy_core import Position
from nardy_core.bots import Bot

_Report: TypeAlias = tuple[
    NDArray[np.float32], NDArray[np.int8], NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]
]

@final
class Games:
    def __new__(cls, size: int, opponent: Bot, penalty: int, threads: int) -> Self: ...
    def reset(self, start: Position, opens_with_lot: bool, side: int | None, seed: int) -> _Report: ...
    def step(self, actions: ArrayLike) -> _Report: ...
    def half_made(self, slot: int) -> tuple[Position, tuple[int, int] | None, tuple[int, ...]]: ...
