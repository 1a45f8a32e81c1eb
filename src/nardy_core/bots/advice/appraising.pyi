import numpy as np
from numpy.typing import NDArray

from nardy_core.engine.appraiser import Staked

APPRAISAL: np.dtype[np.void]

def appraise(evaluator: Staked, rows: NDArray[np.void], depth: int) -> NDArray[np.void]: ...
def centred_values(ladders: NDArray[np.float64], chances: NDArray[np.float64], life: float) -> NDArray[np.float64]: ...
