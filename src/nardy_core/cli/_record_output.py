"""Where `nardy convert` and `nardy selfplay` write their games."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from nardy_core.records import Record

target_type = click.Path(dir_okay=False, allow_dash=True)
format_option = click.option(
    "--format",
    "format_name",
    type=click.Choice(["mat", "jsonl"], case_sensitive=False),
    help="[default: by the file's suffix, and jsonl on standard output]",
)


def write_games(games: Iterable["Record"], target: str, format_name: str | None, *, total: int | None = None) -> None:
    from tqdm import tqdm

    from nardy_core import records

    if target == "-":
        records.write(games, sys.stdout.buffer, format=format_name or "jsonl")
        return
    with tqdm(games, total=total, unit=" games", leave=False, disable=None, delay=0.5) as counted:
        written = records.write(counted, target, format=format_name)
    click.echo(f"Wrote {written:,} game{'s' * (written != 1)} to {click.format_filename(target)}", err=True)
