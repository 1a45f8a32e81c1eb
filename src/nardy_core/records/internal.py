"""What other packages of nardy_core may use beyond the public names. None of it is promised to users."""

from nardy_core.records._model import printable
from nardy_core.records.analysis.fairness import SUSPECT
from nardy_core.records.sources.files import files_under, is_input
from nardy_core.records.sources.outputs import being_written

__all__ = ["SUSPECT", "being_written", "files_under", "is_input", "printable"]
