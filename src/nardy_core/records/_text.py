"""From a file's bytes to plain text, whatever its encoding and line ends."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from nardy_core.records._errors import RecordError
from nardy_core.table.internal import MAX_NAME_LENGTH

_BINARY = "it holds binary data, not text"
# U+DCA0 is the no-break space of the eight-bit encodings.
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000\udca0]")
_ACCENTED = re.compile(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]")
_CYRILLIC = re.compile(rb"[\xc0-\xff]{3}")


def plain_text(chunks: Iterable[bytes]) -> bytes | None:
    """A shortcut for the usual small file: what `blocks` would give, if it came in one piece and is ASCII."""
    if isinstance(chunks, tuple) and len(chunks) == 1:
        whole = chunks[0]
        if whole.isascii() and b"\0" not in whole and b"\x1a" not in whole:
            return whole.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in whole else whole
    return None


def blocks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The text with `\\n` for every line end. UTF-16 and UTF-32 become UTF-8; other bytes are left for `decode`."""
    chunks = iter(chunks)
    head = next(chunks, b"")
    encoding = json.detect_encoding(head)
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding.startswith("utf-8") else "replace")
    lines = io.IncrementalNewlineDecoder(decoder, translate=True)
    is_json, is_padded = None, False
    for raw in chain((head,), chunks, (b"",)):
        text = lines.decode(raw, final=not raw)
        if is_json is None:
            is_json = text.lstrip().startswith("{")
        if not text.isascii():
            text = text.replace("\ufeff", "")  # Files that were joined have one each.
            text = text if is_json else _ODD_SPACES.sub(" ", text)
        if is_padded and text:
            raise RecordError(_BINARY)
        # Old systems end a file with Ctrl-Z, or pad it with zeros.
        content, zero, rest = text.partition("\0")
        yield content.rstrip("\x1a").encode("utf-8", "surrogateescape")
        if rest.strip("\0") or (zero and not content and raw is head):
            raise RecordError(_BINARY)
        is_padded = bool(zero)


def decode(raw: bytes) -> str:
    """UTF-8 if it is that, else CP1251, unless its high bytes look like accents in a Latin word."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        is_western = _ACCENTED.search(raw) and not _CYRILLIC.search(raw)
        return raw.decode("cp1252" if is_western else "cp1251", "replace")


def storable(text: str) -> str:
    """Without the lone surrogates of odd file names and JSON escapes, which UTF-8 cannot hold."""
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()


def player_name(text: str) -> str:
    return storable(" ".join(text.split())[:MAX_NAME_LENGTH])
