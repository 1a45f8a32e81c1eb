"""From a file's bytes to UTF-8, whatever its encoding and line ends."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from nardy_core.errors import excerpt
from nardy_core.records._errors import RecordError
from nardy_core.table.internal import MAX_NAME_LENGTH

_EIGHT_BIT_ENCODINGS = ["cp1251", "cp1252"]
_BINARY = "it holds binary data, not text"
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
# The decoder keeps each byte that is not UTF-8 as one of these surrogates.
_UNDECODED_LINE = re.compile("^[^\n\udc80-\udcff]*+[^\n]++", re.MULTILINE)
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


def guessed_encoding(lines: bytes) -> str:
    from charset_normalizer import from_bytes  # Most archives never need it.

    best = from_bytes(lines, cp_isolation=_EIGHT_BIT_ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    return best.encoding if best else "utf-8"


def plain_text(chunks: Iterable[bytes]) -> bytes | None:
    """A shortcut for the usual small file: what `blocks` would give, if it came in one piece and is ASCII."""
    if isinstance(chunks, tuple) and len(chunks) == 1:
        whole = chunks[0]
        if whole.isascii() and b"\0" not in whole and b"\x1a" not in whole:
            return whole.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in whole else whole
    return None


def blocks(chunks: Iterable[bytes], encoding: str | None) -> Iterator[bytes]:
    """The text in UTF-8, with `\\n` for every line end. `encoding` is that of the lines that are not Unicode."""
    is_json = None
    for text in _whole_lines(chunks):
        if is_json is None and text.strip():
            is_json = text.lstrip().startswith("{")
        if not text.isascii():
            if lines := [_bytes_of(line) for line in _UNDECODED_LINE.findall(text)]:
                encoding = known = encoding or guessed_encoding(b"\n".join(lines))
                text = _UNDECODED_LINE.sub(lambda line: _bytes_of(line[0]).decode(known, "replace"), text)  # noqa: B023
            text = text.replace("\ufeff", "")  # Files that were joined have one each.
            text = text if is_json else _ODD_SPACES.sub(" ", text)
        yield text.encode("utf-8", "replace")


def _bytes_of(line: str) -> bytes:
    return line.encode("utf-8", "surrogateescape")


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[str]:
    chunks = iter(chunks)
    head = next(chunks, b"")
    form = json.detect_encoding(head)
    decoder = codecs.getincrementaldecoder(form)("surrogateescape" if form.startswith("utf-8") else "replace")
    lines = io.IncrementalNewlineDecoder(decoder, translate=True)
    held, is_padded = "", False
    for raw in chain((head,), chunks, (b"",)):
        text = lines.decode(raw, final=not raw)
        # Old systems end a file with Ctrl-Z, or pad it with zeros.
        content, zero, rest = text.partition("\0")
        is_binary = rest.strip("\0") or (content if is_padded else zero and not content and raw is head)
        held += "" if is_padded else content.rstrip("\x1a")
        end = held.rfind("\n") + 1 if raw and not zero and len(held) < 2 * _LONGEST_HELD_LINE else len(held)
        yield held[:end]
        if is_binary:
            raise RecordError(_BINARY)
        held, is_padded = held[end:], is_padded or bool(zero)


def storable(text: str) -> str:
    """Without the lone surrogates of odd file names and JSON escapes, which UTF-8 cannot hold."""
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()


def player_name(text: str) -> str:
    name = " ".join(text.split())[:MAX_NAME_LENGTH]
    return name if name.isascii() else storable(name)
