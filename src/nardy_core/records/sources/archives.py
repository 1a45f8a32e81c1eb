"""Opens archives, and archives inside them, without unpacking to disk."""

import gzip
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from nardy_core.records._errors import RecordError
from nardy_core.records.sources.seven_zip import SEVEN_ZIP_MAGIC, seven_zip_members
from nardy_core.records.sources.streams import (
    CHUNK,
    MAX_IN_MEMORY,
    READ_ERRORS,
    Counted,
    Meter,
    Source,
    describe,
    require_fair_size,
)
from nardy_core.records.sources.tar import tar_members
from nardy_core.records.sources.text import encoding_of, storable

MAX_DEPTH = 4
HEAD = 512
_PROMISING = (".mat", ".txt", ".gam", ".sgf", ".xg", ".jsonl", ".json", ".zip", ".gz", ".tar", ".tgz", ".7z")
NEVER_RECORDS = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".pdf", ".parquet", ".db")
_UTF8_NAME = 0x800
# Without that flag, Linux writes a member's name in UTF-8, and Windows in its console's code page.
_ZIP_NAME_ENCODINGS = ("utf_8", "cp866", "cp437")
# A name is too short to be told by its statistics. This has only Cyrillic letters beyond ASCII, and a word of them.
_IN_CP866 = re.compile(
    rb"(?=[\0-\xaf\xe0-\xf7\xfc]*\Z).*?(?:[\x80-\xff]{3}|(?<![A-Za-z\x80-\xff])[\x80-\xff]++(?![A-Za-z]))"
)

_Unpacker = Callable[[str, Any, Meter, int, bool], Iterator[Source]]


def is_hidden(name: str) -> bool:
    return name[:1] == "." or name == "__MACOSX"


def _is_hidden_member(name: str) -> bool:
    return any(is_hidden(part) for part in name.split("/") if part not in (".", ".."))


def _unpacker(head: bytes) -> _Unpacker | None:
    if head.startswith(b"\x1f\x8b"):
        return _gzip
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zip
    if head.startswith(SEVEN_ZIP_MAGIC):
        return _seven_zip
    return _tar if head.startswith(b"ustar", 257) and b"\0" in head[:HEAD] else None


def needs_seeking(head: bytes) -> bool:
    return _unpacker(head) in (_zip, _seven_zip)


def is_optional(name: str, is_given: bool) -> bool:
    return not (is_given or name.lower().endswith(_PROMISING))


def _plain_source(name: str, chunks: Iterable[bytes], is_given: bool) -> Source:
    if not is_optional(name, is_given):
        return Source(name, chunks)
    return Source(name, () if name.lower().endswith(NEVER_RECORDS) else chunks, is_optional=True)


def opened(name: str, stream: Any, meter: Meter, depth: int, is_given: bool) -> Iterator[Source]:
    """The stream itself, or what it holds."""
    unpack = _unpacker(stream.peek(HEAD))
    if unpack is None:
        yield _plain_source(name, iter(lambda: stream.read(CHUNK), b""), is_given)
    elif depth == MAX_DEPTH:
        raise RecordError(f"archives are nested more than {MAX_DEPTH} deep")
    else:
        members = unpack(name, stream, meter, depth + 1, is_given)
        # Damage can make an archive look empty, and then it must not pass unmentioned.
        if (first := next(members, None)) is None:
            raise RecordError("the archive holds no file")
        yield first
        yield from members


def _member(archive: str, name: str, open_it: Callable[[], Any], meter: Meter, depth: int) -> Iterator[Source]:
    """What is wrong with one member costs no other."""
    inner = f"{archive}!{storable(name)}"
    try:
        yield from opened(inner, open_it(), meter, depth, False)
    except READ_ERRORS as error:
        yield Source(inner, None, describe(error))


def _seekable(stream: Any, suffix: str) -> Any:
    if stream.seekable():
        return stream
    content = stream.read(MAX_IN_MEMORY + 1)
    if len(content) > MAX_IN_MEMORY:
        raise RecordError(f"a {suffix} inside another archive has at most {MAX_IN_MEMORY // 2**20} MiB")
    return io.BytesIO(content)


def _gzip(name: str, stream: Any, meter: Meter, depth: int, is_given: bool) -> Iterator[Source]:
    with gzip.GzipFile(fileobj=stream, mode="rb") as unpacked:
        yield from opened(name, Counted(unpacked, meter.count_unpacked), meter, depth, is_given)


def _zip(name: str, stream: Any, meter: Meter, depth: int, is_given: bool) -> Iterator[Source]:
    def unpacked(member: zipfile.ZipInfo) -> Counted:
        if member.flag_bits & 1:
            raise RecordError("it is encrypted")
        # The other methods unpack a block whole, however large it turns out.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise RecordError("it is packed by a method other than deflate")
        require_fair_size(member.file_size, member.compress_size)
        return Counted(archive.open(member), meter.count_unpacked)

    with zipfile.ZipFile(_seekable(stream, ".zip")) as archive:
        for member, inner in zip(archive.infolist(), _zip_names(archive.infolist()), strict=True):
            if not (inner.endswith("/") or _is_hidden_member(inner)):
                meter.require_within_limits()
                yield from _member(name, inner, partial(unpacked, member), meter, depth)


def _zip_names(members: list[zipfile.ZipInfo]) -> list[str]:
    """zipfile has read each name that lacks the flag as CP437."""
    raw = {
        member: member.orig_filename.encode("cp437")
        for member in members
        if not (member.flag_bits & _UTF8_NAME or member.orig_filename.isascii())
    }
    together = b"/".join(raw.values())
    encoding = "cp866" if not raw or _IN_CP866.match(together) else encoding_of(together, _ZIP_NAME_ENCODINGS)
    return [raw[member].decode(encoding, "replace") if member in raw else member.filename for member in members]


def _tar(name: str, stream: Any, meter: Meter, depth: int, is_given: bool) -> Iterator[Source]:
    for member, open_it in tar_members(stream, meter):
        if not _is_hidden_member(member):
            yield from _member(name, member, open_it, meter, depth)


def _seven_zip(name: str, stream: Any, meter: Meter, depth: int, is_given: bool) -> Iterator[Source]:
    for member, open_it in seven_zip_members(_seekable(stream, ".7z"), meter):
        if not _is_hidden_member(member):
            yield from _member(name, member, open_it, meter, depth)
