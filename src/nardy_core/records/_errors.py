"""The error of reading and writing records."""

from nardy_core import NardyError
from nardy_core._language import Phrase


class RecordError(NardyError):
    """A file that cannot be read as a record, or a game that a format cannot hold."""

    def __init__(self, message: Phrase | str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
