"""The members of a tar stream. `tarfile` takes a damaged header for the end, and believes any size that it is told."""

import io
import tarfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from nardy_core.records._errors import RecordError
from nardy_core.records.sources.streams import CHUNK, MAX_UNPACKED, Counted, Meter

_END = bytes(tarfile.BLOCKSIZE)


class _Forwards(io.RawIOBase):
    """A stream that can skip ahead, but not past its end, and that remembers the last thing read."""

    def __init__(self, stream: Any) -> None:
        self._stream, self._position = stream, 0
        self.last = b""

    def read(self, size: int = -1) -> bytes:
        if size > CHUNK:  # Members are read a chunk at a time, so this is a header.
            raise RecordError(f"the archive is damaged: a header is longer than {CHUNK:,} bytes")
        self.last = bytes(self._stream.read(size))
        self._position += len(self.last)
        return self.last

    def tell(self) -> int:
        return self._position

    def seekable(self) -> bool:
        return True

    def seek(self, position: int, whence: int = io.SEEK_SET) -> int:
        if position < self._position:
            raise RecordError("the archive is damaged: its members overlap")
        while self._position < position:
            if not self.read(min(position - self._position, CHUNK)):
                raise EOFError
        return position


def tar_members(stream: Any, meter: Meter) -> Iterator[tuple[str, Callable[[], Counted]]]:
    """Each file's name, and a way to open it that works until the next is asked for."""

    def unpacked(member: tarfile.TarInfo) -> Counted:
        meter.count_unpacked(member.size if member.issparse() else 0)
        return Counted(archive.extractfile(member))

    forwards, previous = _Forwards(stream), "its beginning"
    try:
        with tarfile.open(fileobj=forwards, mode="r:") as archive:
            while member := archive.next():
                archive.members.clear()  # type: ignore[attr-defined]  # Else it remembers every one.
                previous = ascii(member.name[-200:])
                if not 0 <= member.size <= MAX_UNPACKED:
                    raise RecordError(f"the archive is damaged: {previous} claims {member.size:,} bytes")
                if member.isfile():
                    yield member.name, partial(unpacked, member)
    except RecursionError:
        raise RecordError(f"the archive is damaged: after {previous} comes header upon header") from None
    except (IndexError, OverflowError) as error:
        raise RecordError(f"the archive is damaged after {previous}: {error}") from None
    if len(forwards.last) < len(_END):
        raise RecordError(f"the archive is truncated after {previous}")
    # Only zeros may follow. They are read, since only at its end does a .gz show that it is whole.
    rest = forwards.last
    while rest:
        if rest.strip(b"\0"):
            raise RecordError(f"the archive is damaged after {previous}, and what follows is not read")
        rest = stream.read(CHUNK)
