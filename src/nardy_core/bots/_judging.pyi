from collections.abc import Callable
from typing import TypeVar, final

import numpy as np
from numpy.typing import NDArray

from nardy_core.engine.bearoff import BearOffTable
from nardy_core.engine.evaluator import NativeEvaluator
from nardy_core.position import Position

_Float = TypeVar("_Float", np.float32, np.float64)

@final
class PythonEvaluator(NativeEvaluator):
    def __new__(
        cls, function: Callable[[NDArray[np.void]], NDArray[np.floating]], batch_size: int
    ) -> PythonEvaluator: ...

def values_of(
    evaluator: NativeEvaluator, rows: NDArray[np.void], dtype: type[_Float], threads: int
) -> NDArray[_Float]: ...
def rates_of(evaluator: NativeEvaluator, rows: NDArray[np.void]) -> NDArray[np.float64]: ...
def results_of(
    evaluator: NativeEvaluator, rows: NDArray[np.void], with_every_koks: bool, threads: int
) -> NDArray[np.float32]: ...
def refusals(rows: NDArray[np.void]) -> NDArray[np.int8]: ...
def whites_rolls(table: BearOffTable, position: Position, to_finish: bool) -> NDArray[np.float64]: ...
