"""Finds the objects of one JSON array, as a database exports it, without holding the whole of it."""

import re
from collections.abc import Iterator

from nardy_core.records._errors import RecordError
from nardy_core.records.formats.piece import Piece

_UP_TO_A_BRACE = re.compile(rb'(?:[^{}"]++|"(?:[^"\\]++|\\.)*+")*+([{}])', re.DOTALL)
_BETWEEN_OBJECTS = re.compile(rb"[\s\[\],]*+")


def _object_ends(text: bytes) -> Iterator[int]:
    at = depth = 0
    while found := _UP_TO_A_BRACE.match(text, at):
        at, depth = found.end(), depth + (1 if found[1] == b"{" else -1)
        if depth <= 0:
            depth = 0
            yield at


def end_of_whole_objects(text: bytes) -> int:
    return max(_object_ends(text), default=0)


def objects_in(piece: Piece) -> Iterator[tuple[int, int, bytes]]:
    """The line on which each begins, its offset in the file's text, and its own text."""
    text, line, done = piece.text, piece.line, 0
    for end in _object_ends(text):
        start = _after_separators(text, done)
        line += text.count(b"\n", done, start)
        if (brace := text.find(b"{", start, end)) > start:  # What is no object costs no other.
            yield line, piece.offset + start, text[start:brace].rstrip(b", \t\n")
            line, start = line + text.count(b"\n", start, brace), brace
        yield line, piece.offset + start, text[start:end]
        line, done = line + text.count(b"\n", start, end), end
    start = _after_separators(text, done)
    if piece.is_last and (start < len(text) or b"]" not in text[done:]):
        why = "the JSON array is cut short, or ends with something that is no game"
        raise RecordError(why, line + text.count(b"\n", done, start))


def _after_separators(text: bytes, at: int) -> int:
    found = _BETWEEN_OBJECTS.match(text, at)
    return found.end() if found else at
