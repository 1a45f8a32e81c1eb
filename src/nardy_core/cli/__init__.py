"""The `nardy` command. Each subcommand is the `command` of its own module, imported when it is asked for."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from nardy_core import __version__
from nardy_core._language import ENGLISH, LANGUAGES
from nardy_core.cli._ending import Failure, as_process, failures

__all__ = ["Failure", "main"]

_COMMANDS = (
    "moves",
    "rules",
    "play",
    "hint",
    "serve",
    "duel",
    "train",
    "selfplay",
    "review",
    "analyze",
    "mistakes",
    "convert",
    "verify-dice",
    "perft",
    "bench",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        if "numpy" not in sys.modules:
            # No command uses BLAS's threads, and they would spin while the rest is imported.
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        command: click.Command = import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command

    def main(self, *args: Any, **options: Any) -> Any:
        with as_process():
            return super().main(*args, **options)

    def make_context(self, *args: Any, **options: Any) -> click.Context:
        with failures():  # --help and --version print from here.
            return super().make_context(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with failures():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="nardy")
@click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=ENGLISH,
    help="The language of play, moves, hint and review: English, Russian or Ukrainian.",
)
def main(language: str) -> None:
    """Long nardy, its variants and backgammon."""
