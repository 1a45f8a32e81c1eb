from typing import final

import numpy as np

POSITION: np.dtype[np.void]

@final
class View: ...
