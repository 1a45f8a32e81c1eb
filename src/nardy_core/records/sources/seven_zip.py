"""The members of a .7z archive, by py7zr. It hands out no stream, so they are unpacked in memory, some at a time."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from nardy_core._extras import needs_extra
from nardy_core.records._errors import RecordError
from nardy_core.records.sources.streams import MAX_IN_MEMORY, Counted, Meter

SEVEN_ZIP_MAGIC = b"7z\xbc\xaf\x27\x1c"
# The other methods unpack a block whole, however large it turns out.
_METHODS = {"LZMA", "LZMA2", "COPY", "BCJ", "delta"}


class _InMemory:
    """What py7zr asks for a place to write each member."""

    def __init__(self) -> None:
        self.members: list[tuple[str, io.BytesIO]] = []

    def create(self, name: str) -> io.BytesIO:
        self.members.append((name, _Kept()))
        return self.members[-1][1]


class _Kept(io.BytesIO):
    def close(self) -> None:
        """py7zr closes a member when it has written it."""


@contextmanager
def _as_damage() -> Iterator[None]:
    """py7zr meets a damaged archive with errors of a dozen unrelated classes."""
    try:
        yield
    except RecordError:
        raise
    except Exception as error:
        if type(error).__name__ == "PasswordRequired":
            raise RecordError("it is encrypted") from None
        raise RecordError(f"the archive is damaged or truncated: {error or type(error).__name__}") from None


def seven_zip_members(stream: Any, meter: Meter) -> Iterator[tuple[str, Callable[[], Counted]]]:
    """Each file's name, and a way to open it."""
    try:
        with needs_extra("7z"):
            import py7zr
    except ModuleNotFoundError as error:
        raise RecordError(str(error)) from None  # The other files can still be read.
    with _as_damage():
        archive = py7zr.SevenZipFile(stream)
        if archive.needs_password():
            raise RecordError("it is encrypted")
        sizes = [(member.filename, member.uncompressed) for member in archive.files if not member.is_directory]
        if any(size for _, size in sizes) and not _METHODS.issuperset(archive._get_method_names()):
            raise RecordError("it is packed by a method other than LZMA")
    meter.count_unpacked(sum(size for _, size in sizes))
    for names, size in _batches(sizes):
        if size > MAX_IN_MEMORY:
            yield names[0], _refuse_size
            continue
        unpacked: Any = _InMemory()
        with _as_damage():
            archive.reset()
            archive.extract(targets=names, factory=unpacked)
        for name, content in unpacked.members:
            yield name, partial(Counted, io.BytesIO(content.getvalue()))


def _batches(sizes: list[tuple[str, int]]) -> Iterator[tuple[list[str], int]]:
    """Members that fit in memory together. They are asked for by name, so those of one name count as one."""
    by_name: dict[str, int] = {}
    for name, size in sizes:
        by_name[name] = by_name.get(name, 0) + size
    names: list[str] = []
    total = 0
    for name, size in by_name.items():
        if names and total + size > MAX_IN_MEMORY:
            yield names, total
            names, total = [], 0
        names.append(name)
        total += size
    if names:
        yield names, total


def _refuse_size() -> Counted:
    raise RecordError(f"a file in a .7z has at most {MAX_IN_MEMORY // 2**20} MiB")
