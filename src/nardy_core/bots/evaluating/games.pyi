from collections.abc import Callable
from typing import final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy_core.engine.evaluator import NativeEvaluator
from nardy_core.position import Position

@final
class Series:
    def __new__(
        cls,
        start: Position,
        first: NativeEvaluator | None,
        second: NativeEvaluator | None,
        mirrored: bool,
        seed: int | None,
        threads: int,
    ) -> Series: ...
    def play(self, count: int, on_progress: Callable[[int], object] | None) -> NDArray[np.int8]: ...

@final
class Lockstep:
    def __new__(
        cls, starts: list[Position], size: int, first: int, limit: int, seed: int | None, threads: int
    ) -> Lockstep: ...
    @property
    def rows(self) -> NDArray[np.void]: ...
    @property
    def rolls(self) -> NDArray[np.int8]: ...
    @property
    def numbers(self) -> NDArray[np.int64]: ...
    def candidates(self) -> tuple[NDArray[np.void], NDArray[np.int64]]: ...
    def choose(self, white: NativeEvaluator | None, black: NativeEvaluator | None) -> NDArray[np.int64]: ...
    def step(self, choices: ArrayLike) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.void]]: ...
