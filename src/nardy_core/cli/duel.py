"""`nardy duel`: two bots against each other."""

import json
import sys
from contextlib import redirect_stdout
from math import isfinite
from secrets import randbelow

import click
from tqdm import tqdm

from nardy_core import bots
from nardy_core.bots.internal import Z_95
from nardy_core.cli._bot_input import load_contestant
from nardy_core.cli._options import ending_option, json_option, match_option, rules_option
from nardy_core.cli._position_input import position_option, read_position


@click.command()
@click.argument("first")
@click.argument("second")
@rules_option
@ending_option
@position_option
@match_option
@click.option("--games", metavar="N", type=click.IntRange(1, 10**12), default=1000, show_default=True, help="In all.")
@click.option("--seed", metavar="N", type=int, help="Repeat the same dice.")
@click.option("--threads", metavar="N", type=int, default=1, show_default=True, help="For all but your own bot.")
@json_option
def command(
    first: str,
    second: str,
    rules: str | None,
    ending: str | None,
    position_text: str | None,
    match_length: int | None,
    games: int,
    seed: int | None,
    threads: int,
    as_json: bool,
) -> None:
    """Play two bots against each other, and report on the FIRST.

    A bot is `network`, `heuristic`, `random`, an .npz file of weights, or your own as `module:name`: a function from
    an array of positions to White's value of each, or a Policy. The computer players are `level1` to `level6`.
    Games come in pairs, with the same dice and the sides swapped.
    """
    position = read_position(position_text, rules, ending).position
    seed = randbelow(2**32) if seed is None else seed
    unit = "matches" if match_length else "games"
    # What a user's bot prints must not get into the result.
    with redirect_stdout(sys.stderr):
        players = load_contestant(first, seed), load_contestant(second, seed)
        with tqdm(total=games, unit=f" {unit}", disable=None, leave=False) as bar:
            result = bots.duel(
                position,
                *players,
                games=games,
                seed=seed,
                threads=threads,
                on_progress=bar.update,
                match_length=match_length,
            )
    points, error = result.points
    if as_json:
        record = {
            "first": first,
            "second": second,
            "position": str(position),
            "seed": seed,
            "games": result.games,
            "wins": result.wins,
            "losses": result.losses,
            "draws": result.draws,
            "win_rate": result.win_rate,
            "interval": result.interval,
            "points": points,
            "points_error": error if isfinite(error) else None,
        }
        click.echo(json.dumps(record if match_length is None else record | {"match": match_length}))
        return
    low, high = result.interval
    spread = f" (95%: {points - Z_95 * error:+.3f} to {points + Z_95 * error:+.3f})" if isfinite(error) else ""
    terms = "" if match_length is None else f" in matches to {match_length}" if match_length else " with the cube"
    click.echo(f"{first} against {second}{terms}, from {position}, with seed {seed}")
    click.echo(f"{unit + ':':10}{result.games:,} (won {result.wins:,}, lost {result.losses:,}, drawn {result.draws:,})")
    click.echo(f"win rate: {result.win_rate:.1%} (95%: {low:.1%} to {high:.1%})")
    if not match_length:
        click.echo(f"points:   {points:+.3f} a game{spread}")
