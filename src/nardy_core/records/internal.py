"""What other packages of nardy_core may use beyond the public names. None of it is promised to users."""

from nardy_core.records._files import files_under
from nardy_core.records._model import printable

__all__ = ["files_under", "printable"]
