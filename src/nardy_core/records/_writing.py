"""Writes games to a file, in the format that its name asks for."""

import gzip
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

from nardy_core._atomic import whole_file
from nardy_core.errors import excerpt
from nardy_core.records._errors import RecordError
from nardy_core.records.formats.jsonl.writer import jsonl_text
from nardy_core.records.formats.mat.writer import mat_text
from nardy_core.records.replay.record import Record, transcript_of
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.sources.files import PathLike
from nardy_core.records.sources.outputs import being_written

WRITERS = {"mat": mat_text, "jsonl": jsonl_text}
_SUFFIXES = {".mat": "mat", ".txt": "mat", ".jsonl": "jsonl", ".json": "jsonl"}


class _NothingToWriteError(Exception):
    """Leaves a file as it was, as any failure does."""


def format_for(name: str, format: str | None) -> str:
    if format is None:
        format = _SUFFIXES.get(Path(name.lower().removesuffix(".gz")).suffix)
        if format is None:
            raise RecordError(
                f"cannot tell the format of {excerpt(name)}: end it in .mat or .jsonl, or name the format"
            )
    if format not in WRITERS:
        raise RecordError(f"records are written as mat or jsonl, not as {excerpt(format)}")
    return format


def write(games: Iterable[Record], out: PathLike | BinaryIO, *, format: str | None = None) -> int:
    """Stream games to a path or a binary file, and give their number. A path is replaced whole or not at all.

    With no games, nothing is written. `format` is "mat" or "jsonl"; by default the path's suffix tells. A path that
    ends in .gz is compressed.

    In .mat a forfeit reads back as a resignation, and a game in progress as incomplete. JSON Lines splits a session
    into lines of 500 games. RecordError is raised for a game whose board is set up anew in its middle, and in .mat for
    owed dice, an ending other than normal, or a set-up position of long nardy.
    """
    written = 0

    def counted() -> Iterator[Transcript]:
        nonlocal written
        for game in games:
            written += 1
            yield transcript_of(game)

    name = os.fspath(out) if isinstance(out, str | os.PathLike) else ""
    texts = WRITERS[format_for(name, format)](counted())
    with suppress(_NothingToWriteError), ExitStack() as stack:
        file: BinaryIO | gzip.GzipFile
        file = stack.enter_context(whole_file(Path(name))) if isinstance(out, str | os.PathLike) else out
        stack.enter_context(being_written(file))
        if name.lower().endswith(".gz"):
            file = stack.enter_context(gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0))
        for text in texts:
            file.write(text.encode("utf-8", "backslashreplace"))
        if not written:
            raise _NothingToWriteError
    return written
