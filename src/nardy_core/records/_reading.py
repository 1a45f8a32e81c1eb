"""From paths to their games, replayed."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import Any, TypeAlias

from nardy_core import rule_set
from nardy_core._integers import MAX_COUNT
from nardy_core.records._checking import check_piece
from nardy_core.records._errors import RecordError
from nardy_core.records._model import Finding
from nardy_core.records.formats.cutting import pieces, pieces_in
from nardy_core.records.formats.jsonl.reader import read_stored
from nardy_core.records.formats.piece import Piece
from nardy_core.records.replay.open_terms import judge_match
from nardy_core.records.replay.record import Record
from nardy_core.records.replay.script import Script
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.sources.files import PathLike
from nardy_core.records.sources.text import checked_encoding
from nardy_core.table import Game, Match, dumps
from nardy_core.table.internal import read_table

Paths: TypeAlias = PathLike | Iterable[PathLike]


def path_list(paths: Paths) -> list[str]:
    names = map(os.fsdecode, one_or_many(paths, (), "the path of a file or folder"))
    return [str.__str__(name) for name in names]  # Compiled code takes no subclass, such as numpy's.


def one_or_many(given: object, other_kinds: tuple[type, ...], wanted: str) -> list[Any]:
    """Paths, or things of the `other_kinds`, as a list."""
    kinds = (str, bytes, os.PathLike, *other_kinds)
    items = [*given] if isinstance(given, Iterable) and not isinstance(given, kinds) else [given]
    for item in items:
        if not isinstance(item, kinds):
            raise TypeError(f"expected {wanted}, or a list of them, not {type(item).__name__}")
    return items


def transcripts_at(table: Game | Match, file: str) -> list[Transcript]:
    """The games of a table as they stand, under the name of a `file` that does not exist."""
    records = list(read_stored(file, Script(), read_table(dumps(table, secrets=False), max_games=MAX_COUNT), 0))
    judge_match(records)
    return records


def read(
    paths: Paths,
    *,
    rules: str | None = None,
    encoding: str | None = None,
    on_unreadable: Callable[[Finding], object] | None = None,
) -> Iterator[Record]:
    """Stream the games of files, folders and archives, each replayed and checked.

    `rules` serve for files that name none, and `encoding` for text that is not Unicode. What cannot be read raises
    RecordError, or goes to `on_unreadable`.

    In a folder, hidden files are ignored. Members of a .zip must be stored or deflated, those of a .7z stored or packed
    by LZMA, and none encrypted; their names may be in UTF-8, CP866 or CP437. A tar archive is read up to its first
    damaged header. A player's name is cut at 200 characters. Analysis, comments and SGF's variations are not read.
    """
    return (Record(game) for game in transcripts_in(paths, rules, encoding, on_unreadable))


def transcripts_in(
    paths: Paths, rules: str | None, encoding: str | None, on_unreadable: Callable[[Finding], object] | None
) -> Generator[Transcript]:
    found = pieces(path_list(paths), checked_encoding(encoding))
    return _stream(found, None if rules is None else rule_set(rules).name, on_unreadable)


def transcripts_from(name: str, content: bytes, rules: str | None, encoding: str | None) -> Iterator[Transcript]:
    """Of a record in memory. What cannot be read raises RecordError."""
    return _stream(pieces_in(name, content, encoding), None if rules is None else rule_set(rules).name, None)


def _stream(
    found: Generator[Piece], rules: str | None, on_unreadable: Callable[[Finding], object] | None
) -> Generator[Transcript]:
    # An error that is kept would otherwise keep the file open, and Windows replaces no open file.
    with closing(found):
        for piece in found:
            for item in check_piece(piece, rules):
                if isinstance(item, Transcript):
                    yield item
                elif on_unreadable:
                    on_unreadable(item)
                else:
                    raise RecordError(str(item), item.line)
