"""The threads that do a server's work. Slow work has its own, so that quick work does not queue behind it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from threading import Event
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


class Lane:
    """It serves one event loop."""

    def __init__(self, most_waiting: int) -> None:
        threads = max(all_cores(), _FEWEST_THREADS)
        self._pool, self._room = ThreadPoolExecutor(threads), threads * (1 + most_waiting)
        # Work waits here and not in the pool, which would keep it in memory even once it is cancelled.
        self._free_threads = asyncio.Semaphore(threads)

    async def run(self, work: Callable[[], _Answer]) -> _Answer:
        """Cancelling this stops the work, inside the engine too."""
        if not self._room:
            raise UnavailableError(refusal("busy", "the server is busy: ask again in a moment"))
        is_unwanted = Event()

        def watch() -> None:
            if is_unwanted.is_set():
                raise CancelledError

        def watched() -> _Answer:
            watcher.set(watch)
            return work()

        self._room -= 1
        try:
            await self._free_threads.acquire()
            running = asyncio.wrap_future(self._pool.submit(watched))
            running.add_done_callback(self._free_thread)
            return await asyncio.shield(running)
        finally:
            self._room += 1
            is_unwanted.set()

    def _free_thread(self, ended: "asyncio.Future[_Answer]") -> None:
        self._free_threads.release()
        if not ended.cancelled():
            ended.exception()  # If nobody waits for it any more, asyncio would log it.
