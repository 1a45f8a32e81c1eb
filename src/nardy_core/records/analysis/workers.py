"""Runs tasks in order, in this process or on several cores, with only a few in flight."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
from multiprocessing.synchronize import Semaphore
from typing import Any, TypeVar

from nardy_core.records._errors import RecordError

Task = TypeVar("Task")
Done = TypeVar("Done")

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there.
_NO_WORKER = (
    "no worker process could start. Each one imports the main script, so that must be a file which does its "
    'work under `if __name__ == "__main__":`. Or else give jobs=1'
)


def run_in_order(work: Callable[[Task], Done], tasks: Iterator[Task], jobs: int) -> Generator[Done, None, None]:
    # No process is started for which there is no task.
    first = list(islice(tasks, min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs))
    jobs, tasks = len(first), chain(_drain(first), tasks)
    if jobs < 2:
        yield from map(work, tasks)
        return
    # A worker that is importing an unguarded script is about to be killed, and would leak the semaphores made below.
    if getattr(multiprocessing.current_process(), "_inheriting", False):
        raise RecordError(_NO_WORKER)
    heard, said = multiprocessing.Pipe(duplex=False)
    started = multiprocessing.Semaphore(0)
    pool = ProcessPoolExecutor(jobs, initializer=_serve_parent, initargs=(heard, started))
    try:
        yield from windowed(
            lambda task: pool.submit(_Interrupts.run, work, task), Future.result, tasks, lambda: 2 * jobs
        )
    except BrokenExecutor as error:
        if started.acquire(block=False):
            raise RecordError("a worker process died, perhaps for lack of memory") from error
        raise RecordError(_NO_WORKER) from error
    finally:
        with heard, said:
            said.send("stop")  # One task may last for hours, and a signal may have reached this process alone.
            pool.shutdown(cancel_futures=True)


def _drain(items: list[Task]) -> Iterator[Task]:
    """Lets go of each task as it is handed on, since a task holds megabytes of text."""
    while items:
        yield items.pop(0)


def windowed(
    submit: Callable[[Task], Any], result_of: Callable[[Any], Any], tasks: Iterable[Task], window: Callable[[], int]
) -> Iterator[Any]:
    """The results in the order of the tasks, of which only `window()` are submitted ahead."""
    futures: deque[Any] = deque()
    for task in tasks:
        futures.append(submit(task))
        while len(futures) > window():
            yield result_of(futures.popleft())
    while futures:
        yield result_of(futures.popleft())


class _Interrupts:
    """In a worker, Ctrl-C ends the work, but not the sending of a result: half of one would hang the parent."""

    seen = is_working = False
    _lock = threading.Lock()

    @classmethod
    def stop_working(cls) -> None:
        """From another thread."""
        with cls._lock:
            cls.seen = True
            if cls.is_working:
                os._exit(1)

    @classmethod
    def handle(cls, *_: object) -> None:
        cls.seen = True
        if cls.is_working:
            raise KeyboardInterrupt

    @classmethod
    def run(cls, work: Callable[[Task], Done], task: Task) -> Done:
        try:
            cls.is_working = True
            if cls.seen:
                raise KeyboardInterrupt
            return work(task)
        finally:
            with cls._lock:
                cls.is_working = False


def _serve_parent(orders: Connection, started: Semaphore) -> None:
    """Makes a worker stop when its parent says so, and end with its parent, even one that is killed."""
    started.release()
    for number in (signal.SIGINT, *([signal.SIGHUP] if hasattr(signal, "SIGHUP") else [])):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _Interrupts.handle)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # It is how the pool itself stops a worker.

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        wait([parent.sentinel, orders])
        _Interrupts.stop_working()
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
