"""The language that `nardy --lang` asks for."""

import click

from nardy_core import NardyError
from nardy_core._language import ENGLISH, say


def language() -> str:
    context = click.get_current_context(silent=True)
    return str(context.find_root().params.get("language", ENGLISH)) if context else ENGLISH


def said(words: object) -> str:
    """A phrase, a term or an error, in that language. Anything else is text already."""
    return words.message(language()) if isinstance(words, NardyError) else say(words, language())
