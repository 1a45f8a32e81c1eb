"""Between numpy and the engine: views of arrays, the checks of what users pass, and the guard on memory."""

from nardy_core._arrays._memory import require_memory
from nardy_core._arrays.views import POSITION

__all__ = ["POSITION", "require_memory"]
