"""`nardy convert`: write game records in another format."""

import sys
from collections.abc import Iterator

import click

from nardy_core.cli import Failure
from nardy_core.cli._options import encoding_option, record_rules_option
from nardy_core.cli._record_output import force_option, format_option, target_type, write_games


@click.command()
@click.argument("source", type=click.Path(exists=True))
@click.argument("target", type=target_type, default="-")
@record_rules_option
@encoding_option
@format_option
@force_option
@click.pass_context
def command(
    context: click.Context,
    source: str,
    target: str,
    rules: str | None,
    encoding: str | None,
    format_name: str | None,
    force: bool,
) -> None:
    """Write the games of SOURCE, a file, folder or archive, to TARGET or to standard output.

    TARGET ends in .mat or .jsonl, with .gz after it for compression. Mistakes in a game are carried over as they are.
    A file that cannot be read is reported and left out, and the exit status is then 2.
    """
    from nardy_core import records
    from nardy_core.records.internal import being_written, is_input

    if target != "-" and is_input(target, [source]):
        raise Failure(f"TARGET is SOURCE itself, or one of its files: {click.format_filename(target)}")
    unreadable = 0

    def complain(finding: records.Finding) -> None:
        nonlocal unreadable
        unreadable += 1
        click.echo(finding, err=True)

    def games() -> Iterator[records.Record]:
        game = None
        for game in records.read(source, rules=rules, encoding=encoding, on_unreadable=complain):
            yield game
        if game is None:
            raise Failure("no game could be read, so nothing is written")

    with being_written(sys.stdout), being_written(sys.stderr):
        write_games(games(), target, format_name, force)
    context.exit(Failure.exit_code if unreadable else 0)
