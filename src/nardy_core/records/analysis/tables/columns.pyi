from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from nardy_core.records.replay.transcript import Transcript

def padded_keys(rows: NDArray[np.void]) -> NDArray[np.uint8]: ...
def is_mover_home(rows: NDArray[np.void]) -> NDArray[np.bool_]: ...

@final
class Turns:
    columns: dict[str, NDArray[Any]]
    sizes: NDArray[np.int64]
    def __new__(cls, games: list[Transcript]) -> Turns: ...
