"""Bytes on their way out of a file or an archive, and the limits on how many may come."""

import io
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from nardy_core.records._errors import RecordError

MAX_RATIO = 400
MAX_UNPACKED = 2**38
MAX_IN_MEMORY = 64 * 2**20
CHUNK = 64 * 1024
_FREE_BYTES = 2**20  # Unpacked before the ratio counts.

# All that a file, or a damaged archive, can raise as it is read.
READ_ERRORS = (OSError, EOFError, ValueError, NotImplementedError, zlib.error, tarfile.TarError, zipfile.BadZipFile)


class Source(NamedTuple):
    """A file's bytes, which can be read until the next source is asked for, or the reason why there are none."""

    name: str
    chunks: Iterable[bytes] | None
    problem: str = ""
    is_optional: bool = False
    """It was only found lying in a folder, under a name that does not promise a record."""


def describe(error: Exception) -> str:
    if isinstance(error, RecordError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    if isinstance(error, EOFError):
        return "the archive is truncated"
    return f"the archive is damaged or truncated: {error}"


def require_fair_size(unpacked: int, packed: int) -> None:
    if unpacked > MAX_UNPACKED:
        raise RecordError(f"it unpacks to more than {MAX_UNPACKED // 2**30} GiB")
    if unpacked > _FREE_BYTES + MAX_RATIO * packed:
        raise RecordError(f"it unpacks to more than {MAX_RATIO} times its size")


class Meter:
    """Refuses a file that unpacks to far more than any record does."""

    def __init__(self, on_read: Callable[[int], object]) -> None:
        self._on_read = on_read
        self._packed = self._unpacked = 0

    def count_packed(self, size: int) -> None:
        self._packed += size
        self._on_read(size)

    def count_unpacked(self, size: int) -> None:
        self._unpacked += size
        self.require_within_limits()

    def require_within_limits(self) -> None:
        require_fair_size(self._unpacked, self._packed)


class Counted(io.BufferedIOBase):
    """Reads that are counted, and a look at the first bytes. What came before an error is not lost to it."""

    def __init__(self, stream: Any, count: Callable[[int], object] = int) -> None:
        self._stream, self._count = stream, count
        self._ahead = b""
        self._error: Exception | None = None

    def peek(self, size: int) -> bytes:
        self._ahead = self.read(size) + self._ahead
        return self._ahead

    def read(self, size: int | None = -1) -> bytes:
        if size is None or size < 0:
            raise RecordError("the archive is damaged: it gives a negative size")
        parts, self._ahead = [self._ahead[:size]], self._ahead[size:]
        wanted = size - len(parts[0])
        try:
            while wanted and not self._error and (more := self._stream.read1(min(wanted, CHUNK))):
                self._count(len(more))
                parts.append(more)
                wanted -= len(more)
        except READ_ERRORS as error:
            self._error = error
        if self._error and wanted == size:
            raise self._error
        return b"".join(parts)
