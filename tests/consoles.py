"""The events of a Windows console, sent to one process that a test has started. The test itself may have no console."""

import ctypes
import signal
import subprocess
import sys

CTRL_C, BREAK, CLOSE = 0, 1, 2
_PATIENCE_MILLISECONDS = 60_000


def send_event(process: subprocess.Popen, event: int) -> None:
    """As Windows does it: by a new thread in CtrlRoutine. Once that has dealt with CLOSE, the process is ended."""
    system, word = ctypes.WinDLL("kernel32"), ctypes.c_void_p
    routine = ctypes.WinDLL("kernelbase").CtrlRoutine
    thread = word(system.CreateRemoteThread(word(process._handle), None, word(0), routine, word(event), 0, None))
    assert thread, ctypes.WinError()
    if event == CLOSE:
        system.WaitForSingleObject(thread, _PATIENCE_MILLISECONDS)
        process.kill()
    system.CloseHandle(thread)


def send_signal(process: subprocess.Popen, number: signal.Signals) -> None:
    """On any system. Windows has no SIGTERM that a program can hear, and Ctrl-Break takes its place."""
    if sys.platform != "win32":
        process.send_signal(number)
    elif process.poll() is None:
        send_event(process, {signal.SIGINT: CTRL_C, signal.SIGTERM: BREAK}[number])
