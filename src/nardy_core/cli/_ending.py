"""How every command ends when it cannot go on: one line, and a status that is not the 1 of findings."""

import _thread
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from types import FrameType
from typing import IO, Any

import click

from nardy_core import NardyError
from nardy_core._language import phrase
from nardy_core.cli._speech import said
from nardy_core.cli._streams import discard_unwritable_output, is_closed_pipe, prepare_streams

if sys.platform == "win32":
    from nardy_core.cli._console import closing_as_signal

    _HANG_UP = signal.SIGBREAK
else:
    _HANG_UP = signal.SIGHUP

_ENDING_SIGNALS = [signal.SIGINT, signal.SIGTERM, _HANG_UP]
# A shell gives this plus the signal's number for a program that a signal has ended.
_BY_SIGNAL = 128
_CLOSED_PIPE = _BY_SIGNAL + 13
_REPEAT_SECONDS = 1


class Failure(click.ClickException):
    """The command could not do its job. Status 1 is kept for a job done that found something wrong."""

    exit_code = 2

    def __init__(self, why: object) -> None:
        super().__init__(said(why))
        self._line = said(phrase("Error: {why}", why=self.message))  # The language is no longer known when it is shown.

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(self._line, file=file, err=True)


class _Signalled(KeyboardInterrupt):
    """Any signal that ends a command unwinds as Ctrl-C does, so that work is saved and no temporary file is left."""

    def __init__(self, number: int = signal.SIGTERM) -> None:
        self.number = number


@contextmanager
def failures() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()  # A full disk may not show before this.
    except (KeyboardInterrupt, click.Abort) as interrupt:
        with suppress(OSError):
            click.echo(said(phrase("Interrupted.")), err=True)
        raise click.exceptions.Exit(_BY_SIGNAL + getattr(interrupt, "number", signal.SIGINT)) from None
    except (NardyError, OSError, MemoryError, ModuleNotFoundError) as error:
        if is_closed_pipe(error):
            raise click.exceptions.Exit(_CLOSED_PIPE) from None
        raise Failure(said(error) or "out of memory") from error


@contextmanager
def as_process() -> Iterator[None]:
    """Looks after the signals and the standard streams while a command runs."""
    prepare_streams()
    is_main = threading.current_thread() is threading.main_thread()
    # One that is ignored, as under nohup, stays so.
    usual = (signal.SIG_DFL, signal.default_int_handler)
    taken = {number: old for number in _ENDING_SIGNALS if is_main and (old := signal.getsignal(number)) in usual}
    repeats: list[threading.Timer] = []
    for number in taken:
        signal.signal(number, partial(_raise_signalled, repeats))
    try:
        with ExitStack() as stack:
            if sys.platform == "win32" and _HANG_UP in taken:
                stack.enter_context(closing_as_signal())
            yield
    except OSError:  # Not even the error could be printed.
        raise SystemExit(Failure.exit_code) from None
    finally:
        for repeat in repeats:
            repeat.cancel()
        for number, handler in taken.items():
            signal.signal(number, handler)
        discard_unwritable_output()


def _raise_signalled(repeats: list[threading.Timer], number: int, frame: FrameType | None) -> None:
    error = sys.exception()
    while error is not None:
        if isinstance(error, _Signalled):
            return  # A second one must not cut the cleaning up short.
        error = error.__context__
    # Some libraries swallow any exception while they are imported, so it is sent again until it is heard.
    repeats.append(again := threading.Timer(_REPEAT_SECONDS, _thread.interrupt_main, [number]))
    again.daemon = True
    again.start()
    raise _Signalled(number)


def echo_on_the_way(text: object, *, is_file_due: bool, err: bool = False) -> None:
    """A reader that goes away, as `head` does, ends the command, unless that still has a file to write."""
    try:
        click.echo(text, err=err)
    except OSError as error:
        if not (is_file_due and is_closed_pipe(error)):
            raise


def refuse_to_replace(output: str | os.PathLike[str], *inputs: str | os.PathLike[str]) -> None:
    """An input that names no file, such as a built-in bot, is in no danger."""
    for each in inputs:
        with suppress(OSError):
            if os.path.samefile(output, each):  # noqa: PTH121
                raise Failure(
                    phrase(
                        "{file} is read by this command, so it cannot be written too",
                        file=click.format_filename(output),
                    )
                )
