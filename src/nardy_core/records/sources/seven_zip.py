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
# The IDs of LZMA, LZMA2, copying, and the filters BCJ and delta. Other methods may unpack a block whole, however large
# it turns out, and py7zr's own list of an archive's methods leaves some of those out.
_METHODS = {bytes.fromhex(method) for method in ("030101", "21", "00", "04", "03030103", "03")}
_ENCRYPTION = bytes.fromhex("06f10701")
_PACKED_HEADER = b"\x17"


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
        raise RecordError(f"the archive is damaged or truncated: {error or type(error).__name__}") from None


def seven_zip_members(stream: Any, meter: Meter) -> Iterator[tuple[str, Callable[[], Counted]]]:
    """Each file's name, and a way to open it."""
    try:
        with needs_extra("7z"):
            import py7zr
    except ModuleNotFoundError as error:
        raise RecordError(str(error)) from None  # The other files can still be read.
    with _as_damage():
        _require_safe_methods(_header_streams(stream))
        archive = py7zr.SevenZipFile(stream)
        _require_safe_methods(getattr(archive, "header", None) and archive.header.main_streams)
        sizes = [(member.filename, member.uncompressed) for member in archive.files if not member.is_directory]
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


def _header_streams(stream: Any) -> Any:
    """The list of members may itself be packed, and opening the archive unpacks it."""
    from py7zr.archiveinfo import HeaderStreamsInfo, SignatureHeader

    signature: Any = SignatureHeader.retrieve(stream)
    stream.seek(signature.nextheaderofs, io.SEEK_CUR)
    streams = HeaderStreamsInfo.retrieve(stream) if stream.read(1) == _PACKED_HEADER else None
    stream.seek(0)
    return streams


def _require_safe_methods(streams: Any) -> None:
    folders = streams.unpackinfo.folders if streams and streams.unpackinfo else ()
    methods = {coder["method"] for folder in folders for coder in folder.coders}
    if not methods <= _METHODS:
        raise RecordError("it is encrypted" if _ENCRYPTION in methods else "it is packed by a method other than LZMA")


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
