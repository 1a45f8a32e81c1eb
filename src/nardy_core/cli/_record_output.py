"""Where `nardy convert` and `nardy selfplay` write their games."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nardy_core._atomic import sole_writer
from nardy_core.cli import Failure

if TYPE_CHECKING:
    from nardy_core.records import Record

target_type = click.Path(dir_okay=False, allow_dash=True)
format_option = click.option(
    "--format",
    "format_name",
    type=click.Choice(["mat", "jsonl"], case_sensitive=False),
    help="[default: by the file's suffix, and jsonl on standard output]",
)
force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")


def write_games(
    games: Iterable["Record"], target: str, format_name: str | None, force: bool, *, total: int | None = None
) -> None:
    from tqdm import tqdm

    from nardy_core import records

    if target == "-":
        records.write(games, sys.stdout.buffer, format=format_name or "jsonl")
        return
    with sole_writer(path := Path(target)):
        if path.is_file() and path.stat().st_size and not force:
            raise Failure(f"{click.format_filename(target)} exists: choose another name, or give --force to replace it")
        with tqdm(games, total=total, unit=" games", leave=False, disable=None, delay=0.5) as counted:
            written = records.write(counted, target, format=format_name)
    click.echo(f"Wrote {written:,} game{'s' * (written != 1)} to {click.format_filename(target)}", err=True)
