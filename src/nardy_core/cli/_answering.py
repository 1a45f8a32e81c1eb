"""Commands that answer one question from their options, or one for each line of standard input."""

import json
import sys
from collections.abc import Callable, Iterator
from itertools import chain, islice

import click

from nardy_core import NardyError
from nardy_core._language import joined, phrase
from nardy_core.cli import Failure
from nardy_core.cli._speech import said

STDIN = "-"


def unless_stdin(value: str | None) -> str | None:
    return None if value == STDIN else value


def answer_lines(roll: str | None, position_text: str | None, answer: Callable[[str], str], as_json: bool) -> bool:
    """Tells whether the questions were on standard input. A bad line costs only its own answer."""
    asks_for_lines = STDIN in (roll, position_text)
    may_be_piped = roll is None and position_text is None and not sys.stdin.isatty()
    lines, has_failed = _input_lines(), False
    first = list(islice(lines, 1)) if asks_for_lines or may_be_piped else []
    for number, line in chain(first, lines) if first else ():
        try:
            click.echo(answer(line) + ("" if as_json else "\n"))
        except NardyError as error:
            has_failed = True
            Failure(joined(": ", [phrase("line {line}", line=number), said(error)])).show()
            if as_json:  # A script pairs answers with questions by their order.
                click.echo(json.dumps({"line": number, "error": str(error)}))
    if has_failed:
        sys.exit(Failure.exit_code)
    return asks_for_lines or bool(first)


def _input_lines() -> Iterator[tuple[int, str]]:
    """The numbered lines of standard input as they arrive, without blank ones and `#` comments."""
    # Decoding a line at a time keeps bad bytes from costing more than their own line.
    for number, raw in enumerate(sys.stdin.buffer, start=1):
        line = raw.decode("utf-8-sig", errors="replace").strip()
        if line and not line.startswith("#"):
            yield number, line
