"""Files that appear whole or not at all."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

TEMPORARY = ".nardy-*.tmp"


@contextmanager
def whole_file(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """The file takes its name once the block has ended well. A device or a pipe is written to directly.

    A file that is replaced keeps its mode, but only its owner can read a `private` one.
    """
    if path.exists() and not path.is_file():
        with path.open("wb") as file:
            yield file
        return
    target = Path(os.path.realpath(path))
    temporary = target.with_name(TEMPORARY.replace("*", secrets.token_hex(8)))
    kept = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
    mode = (0o666 if kept is None else kept) & (0o700 if private else 0o7777)
    try:
        with open(temporary, "xb", opener=partial(os.open, mode=mode)) as file:
            if kept is not None:
                with suppress(PermissionError):  # Some file systems have no modes.
                    temporary.chmod(mode)  # The umask has taken from it.
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        if str(error.filename) == str(temporary):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        with suppress(OSError):
            temporary.unlink()
