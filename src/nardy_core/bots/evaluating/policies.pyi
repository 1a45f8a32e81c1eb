from collections.abc import Callable
from typing import final

import numpy as np
from numpy.typing import NDArray

from nardy_core.engine.evaluator import NativeEvaluator

@final
class PythonPolicy(NativeEvaluator):
    def __new__(cls, function: Callable[[NDArray[np.void], NDArray[np.int8]], NDArray[np.void]]) -> PythonPolicy: ...
