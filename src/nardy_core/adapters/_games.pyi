from typing import Literal, Self, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy_core import Position
from nardy_core.bots import Bot
from nardy_core.bots.internal import Contest

_Flags: TypeAlias = NDArray[np.bool_]
_Report: TypeAlias = tuple[
    NDArray[np.float32], NDArray[np.int8], NDArray[np.float64], _Flags, _Flags, _Flags, NDArray[np.int8]
]

LEAVE: int
BEGIN: int
SEED_AND_BEGIN: int

def is_self_play(opponent: object) -> bool: ...

@final
class Games:
    def __new__(
        cls,
        size: int,
        opponent: Bot | Literal["self"],
        penalty: int,
        threads: int,
        most_steps: int = -1,
        contest: Contest | None = None,
    ) -> Self: ...
    def reset(
        self, table: tuple[Position, bool, int | None] | None, orders: ArrayLike, seeds: ArrayLike
    ) -> _Report: ...
    def step(self, actions: ArrayLike) -> _Report: ...
    def half_made(self, slot: int) -> tuple[Position, tuple[int, int] | None, tuple[int, ...]]: ...
