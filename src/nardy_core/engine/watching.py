"""Ctrl-C reaches the main thread alone. This is how the engine's work in any other is stopped."""

from collections.abc import Callable
from contextvars import ContextVar

watcher: ContextVar[Callable[[], None]] = ContextVar("watcher")
"""It is called before each job of this context, and as often as signals are handled. What it raises ends the job."""


def ask_watcher() -> None:
    """For a long loop in Python."""
    if watch := watcher.get(None):
        watch()
