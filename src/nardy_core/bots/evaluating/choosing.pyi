import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy_core.engine.evaluator import NativeEvaluator

def children_of(
    evaluator: NativeEvaluator, rows: NDArray[np.void], rolls: ArrayLike, threads: int
) -> NDArray[np.void]: ...
def judged_children_of(
    evaluator: NativeEvaluator, rows: NDArray[np.void], rolls: ArrayLike, with_every_koks: bool, threads: int
) -> tuple[NDArray[np.void], NDArray[np.float32]]: ...
