"""Runs tasks in order, in this process, on all cores or on a Dask cluster, with only a few in flight."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from nardy_core._extras import needs_extra
from nardy_core.records._errors import RecordError

_Task = TypeVar("_Task")
_Done = TypeVar("_Done")

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60


def run_in_order(
    work: Callable[[_Task], _Done], tasks: Iterator[_Task], jobs: int, scheduler: str | None
) -> Generator[_Done, None, None]:
    if scheduler is not None:
        yield from _on_cluster(work, tasks, scheduler)
        return
    # No process is started for which there is no task.
    first = list(islice(tasks, jobs))
    jobs, tasks = len(first), chain(_drain(first), tasks)
    if jobs < 2:
        yield from map(work, tasks)
        return
    pool = ProcessPoolExecutor(jobs, initializer=_serve_parent)
    try:
        yield from _windowed(lambda task: pool.submit(_Interrupts.run, work, task), tasks, lambda: 2 * jobs)
    except BrokenExecutor as error:
        raise RecordError("a worker process died, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _drain(items: list[_Task]) -> Iterator[_Task]:
    while items:
        yield items.pop(0)


def _windowed(submit: Callable[[_Task], Any], tasks: Iterable[_Task], window: Callable[[], int]) -> Iterator[Any]:
    futures: deque[Any] = deque()
    for task in tasks:
        futures.append(submit(task))
        while len(futures) > window():
            yield futures.popleft().result()
    while futures:
        yield futures.popleft().result()


class _Interrupts:
    """In a worker, Ctrl-C ends the work, but not the sending of a result: half of one would hang the parent."""

    seen = is_working = False

    @classmethod
    def handle(cls, *_: object) -> None:
        cls.seen = True
        if cls.is_working:
            raise KeyboardInterrupt

    @classmethod
    def run(cls, work: Callable[[_Task], _Done], task: _Task) -> _Done:
        try:
            cls.is_working = True
            if cls.seen:
                raise KeyboardInterrupt
            return work(task)
        finally:
            cls.is_working = False


def _serve_parent() -> None:
    """Makes a worker end with its parent, even one that is killed."""
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, _Interrupts.handle)

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _on_cluster(work: Callable[[_Task], _Done], tasks: Iterator[_Task], address: str) -> Iterator[_Done]:
    """Tasks carry their text and bring back their tables, so workers need no shared disk."""
    with needs_extra("dask"):
        import distributed
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RecordError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise RecordError(f"no worker joined the Dask scheduler at {address} in {_WORKER_SECONDS} s") from None
        try:
            # Bound in, since Dask would search a tuple for futures of its own, and rebuild it.
            yield from _windowed(
                lambda task: client.submit(partial(work, task), pure=False),
                tasks,
                lambda: 2 * max(sum(client.nthreads().values()), 1),
            )
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            raise RecordError(f"the Dask cluster at {address} failed: {error}") from error
