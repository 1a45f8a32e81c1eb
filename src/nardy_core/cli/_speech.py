"""The language that `nardy --lang` asks for."""

import click

from nardy_core import NardyError
from nardy_core._language import ENGLISH, say
from nardy_core._printable import IN_NAMES, printable


def language() -> str:
    context = click.get_current_context(silent=True)
    return str(context.find_root().params.get("language", ENGLISH)) if context else ENGLISH


def said(words: object) -> str:
    """A phrase, a term or an error, in that language. Anything else is text already."""
    if isinstance(words, OSError) and words.filename is not None:
        # Python's own wording would double each backslash of a Windows path.
        return f"{words.strerror}: {printable(str(words.filename), IN_NAMES)}"
    return words.message(language()) if isinstance(words, NardyError) else say(words, language())
