from collections.abc import Mapping
from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class SparseInputs:
    def __new__(cls, levels: NDArray[np.uint8], threads: int) -> SparseInputs: ...
    def times(self, weights: NDArray[np.float32]) -> NDArray[np.float32]: ...
    def transposed_times(self, errors: NDArray[np.float32]) -> NDArray[np.float32]: ...

def adam_steps(
    gradient: NDArray[np.float32], moments: NDArray[np.float32], adam: Mapping[str, float]
) -> NDArray[np.float32]: ...
