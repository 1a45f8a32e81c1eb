"""The threads that do a server's work. Slow work has its own, so that it never stands in the way of quick work."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import inf
from threading import Event
from time import monotonic
from typing import TypeVar

from nardy_core import NardyError
from nardy_core._cores import all_cores
from nardy_core._language import refusal
from nardy_core.engine.watching import watcher

_Answer = TypeVar("_Answer")

# The requests that may wait for each thread.
MOST_QUICK_WAITING, MOST_SLOW_WAITING = 64, 4
_FEWEST_THREADS = 2


class UnavailableError(NardyError):
    """The same request may succeed later."""


class _Lane:
    def __init__(self, threads: int, most_waiting: int) -> None:
        self.pool = ThreadPoolExecutor(threads)
        self.room = threads * (1 + most_waiting)


class Lanes:
    """It serves one event loop."""

    def __init__(self) -> None:
        threads = max(all_cores(), _FEWEST_THREADS)
        self._quick, self._slow = _Lane(threads, MOST_QUICK_WAITING), _Lane(threads, MOST_SLOW_WAITING)
        self._deadline = inf

    async def run(self, work: Callable[[], _Answer], *, is_slow: bool) -> _Answer:
        """Cancelling this stops the work, inside the engine too."""
        lane, is_unwanted = self._slow if is_slow else self._quick, Event()
        if not lane.room:
            raise UnavailableError(refusal("busy", "the server is busy: ask again in a moment"))

        def watch() -> None:
            if is_unwanted.is_set() or monotonic() >= self._deadline:
                raise UnavailableError(refusal("stopping", "the server is stopping"))

        def watched() -> _Answer:
            watcher.set(watch)
            watch()
            return work()

        lane.room -= 1
        try:
            return await asyncio.wrap_future(lane.pool.submit(watched))
        finally:
            lane.room += 1
            is_unwanted.set()

    def stop_in(self, seconds: float) -> None:
        self._deadline = min(self._deadline, monotonic() + seconds)
