"""`nardy analyze`: replay game records in bulk, and report what is in them and what is wrong."""

import gc
import json
import os
import sys
from contextlib import suppress
from pathlib import Path

import click

from nardy_core.cli import Failure
from nardy_core.cli._ending import echo_on_the_way, refuse_to_replace
from nardy_core.cli._options import encoding_option, json_option, record_rules_option
from nardy_core.cli._review_options import aliases_option, judge_arguments, judge_options

_CLEAN, _FINDINGS = 0, 1
_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # A task's games hold no cycles, and looking for some takes a tenth of its time.


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False))
@record_rules_option
@encoding_option
@aliases_option
@click.option("--review", is_flag=True, help="Also rate every decision and roll, as `nardy review` does.")
@judge_options
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="How many processes.  [default: all cores]")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write Parquet tables of matches, games, plays and more. An interrupted run resumes there.",
)
@click.option("--force", is_flag=True, help="Go on even if that drops reviewed games from the tables of --out.")
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    is_flag=False,
    flag_value="analysis.png",
    metavar="[FILE]",
    help="Draw the main distributions in a .png, .svg or .pdf file.  [default: analysis.png]",
)
@json_option
@click.pass_context
def command(
    context: click.Context,
    paths: tuple[str, ...],
    rules: str | None,
    encoding: str | None,
    aliases: str | None,
    review: bool,
    depth: int | None,
    rollout: str | None,
    bot: str | None,
    no_cube: bool,
    jobs: int | None,
    scheduler: str | None,
    out: Path | None,
    force: bool,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Replay and check the games in .mat, .sgf, .xg and .jsonl files, folders and archives.

    The exit status is 0 if all is clean, 1 if there are findings, and 2 if a file could not be read or the run failed.

    The text lists the ten players of each rule set who have the most games. All of them are in --json, and in the
    summary.json of --out. A run that reads no game replaces no tables and no plot.
    """
    from tqdm import tqdm

    from nardy_core import records
    from nardy_core.cli._report import report
    from nardy_core.records.internal import being_written, is_input

    if jobs and scheduler:
        raise click.UsageError("--jobs is for this machine: with --scheduler, the cluster's workers do the work")
    judge = judge_arguments(depth, rollout, bot, no_cube)
    if judge and not review:
        raise click.UsageError("--depth, --rollout, --bot and --no-cube are for --review")
    if force and not out:
        raise click.UsageError("--force is for --out")
    if plot:
        from nardy_core._charts import picture_format
        from nardy_core.records.plot import draw

        picture_format(plot)
        refuse_to_replace(plot, *filter(None, (bot, aliases)))
        if is_input(plot, list(paths)):
            raise Failure(f"--plot would replace {click.format_filename(plot)}, which is one of the files to read")

    def show(finding: records.Finding) -> None:
        bar.clear()
        echo_on_the_way(finding, is_file_due=bool(out or plot))

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    tqdm.monitor_interval = 0  # Its thread would be running when the workers are forked.
    with (
        being_written(sys.stdout),
        being_written(sys.stderr),
        tqdm(unit="B", unit_scale=True, leave=False, disable=None) as bar,
    ):
        if not bar.disable:
            bar.reset(_size_of(paths))
        summary = records.analyze(
            paths,
            rules=rules,
            encoding=encoding,
            aliases=aliases,
            review=review,
            **judge,
            jobs=jobs,
            scheduler=scheduler,
            out=out,
            force=force,
            on_finding=None if as_json else show,
            on_progress=lambda done: bar.update(done - bar.n),
        )
    figures = summary.to_dict()
    try:
        click.echo(json.dumps(figures) if as_json else report(figures))
    finally:  # The reader may have gone away.
        if plot and summary.games:
            draw(figures, plot)
    if (plot or out) and not summary.games:
        click.echo("No game was read, so nothing is replaced.", err=True)
    if not summary.files:
        click.echo("Error: no record was found", err=True)
    is_failure = summary.unreadable or not summary.files
    context.exit(Failure.exit_code if is_failure else _FINDINGS if summary.findings else _CLEAN)


def _size_of(paths: tuple[str, ...]) -> int:
    from nardy_core.records.internal import files_under

    total = 0
    for name, *_ in files_under(list(paths)):
        with suppress(OSError, ValueError):
            total += os.stat(name).st_size  # noqa: PTH116
    return total
