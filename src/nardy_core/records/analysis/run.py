"""Bulk analysis: its tasks are done anywhere, and summed up in order."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from nardy_core import rule_set
from nardy_core._cores import all_cores
from nardy_core._integers import checked_integer
from nardy_core.bots import Bot
from nardy_core.bots.internal import RolloutKind
from nardy_core.records._model import Finding
from nardy_core.records._names import Aliases, checked_aliases
from nardy_core.records._reading import Paths, path_list
from nardy_core.records.analysis.cluster import run_on_cluster
from nardy_core.records.analysis.model import Digest
from nardy_core.records.analysis.summary import Summary, Summing
from nardy_core.records.analysis.tasks import Gathered, Task, gathered, tasks_of, work
from nardy_core.records.analysis.workers import run_in_order
from nardy_core.records.reviewing.reviewer import USUAL_DEPTH, Reviewer
from nardy_core.records.sources.files import PathLike
from nardy_core.records.sources.text import checked_encoding
from nardy_core.table import SettingsError
from nardy_core.table.internal import flag

if TYPE_CHECKING:
    from nardy_core.records.analysis.ledger import Ledger
    from nardy_core.records.analysis.store import Store

_MAX_JOBS = 1024


def analyze(
    paths: Paths,
    *,
    rules: str | None = None,
    encoding: str | None = None,
    aliases: Aliases | None = None,
    review: bool = False,
    depth: int = USUAL_DEPTH,
    rollout: RolloutKind | None = None,
    bot: Bot = "network",
    cube: bool = True,
    jobs: int | None = 1,
    scheduler: str | None = None,
    out: PathLike | None = None,
    force: bool = False,
    on_finding: Callable[[Finding], object] | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> Summary:
    """Replay every game of files, folders and archives, and sum them up. A bad file is a finding, not an error.

    `jobs` is a number of processes, or None for all cores; `scheduler` is the address of a Dask cluster to use instead.
    `out` is a folder for Parquet tables, where an interrupted run resumes. A run that would drop reviewed games from
    it needs `force`. `on_finding` gets each finding, in order, and `on_progress` the bytes of input that are done.

    `aliases` merge names. With `review`, every decision is rated too, and `depth`, `rollout`, `bot` and `cube` are
    as in `review`.

    `aliases` is a file of lines such as `Anna = anna = AnnaP`, in which `#` begins a comment, or a dict from each
    spelling to the name to keep. Names that differ only in case or spacing are pointed out, but never merged unasked.

    A folder holds one analysis, and takes one run at a time. Its reviewed games would be dropped by input that lacks
    them, by no `review`, or by another `depth`, `rollout`, `bot` or `cube`. After an upgrade they keep their ratings,
    and only new games get the new weights. Release 0.1.0 kept totals for about 1,000 rolls together, so where one game
    of such a part changes, the part is reviewed again.

    A cluster needs this release on its scheduler and workers, and no shared disk. Its results are those of one process,
    even if a worker dies, and 30 seconds without a worker is an error. Dask runs any code that it is sent, so keep its
    ports on a network that you trust.
    """
    names = path_list(paths)
    rules = None if rules is None else rule_set(rules).name
    encoding = checked_encoding(encoding)
    jobs = all_cores() if jobs is None else checked_integer(jobs, "jobs", 1, _MAX_JOBS, error=SettingsError)
    flag("review", review)
    flag("force", force)
    reviewer, merged = Reviewer(depth, bot, cube, rollout) if review else None, checked_aliases(aliases, encoding)
    summing, parts = Summing(merged, reviewer.method if reviewer else None), 0
    summary = summing.summary

    def add(task: Task, digest: Digest) -> None:
        nonlocal parts
        parts += 1
        for finding in summing.add(digest):
            if on_finding:
                on_finding(finding)
        if on_progress:
            on_progress(task.bytes_read)

    def still_to_do(tasks: Iterable[Task]) -> Iterator[Task]:
        # The parts that are recalled all come before those that are not, so the order holds.
        for task in tasks:
            if store and task.fingerprint and (digest := store.recall(task.part, task.fingerprint)):
                add(task, digest)
            else:
                yield task

    with ExitStack() as stack:
        groups: Iterator[Gathered] = stack.enter_context(closing(gathered(names, encoding, review)))
        store, ledger = None, None
        if out is not None:
            folder = Path(os.fsdecode(out))
            groups, store, ledger = _open_folder(stack, folder, names, groups, rules, merged, reviewer, force)
        tasks = still_to_do(tasks_of(groups, rules, reviewer, store is not None, ledger))
        results = run_in_order(work, tasks, jobs) if scheduler is None else run_on_cluster(work, tasks, scheduler)
        with closing(results), closing(summing):
            for task, digest, tables, reviewed in results:
                if ledger and reviewed:
                    ledger.keep(reviewed)
                if store and task.fingerprint and tables:
                    is_published = store.commit(task.part, task.fingerprint, digest, tables)
                    if ledger and is_published:
                        ledger.publish(game for game, _ in task.known)
                add(task, digest)
            summing.finish()
        if store and store.finish(parts, summary.to_dict()) and ledger:
            ledger.finish()
    return summary


def _open_folder(
    stack: ExitStack,
    folder: Path,
    inputs: list[str],
    groups: Iterator[Gathered],
    rules: str | None,
    aliases: dict[str, str],
    reviewer: Reviewer | None,
    force: bool,
) -> "tuple[Iterator[Gathered], Store, Ledger | None]":
    # These need the extra `parquet`.
    from nardy_core.records.analysis.keeping import open_ledger, surveyed
    from nardy_core.records.analysis.store import Store, claimed

    stack.enter_context(claimed(folder, inputs))
    ledger = open_ledger(stack, folder, reviewer, force)
    holds_review = bool(ledger and ledger.judges())
    if ledger and reviewer and holds_review:
        groups = surveyed(stack, ledger, folder, groups, rules, force)
    return groups, Store(folder, aliases, reviewer and reviewer.identity, holds_review), ledger


def positions(column: Any) -> NDArray[np.void]:
    """The `before` or `after` column of the plays table as rows for `batch`, from pyarrow, DuckDB, polars or pandas."""
    from nardy_core.records.analysis.tables.arrow import packed_rows

    return packed_rows(column)
