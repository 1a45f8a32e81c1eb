import numpy as np
from numpy.typing import NDArray

from nardy_core.engine.appraiser import Appraiser
from nardy_core.engine.cube_map import CubeMap

TRIAL: np.dtype[np.void]

def played(
    trials: NDArray[np.void], map: CubeMap, first: Appraiser, seed: int, stages: int, checkers: int, threads: int
) -> NDArray[np.void]: ...
