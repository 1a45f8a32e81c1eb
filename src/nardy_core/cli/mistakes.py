"""`nardy mistakes`: export the mistakes of games, or of reviewed tables, for study."""

import sys
from pathlib import Path
from typing import Any

import click

from nardy_core._atomic import whole_file
from nardy_core.cli import Failure
from nardy_core.cli._options import encoding_option, record_rules_option
from nardy_core.cli._record_output import force_option
from nardy_core.cli._review_options import aliases_option, judge_arguments, judge_options
from nardy_core.cli._speech import language

_BY_SUFFIX = {".csv": "csv", ".html": "html", ".htm": "html"}


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--player", metavar="NAME", help="Only this player's.")
@click.option("--least", metavar="LOSS", type=float, default=0.06, show_default=True, help="The smallest loss.")
@click.option("--kind", type=click.Choice(["play", "cube", "double", "take"]), help="Only this kind of decision.")
@click.option("--top", metavar="N", type=click.IntRange(min=1), help="Only the worst N.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["positions", "xgid", "csv", "html"], case_sensitive=False),
    help="html is a sheet to print.  [default: by the suffix of --out, and else positions]",
)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help="Write here.")
@force_option
@judge_options
@record_rules_option
@encoding_option
@aliases_option
def command(
    paths: tuple[str, ...],
    player: str | None,
    least: float,
    kind: str | None,
    top: int | None,
    format_name: str | None,
    out: Path | None,
    force: bool,
    **reading: Any,
) -> None:
    """Export mistakes, the worst first: as positions, as XGIDs, as CSV, or as a sheet of boards to print.

    PATH is records, which are reviewed now, or one folder that `nardy analyze --review --out` has made.
    """
    from tqdm import tqdm

    from nardy_core import records
    from nardy_core.records.internal import Reviewer, being_written, in_games, is_analysis, is_input, picked, reviewed

    if out and is_input(out, list(paths)):
        raise Failure(f"--out would replace {click.format_filename(out)}, which is one of the files to read")
    if out and out.is_file() and out.stat().st_size and not force:
        raise Failure(f"{click.format_filename(out)} exists: choose another name, or give --force to replace it")
    if out and not out.parent.is_dir():
        raise Failure(f"there is no folder {click.format_filename(out.parent)} for --out")
    unreadable: list[records.Finding] = []
    if any(map(is_analysis, paths)):
        if len(paths) > 1 or any(value not in (None, False) for value in reading.values()):
            raise click.UsageError("a folder of tables is reviewed already: give it alone, with no option for a review")
        found = records.mistakes(paths[0], player=player, least=least, kind=kind, top=top)
    else:
        reviewer = Reviewer(**judge_arguments(*(reading[name] for name in ("depth", "rollout", "bot", "no_cube"))))
        games = reviewed(paths, reviewer, reading["aliases"], reading["rules"], reading["encoding"], unreadable.append)
        with being_written(sys.stdout), tqdm(games, unit=" games", leave=False, disable=None, delay=0.5) as counted:
            found = picked(lambda names: in_games(counted, least, names), player, least, kind, top)
    format_name = format_name or (out and _BY_SUFFIX.get(out.suffix.lower())) or "positions"
    content = records.export(found, format_name, language=language()).encode()
    for finding in unreadable:
        click.echo(finding, err=True)
    if unreadable and not found:
        raise Failure("no mistake was found in what could be read, so nothing is written")
    if out:
        with whole_file(out) as file:
            file.write(content)
        click.echo(f"Wrote {len(found):,} mistake{'s' * (len(found) != 1)} to {click.format_filename(out)}", err=True)
    else:
        click.echo(content, nl=False)
    click.get_current_context().exit(Failure.exit_code if unreadable else 0)
