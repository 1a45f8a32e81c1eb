"""From a file's bytes to UTF-8, whatever its encoding and line ends."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import inf

from nardy_core.errors import excerpt
from nardy_core.records._errors import RecordError
from nardy_core.table.internal import MAX_NAME_LENGTH

_WIDE = ("utf_16", "utf_16_le", "utf_16_be", "utf_32")
_EIGHT_BIT = ("cp1251", "cp1252")
_NOT_ASCII = bytes(range(128, 256))
_WIDE_SAMPLE = 256
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_JSON = re.compile(r"[\s\[]*\{")
_LONGEST_HELD_LINE = 2**16


def checked_encoding(name: str | None) -> str | None:
    if name is None:
        return None
    if not isinstance(name, str):
        raise TypeError(f"an encoding is a str, not {type(name).__name__}")
    try:
        b"\xff".decode(name, "replace")
    except (LookupError, ValueError):
        raise RecordError(f"unknown encoding {excerpt(name)}: give one such as cp1251 or koi8-r") from None
    return codecs.lookup(name).name


def candidates(eight_bit: str | None) -> Sequence[str]:
    """The encodings that a record may have, given the user's word on those that are not Unicode."""
    return ("utf_8", *_WIDE, *([eight_bit] if eight_bit else _EIGHT_BIT))


def encoding_of(sample: bytes, encodings: Sequence[str]) -> str:
    from charset_normalizer import from_bytes  # Most archives never need it.

    has_zeros = b"\0" in sample  # Every record in a wide encoding has them.
    possible = [encoding for encoding in encodings if has_zeros or encoding not in _WIDE]
    fitting = from_bytes(sample, cp_isolation=possible, threshold=inf, preemptive_behaviour=False)
    # It ranks by how much like prose the text looks. Names are far from prose, and valid UTF-8 is no accident.
    best = min(fitting, key=lambda match: has_zeros or "utf_8" not in match.could_be_from_charset, default=None)
    return best.encoding if best else encodings[-1]


def blocks(chunks: Iterable[bytes], encodings: Sequence[str]) -> Iterator[bytes]:
    """The text in UTF-8, with `\\n` for every line end. It is all in one of these encodings."""
    is_json = None
    for text in _whole_lines(_decoded(iter(chunks), encodings)):
        if not text.isascii():
            text = text.replace("\ufeff", "")  # Files that were joined have one each.
        if is_json is None and text.strip():
            is_json = bool(_JSON.match(text))
        yield (text if is_json or text.isascii() else _ODD_SPACES.sub(" ", text)).encode("utf-8", "replace")


def _is_plain(chunk: bytes) -> bool:
    return chunk.isascii() and b"\0" not in chunk


def _decoded(chunks: Iterator[bytes], encodings: Sequence[str]) -> Iterator[str]:
    """A file is too long to hold, so its first bytes that are not ASCII speak for it."""
    for chunk in chunks:
        if _is_plain(chunk):
            yield chunk.decode()
            continue
        following = next(chunks, b"")
        encoding = encoding_of(_sample(chunk + following), encodings)
        yield from codecs.iterdecode(chain((chunk, following), chunks), encoding, "replace")


def _sample(head: bytes) -> bytes:
    """The part that tells most. The moves would drown the names, and the end may have been cut inside a letter."""
    if head.startswith(codecs.BOM_UTF8):
        return codecs.BOM_UTF8
    if b"\0" in (start := head[:_WIDE_SAMPLE].rstrip(b"\0")):
        return head[: len(start) // 4 * 4]
    lines = b"\n".join(line for line in head.replace(b"\0", b"").splitlines() if not line.isascii())
    return lines if (whole := lines.rstrip(_NOT_ASCII)).isascii() or head[-1:].isascii() else whole


def _whole_lines(texts: Iterator[str]) -> Iterator[str]:
    lines = io.IncrementalNewlineDecoder(None, translate=True)
    held, is_padded = "", False
    for nth, raw in enumerate(chain(filter(None, texts), ("",))):
        # Old systems end a file with Ctrl-Z, or pad it with zeros.
        content, zero, rest = lines.decode(raw, final=not raw).partition("\0")
        is_binary = rest.strip("\0") or (content if is_padded else zero and not content and not nth)
        held += "" if is_padded else content.rstrip("\x1a")
        end = held.rfind("\n") + 1 if raw and not zero and len(held) < 2 * _LONGEST_HELD_LINE else len(held)
        yield held[:end]
        if is_binary:
            raise RecordError("it holds binary data, not text")
        held, is_padded = held[end:], is_padded or bool(zero)


def storable(text: str) -> str:
    """Without the lone surrogates of odd file names and JSON escapes, which UTF-8 cannot hold."""
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()


def player_name(text: str) -> str:
    name = " ".join(text.split())[:MAX_NAME_LENGTH]
    return name if name.isascii() else storable(name)
