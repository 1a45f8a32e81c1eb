"""Bulk analysis: pieces are gathered into tasks, checked anywhere, and summed up in order."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy_core import __version__, rule_set
from nardy_core._cores import all_cores
from nardy_core.records._model import Finding
from nardy_core.records._reading import Paths, check_piece, path_list
from nardy_core.records.analysis.cluster import run_on_cluster
from nardy_core.records.analysis.digest import digest_of
from nardy_core.records.analysis.model import DIGEST_VERSION, Digest
from nardy_core.records.analysis.store import Store
from nardy_core.records.analysis.summary import Summary
from nardy_core.records.analysis.workers import run_in_order
from nardy_core.records.formats import cutting
from nardy_core.records.formats.piece import Piece
from nardy_core.records.replay.record import Record
from nardy_core.records.replay.script import Script
from nardy_core.records.sources.files import PathLike
from nardy_core.records.sources.text import checked_encoding
from nardy_core.table.internal import whole_number

_MAX_JOBS = 1024
_FILE_BYTES = 256  # What a file weighs beside its text, so that a task of empty files is bounded too.


class _Task(NamedTuple):
    part: int
    pieces: list[Piece]
    rules: str | None
    fingerprint: str | None
    """Of the input, where tables are wanted."""
    bytes_read: int


class _Done(NamedTuple):
    task: _Task
    digest: Digest
    tables: dict[str, bytes]


def analyze(
    paths: Paths,
    *,
    rules: str | None = None,
    encoding: str | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    out: PathLike | None = None,
    on_finding: Callable[[Finding], object] | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> Summary:
    """Replay every game of files, folders and archives, and sum them up. A bad file is a finding, not an error.

    `jobs` is a number of processes, or None for all cores; `scheduler` is the address of a Dask cluster to use instead.
    `out` is a folder for Parquet tables, where an interrupted run resumes. `on_finding` gets each finding, in order,
    and `on_progress` the number of bytes of input that are done.
    """
    names = path_list(paths)
    rules = None if rules is None else rule_set(rules).name
    encoding = None if encoding is None else checked_encoding(encoding)
    jobs = all_cores() if jobs is None else whole_number("jobs", jobs, 1, _MAX_JOBS)
    if out is not None:
        import_module("nardy_core.records.analysis.tables")  # Without pyarrow, fail before any work is done.
    store = None if out is None else Store(Path(os.fsdecode(out)), names)
    summary, parts = Summary(), 0

    def add(task: _Task, digest: Digest) -> None:
        nonlocal parts
        parts += 1
        for finding in summary._add(digest):
            if on_finding:
                on_finding(finding)
        if on_progress:
            on_progress(task.bytes_read)

    def still_to_do(tasks: Iterable[_Task]) -> Iterator[_Task]:
        # The parts that are recalled all come before those that are not, so the order holds.
        for task in tasks:
            if store and task.fingerprint and (digest := store.recall(task.part, task.fingerprint)):
                add(task, digest)
            else:
                yield task

    tasks = still_to_do(_tasks(names, rules, encoding, store is not None))
    results = run_in_order(_work, tasks, jobs) if scheduler is None else run_on_cluster(_work, tasks, scheduler)
    with closing(results):
        for task, digest, tables in results:
            if store and task.fingerprint:
                store.commit(task.part, task.fingerprint, digest, tables)
            add(task, digest)
    if store:
        store.finish(parts, summary.to_dict())
    return summary


def _tasks(paths: list[str], rules: str | None, encoding: str | None, with_tables: bool) -> Iterator[_Task]:
    """At least one, so that even an empty analysis has tables."""
    bytes_read = part = size = 0
    gathered: list[Piece] = []

    def count(more: int) -> None:
        nonlocal bytes_read
        bytes_read += more

    def task() -> _Task:
        return _Task(part, gathered, rules, _fingerprint(gathered, rules) if with_tables else None, bytes_read)

    for piece in cutting.pieces(paths, encoding, on_read=count):
        gathered.append(piece)
        size += len(piece.text) + _FILE_BYTES
        if size >= cutting.PIECE_BYTES or not piece.is_last:
            yield task()
            part, size, gathered = part + 1, 0, []
    if gathered or not part:
        yield task()


def _fingerprint(gathered: list[Piece], rules: str | None) -> str:
    digest = hashlib.sha256(repr((__version__, DIGEST_VERSION, rules)).encode())
    for piece in gathered:
        digest.update(ascii((piece._replace(text=b""), len(piece.text))).encode())
        digest.update(piece.text)
    return digest.hexdigest()


def _work(task: _Task) -> _Done:
    script = Script()
    items: list[Record | Finding] = []
    files, skipped = 0, []
    for piece in task.pieces:
        found = check_piece(piece, script, task.rules)
        items += found
        if piece.is_first and not found:
            skipped.append(piece.file)
        else:
            files += piece.is_first
    tables = {}
    if task.fingerprint:
        from nardy_core.records.analysis.tables import parquet_parts

        tables = parquet_parts(task.part, items)
    return _Done(task._replace(pieces=[]), digest_of(items, files, skipped), tables)


def positions(column: Any) -> NDArray[np.void]:
    """The `before` or `after` column of the plays table as rows for `batch`, from pyarrow, DuckDB, polars or pandas."""
    from nardy_core.records.analysis.tables import packed_rows

    return packed_rows(column)
