"""The events of a Windows console that end a program before Python can act on their signal. For Windows only."""

import _thread
import ctypes
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import wintypes

assert sys.platform == "win32"

_CTRL_BREAK_EVENT, _CTRL_CLOSE_EVENT = 1, 2
_STD_INPUT_HANDLE = -10
_system = ctypes.WinDLL("kernel32")
_system.GetStdHandle.restype = wintypes.HANDLE
_ended = threading.Event()


def _handle(event: int) -> bool:
    """Windows calls this in a new thread. If the console is closing, it ends the process as soon as this returns."""
    if event not in (_CTRL_BREAK_EVENT, _CTRL_CLOSE_EVENT):
        return False
    _thread.interrupt_main(signal.SIGBREAK)
    # No signal wakes a thread that waits for input.
    _system.CancelIoEx(wintypes.HANDLE(_system.GetStdHandle(_STD_INPUT_HANDLE)), None)
    _ended.wait()
    return True


_HANDLER = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(_handle)


@contextmanager
def closing_as_signal() -> Iterator[None]:
    """Ctrl-Break and the closing of the console send SIGBREAK to the main thread, and wait for this block to end."""
    _ended.clear()
    _system.SetConsoleCtrlHandler(_HANDLER, True)
    try:
        yield
    finally:
        _ended.set()
        _system.SetConsoleCtrlHandler(_HANDLER, False)
