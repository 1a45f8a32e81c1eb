from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy_core.engine.appraiser import Appraiser

REPORT: np.dtype[np.void]

def reports_on(
    rows: NDArray[np.void], appraisers: Iterable[Appraiser], depth: int, threads: int
) -> NDArray[np.void]: ...
def ranked_children(
    rows: NDArray[np.void],
    rolls: ArrayLike,
    appraisers: Iterable[Appraiser],
    depth: int,
    threads: int,
    prunes: bool,
    needs_values: bool,
) -> tuple[NDArray[np.void], NDArray[np.int64]]: ...
def values_by_roll(rows: NDArray[np.void], appraisers: Iterable[Appraiser]) -> NDArray[np.float64]: ...
def centred_values(ladders: NDArray[np.float64], chances: NDArray[np.float64], life: float) -> NDArray[np.float64]: ...
