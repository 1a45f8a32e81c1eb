"""From paths to the streams behind them."""

# ruff: noqa: PTH100, PTH112, PTH113, PTH116, PTH118
# A Path costs about as much to make as a small file does to read.

import os
import stat
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import TypeAlias

from nardy_core.records._errors import RecordError
from nardy_core.records.sources.archives import HEAD, NEVER_RECORDS, is_hidden, needs_seeking, opened
from nardy_core.records.sources.outputs import OPEN_OUTPUTS, OUTPUT_NAMES, PART, RECEIPTS, SHARED_TABLES, as_output
from nardy_core.records.sources.streams import READ_ERRORS, Counted, Meter, Source, describe
from nardy_core.records.sources.text import storable
from nardy_core.table.internal import shown_path

PathLike: TypeAlias = str | os.PathLike[str]

READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)
NOT_WAITING = getattr(os, "O_NONBLOCK", 0)


def files_under(paths: list[str]) -> Iterator[tuple[str, bool, bool]]:
    """Each file once, in the order given and by name within a folder.

    With it come whether it was given itself, and whether its folder lists it as a plain file.
    """
    given = {_identity(path) for path in paths if not os.path.isdir(path)}
    seen = set()
    for path in paths:
        pending = [(path, False)]
        while pending:
            name, is_plain = pending.pop()
            if is_plain:
                if not (given and _identity(name) in given):
                    yield name, False, True
            elif (identity := _identity(name)) not in seen:
                seen.add(identity)
                try:
                    pending += sorted(_listing(name), key=itemgetter(0), reverse=True)
                except OSError:
                    yield name, name is path, False  # Opening it tells the cause, if it is no file either.


def _listing(folder: str) -> list[tuple[str, bool]]:
    """Each path in a folder, and whether it is a plain file. What an analysis has written there is left out."""
    with os.scandir(folder) as entries:
        ours = OUTPUT_NAMES if os.path.isdir(os.path.join(folder, RECEIPTS)) else ()
        listed = [each for each in entries if not (is_hidden(each.name) or each.name in ours)]
    parent, name = os.path.split(os.path.abspath(folder))
    if name in SHARED_TABLES and os.path.isdir(os.path.join(parent, RECEIPTS)):
        listed = [each for each in listed if not PART.fullmatch(each.name)]
    return [(each.path, _is_plain(each)) for each in listed]


def _is_plain(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_file()
    except OSError:
        return False


def _identity(name: str) -> object:
    try:
        status = os.stat(name)
    except OSError:
        return name
    return (status.st_dev, status.st_ino) if status.st_ino else name


def is_input(target: PathLike, paths: list[str]) -> bool:
    """Whether reading the paths would read this file, under any name."""
    if not os.path.isfile(target):
        return False
    identity = _identity(os.fspath(target))
    read = (name for name, is_given, _ in files_under(paths) if is_given or not name.lower().endswith(NEVER_RECORDS))
    return any(_identity(name) == identity for name in read)


def sources(path: str, is_given: bool, is_plain: bool, on_read: Callable[[int], object]) -> Iterator[Source]:
    """The file itself, or what it holds. `on_read` is told how many bytes have come from the disk."""
    name = storable(path)
    try:
        # A pipe may be given, but one that lies in a folder would never open.
        descriptor = os.open(path, READING if is_given else READING | NOT_WAITING)
        try:
            if OPEN_OUTPUTS and (output := as_output(descriptor)):
                if is_given or output.st_size:
                    raise RecordError("it is also the output")
                return  # It was made for this run.
            is_regular = is_plain or stat.S_ISREG(os.fstat(descriptor).st_mode)
            if not (is_regular or is_given):
                raise RecordError("it is not a regular file")
            with open(descriptor, "rb", closefd=False) as file:
                meter = Meter(on_read)
                if is_regular and needs_seeking(file.peek(HEAD)):
                    meter.count_packed(os.fstat(descriptor).st_size)
                    yield from opened(name, file, meter, 0, is_given)
                else:
                    yield from opened(name, Counted(file, meter.count_packed), meter, 0, is_given)
        finally:
            os.close(descriptor)
    except READ_ERRORS as error:
        yield Source(storable(shown_path(path)), None, describe(error))
