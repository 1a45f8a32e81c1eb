"""The standard streams, made to behave alike on every system."""

import errno
import os
import sys
from contextlib import suppress
from io import TextIOWrapper


def prepare_streams() -> None:
    _stand_in_for_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if not isinstance(stream, TextIOWrapper):
            continue
        # Pictures, pages and records say that they are UTF-8. Windows would write a file in its code page.
        if not stream.isatty():
            stream.reconfigure(encoding="utf-8", newline="\n")
        # Rule sets and players have Cyrillic names, which a narrow terminal must not turn into a crash.
        stream.reconfigure(errors="backslashreplace")


def _stand_in_for_closed_streams() -> None:
    """Python leaves None for those, which some code takes for silence. These fail as a closed file does, if used."""
    for name, mode, flags in (("stdin", "r", os.O_WRONLY), ("stdout", "w", os.O_RDONLY), ("stderr", "w", os.O_WRONLY)):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode))


def is_closed_pipe(error: BaseException) -> bool:
    """On Windows it is EINVAL. So is a name that no file may have, but that error holds the name."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and error.winerror is None
    return isinstance(error, BrokenPipeError)


def discard_unwritable_output() -> None:
    """Python would try it again as it exits, and then print an error and change the status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
