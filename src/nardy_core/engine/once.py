"""A cache for what is costly to have twice: the bear-off table, and the shipped networks."""

import os
from collections.abc import Callable, Hashable
from functools import cache
from threading import RLock
from typing import TypeVar

_Made = TypeVar("_Made")

_lock = RLock()


def made_once(make: Callable[..., _Made]) -> Callable[..., _Made]:
    """Like `functools.cache`, but threads that ask at the same time wait for one result, and do not each make one."""
    remembered = cache(make)

    @cache  # So that only the first calls take the lock.
    def locked(*arguments: Hashable) -> _Made:
        with _lock:
            return remembered(*arguments)

    return locked


def _renew_lock() -> None:
    """A forked child lacks the thread that may have held it."""
    global _lock
    _lock = RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)
