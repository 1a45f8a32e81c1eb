from typing import final

import numpy as np

POSITION: np.dtype[np.void]
"""The dtype of rows, `np.dtype("V32")`. Each element is a packed position."""

@final
class View: ...
