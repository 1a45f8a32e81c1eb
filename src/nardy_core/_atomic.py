"""Files that appear whole or not at all, and that one run at a time may write."""

import errno
import os
import secrets
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from nardy_core._language import ENGLISH, Phrase, phrase
from nardy_core.errors import NardyError

TEMPORARY = ".nardy-*.tmp"


class UnreplaceableError(PermissionError):
    """Windows replaces no file that is open or read-only, and says only that access is denied."""

    def label(self, language: str = ENGLISH) -> str:
        why: Phrase = self.args[0]
        return why.label(language)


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
    temporary = target.with_name(TEMPORARY.replace("*", f"{_mark(target)}-{secrets.token_hex(8)}"))
    kept = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
    if sys.platform == "win32" and kept is not None and not kept & stat.S_IWRITE:
        raise UnreplaceableError(phrase("{file} is read-only: allow writing to it, or choose another name", file=path))
    mode = (0o666 if kept is None else kept) & (0o700 if private else 0o7777)
    try:
        with open(temporary, "xb", opener=partial(os.open, mode=mode)) as file:
            if kept is not None:
                with suppress(PermissionError):  # Some file systems have no modes.
                    temporary.chmod(mode)  # The umask has taken from it.
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(temporary, target, path)
    except OSError as error:
        if str(error.filename) == str(temporary):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        with suppress(OSError):
            temporary.unlink()


def _replace(temporary: Path, target: Path, name: Path) -> None:
    try:
        temporary.replace(target)
    except PermissionError as error:
        if sys.platform != "win32":
            raise
        why = phrase("{file} is open in another program: close it there, or choose another name", file=name)
        raise UnreplaceableError(why) from error


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Keeps other runs from a file, and clears what a killed one left of it. A device or a pipe is anybody's."""
    if path.exists() and not path.is_file():
        yield
        return
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))
    with locked(target.with_name(f".nardy-{_mark(target)}.lock"), path):
        for leftover in target.parent.glob(TEMPORARY.replace("*", f"{_mark(target)}-*")):
            leftover.unlink()
        yield


@contextmanager
def locked(lock_file: Path, guarded: Path) -> Iterator[None]:
    """The system lets go of the lock when its process ends, however that comes about."""
    from filelock import FileLock, Timeout  # It is slow to import, and most commands write nothing.

    lock = FileLock(lock_file, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise NardyError(f"another run is writing to {guarded}: wait for it to end, or write elsewhere") from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(guarded)) from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows does not delete an open file, and there the library does it afterwards.
            lock_file.unlink()
        lock.release()


def _mark(target: Path) -> str:
    """It stands for the file's name, which may leave no room for more."""
    return f"{zlib.crc32(os.fsencode(target.name)):08x}"
