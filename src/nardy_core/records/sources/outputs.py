"""The files that this process writes, which must never be among those that it reads."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

RECEIPTS = ".receipts"
SUMMARY = "summary.json"
OUTPUT_NAMES = ("games", "plays", "findings", SUMMARY)
"""What an analysis keeps for itself in a folder, which is known by its receipts."""
SHARED_TABLES = ("matches", "cube_actions")
"""Version 1 left these names to the user, so their folders may hold records beside the parts."""
TABLES = (*OUTPUT_NAMES[:-1], *SHARED_TABLES)
PART = re.compile(r"part-([0-9]+)\.(?:parquet|json)")

OPEN_OUTPUTS: list[os.stat_result] = []
"""Each as it was when the writing began."""


@contextmanager
def being_written(file: IO[Any] | None) -> Iterator[None]:
    """Keeps an open file from being read, as when standard output is sent to the folder that is the input."""
    status = None
    with suppress(AttributeError, OSError, ValueError):  # It need not be a real file.
        status = os.fstat(file.fileno())  # type: ignore[union-attr]
    if status is None or not stat.S_ISREG(status.st_mode):
        yield
        return
    OPEN_OUTPUTS.append(status)
    try:
        yield
    finally:
        OPEN_OUTPUTS.remove(status)


def as_output(descriptor: int) -> os.stat_result | None:
    status = os.fstat(descriptor)
    return next((output for output in OPEN_OUTPUTS if os.path.samestat(output, status)), None)
