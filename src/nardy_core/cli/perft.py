"""`nardy perft`: count the leaves of the game tree."""

import json
from typing import Any

import click

from nardy_core import perft, perft_by_play
from nardy_core.cli._options import ending_option, json_option, rules_option
from nardy_core.cli._position_input import position_option, read_position


@click.command()
@click.argument("depth", type=click.IntRange(min=0))
@position_option
@rules_option
@ending_option
@click.option("--split", is_flag=True, help="Also give the count under each first roll and play.")
@json_option
def command(
    depth: int, position_text: str | None, rules: str | None, ending: str | None, split: bool, as_json: bool
) -> None:
    """Count the ways to play DEPTH stages, over all 21 rolls.

    Two engines with the same rules must get the same count, and --split shows where they differ.
    """
    position = read_position(position_text, rules, ending).position
    if split and not depth:
        raise click.UsageError("--split needs a DEPTH of 1 or more")
    branches = perft_by_play(position, depth) if split else []
    total = sum(leaves for _, _, leaves in branches) if branches else perft(position, depth)
    if as_json:
        record: dict[str, Any] = {"position": str(position), "depth": depth, "leaves": total}
        if split:
            record["plays"] = [{"roll": roll, "play": str(play), "leaves": leaves} for roll, play, leaves in branches]
        click.echo(json.dumps(record))
        return
    for roll, play, leaves in branches:
        click.echo(f"{'-'.join(map(str, roll or position.owed))} {play}: {leaves}")
    click.echo(total)
