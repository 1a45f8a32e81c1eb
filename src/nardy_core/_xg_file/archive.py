"""The wrapping of the file: a header, a thumbnail, and an archive whose directory stands at its end."""

import struct
import zlib
from collections.abc import Callable, Iterator

from nardy_core.errors import NotationError

XG_MAGIC = b"RGMH"
RECORD_SIZE = 2560

# The checksum, the number of members, the sizes of the directory and of the members, and whether the first is packed.
_TRAILER = struct.Struct("<II4xII?15x")
# A name, the unpacked and the packed size, the offset, and whether the member is stored as it is.
_MEMBER = struct.Struct("<256p256xIII4x?3x")
_MOST_MEMBERS = 64
_GAMES = b"temp.xg"  # The other members hold an index, comments and rollouts.
_SLICE = 4096


def records_in(content: bytes, suffix: str, check_size: Callable[[int], object]) -> Iterator[bytes]:
    """The fixed-size records, unpacked as they are asked for. `check_size` first gets their stated size."""
    damaged = f"the {suffix} file is damaged or truncated"
    try:
        size, packed, is_stored = _games_member(content, damaged)
        check_size(size)
        pending, done = b"", 0
        unpacker = zlib.decompressobj()
        for start in range(0, len(packed), _SLICE):
            part = packed[start : start + _SLICE]
            pending += part if is_stored else unpacker.decompress(part)
            whole = len(pending) - len(pending) % RECORD_SIZE
            done += whole
            if done > size:
                break
            yield from (pending[at : at + RECORD_SIZE] for at in range(0, whole, RECORD_SIZE))
            pending = pending[whole:]
            if unpacker.eof:
                break
    except (struct.error, zlib.error):
        raise NotationError(damaged) from None
    if done != size:
        raise NotationError(f"{damaged}: its games do not have their stated size")


def _games_member(content: bytes, damaged: str) -> tuple[int, bytes, bool]:
    end = len(content) - _TRAILER.size
    checksum, count, directory_size, members_size, is_packed = _TRAILER.unpack(content[-_TRAILER.size :])
    start = end - directory_size - members_size
    if start < 0 or not 0 < count <= _MOST_MEMBERS or zlib.crc32(content[start:end]) != checksum:
        raise NotationError(damaged)
    directory = content[end - directory_size : end]
    if is_packed:
        directory = zlib.decompressobj().decompress(directory, count * _MEMBER.size)
    for name, size, packed_size, offset, is_stored in _MEMBER.iter_unpack(directory):
        if name == _GAMES:
            return size, content[start + offset : start + offset + packed_size], is_stored
    raise NotationError(f"{damaged}: it holds no match")
