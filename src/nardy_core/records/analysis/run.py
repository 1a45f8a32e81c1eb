"""Bulk analysis: pieces are gathered into tasks, checked anywhere, and summed up in order."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy_core import __version__, rule_set
from nardy_core._cores import all_cores
from nardy_core.bots import Bot
from nardy_core.records._model import Finding
from nardy_core.records._reading import Paths, check_piece, path_list
from nardy_core.records.analysis.cluster import run_on_cluster
from nardy_core.records.analysis.dated_games import DatedGames
from nardy_core.records.analysis.digest import digest_of
from nardy_core.records.analysis.model import DIGEST_VERSION, Digest
from nardy_core.records.analysis.names import Aliases, checked_aliases
from nardy_core.records.analysis.review.reviewer import USUAL_DEPTH, ReviewedGame, Reviewer
from nardy_core.records.analysis.review.tally import Tally, add_tally, tally_of
from nardy_core.records.analysis.summary import Summary
from nardy_core.records.analysis.workers import run_in_order
from nardy_core.records.formats import cutting
from nardy_core.records.formats.piece import Piece
from nardy_core.records.replay.record import Record
from nardy_core.records.replay.script import Script
from nardy_core.records.sources.files import PathLike
from nardy_core.records.sources.text import checked_encoding
from nardy_core.table.internal import flag, whole_number

if TYPE_CHECKING:
    from nardy_core.records.analysis.tables.parts import Part

_MAX_JOBS = 1024
_FILE_BYTES = 256  # What a file weighs beside its text, so that a task of empty files is bounded too.
# A review takes thousands of times as long as a replay, and its tasks too should be done in seconds.
_REVIEWED_BYTES = 16 * 1024


class _Task(NamedTuple):
    part: int
    pieces: list[Piece]
    rules: str | None
    reviewer: Reviewer | None
    fingerprint: str | None
    """Of the input, where tables are wanted."""
    bytes_read: int


class _Done(NamedTuple):
    task: _Task
    digest: Digest
    tables: "Part | None"


def analyze(
    paths: Paths,
    *,
    rules: str | None = None,
    encoding: str | None = None,
    aliases: Aliases | None = None,
    review: bool = False,
    depth: int = USUAL_DEPTH,
    bot: Bot = "network",
    cube: bool = True,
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

    `aliases` merge names. With `review`, every decision is rated too, and `depth`, `bot` and `cube` are as in `review`.
    """
    names = path_list(paths)
    rules = None if rules is None else rule_set(rules).name
    encoding = None if encoding is None else checked_encoding(encoding)
    jobs = all_cores() if jobs is None else whole_number("jobs", jobs, 1, _MAX_JOBS)
    flag("review", review)
    reviewer, merged = Reviewer(depth, bot, cube) if review else None, checked_aliases(aliases, encoding)
    store = None
    if out is not None:
        from nardy_core.records.analysis.store import Store

        store = Store(Path(os.fsdecode(out)), names, merged)
    summary, dated, parts = Summary(), DatedGames(), 0
    summary._review_depth = reviewer.depth if reviewer else None

    def add(task: _Task, digest: Digest) -> None:
        nonlocal parts
        parts += 1
        for finding in summary._add(digest, merged, dated):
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

    tasks = still_to_do(_tasks(names, rules, reviewer, encoding, store is not None))
    results = run_in_order(_work, tasks, jobs) if scheduler is None else run_on_cluster(_work, tasks, scheduler)
    with closing(results), closing(dated):
        for task, digest, tables in results:
            if store and task.fingerprint and tables:
                store.commit(task.part, task.fingerprint, digest, tables)
            add(task, digest)
        summary._rate(dated.in_order())
    if store:
        store.finish(parts, summary.to_dict())
    return summary


def _tasks(
    paths: list[str], rules: str | None, reviewer: Reviewer | None, encoding: str | None, with_tables: bool
) -> Iterator[_Task]:
    """At least one, so that even an empty analysis has tables."""
    bytes_read = part = size = 0
    gathered: list[Piece] = []
    most = min(_REVIEWED_BYTES, cutting.PIECE_BYTES) if reviewer else cutting.PIECE_BYTES
    terms = rules, reviewer and reviewer.identity

    def count(more: int) -> None:
        nonlocal bytes_read
        bytes_read += more

    def task() -> _Task:
        return _Task(
            part, gathered, rules, reviewer, _fingerprint(gathered, terms) if with_tables else None, bytes_read
        )

    for piece in cutting.pieces(paths, encoding, size=most, on_read=count):
        gathered.append(piece)
        size += len(piece.text) + _FILE_BYTES
        if size >= most or not piece.is_last:
            yield task()
            part, size, gathered = part + 1, 0, []
    if gathered or not part:
        yield task()


def _fingerprint(gathered: list[Piece], terms: object) -> str:
    digest = hashlib.sha256(repr((__version__, DIGEST_VERSION, terms)).encode())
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
    reviewer, tables = task.reviewer, None
    reviews = [reviewer.review(item, {}) for item in items if isinstance(item, Record)] if reviewer else None
    if task.fingerprint:
        from nardy_core.records.analysis.tables.parts import part_of

        tables = part_of(task.part, items, reviews, not task.pieces or task.pieces[-1].is_last)
    digest = digest_of(items, files, skipped, _tallies(reviews or []))
    return _Done(task._replace(pieces=[], reviewer=None), digest, tables)


def _tallies(games: list[ReviewedGame]) -> list[tuple[str, str, Tally]]:
    totals: dict[tuple[str, str], Tally] = {}
    for game in games:
        for seat, name in enumerate(game.record.players):
            add_tally(totals.setdefault((game.record.rules, name), {}), tally_of(game, seat))
    return [(rules, name, tally) for (rules, name), tally in totals.items()]


def positions(column: Any) -> NDArray[np.void]:
    """The `before` or `after` column of the plays table as rows for `batch`, from pyarrow, DuckDB, polars or pandas."""
    from nardy_core.records.analysis.tables.arrow import packed_rows

    return packed_rows(column)
