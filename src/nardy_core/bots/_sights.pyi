import numpy as np
from numpy.typing import NDArray

def levels_of(rows: NDArray[np.void]) -> NDArray[np.uint8]: ...
