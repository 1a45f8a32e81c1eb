"""`nardy hint`: the best plays of a roll, in a bot's opinion."""

import json
import sys
from contextlib import redirect_stdout

import click

from nardy_core import bots
from nardy_core.cli import Failure
from nardy_core.cli._bot_input import load_bot
from nardy_core.cli._options import ending_option, json_option, rules_option
from nardy_core.cli._position_input import position_option, read_position
from nardy_core.position.pictures.scene import side_name, status_of


@click.command()
@click.argument("roll", required=False)
@position_option
@rules_option
@ending_option
@click.option(
    "--bot", metavar="BOT", default="heuristic", show_default=True, help="Or network, weights, or module:name."
)
@click.option("--depth", metavar="N", type=int, default=1, show_default=True, help="Stages to look beyond the play.")
@click.option("--top", metavar="N", type=click.IntRange(min=1), default=5, show_default=True, help="Plays to list.")
@json_option
def command(
    roll: str | None,
    position_text: str | None,
    rules: str | None,
    ending: str | None,
    bot: str,
    depth: int,
    top: int,
    as_json: bool,
) -> None:
    """List the best plays of ROLL, such as 6-5. A position that owes dice needs no roll.

    Values are White's, so Black's best play has the lowest.
    """
    position, dice = read_position(position_text, rules, ending, roll)
    if position.outcome():
        raise Failure(f"there is nothing to play: {status_of(position)}")
    if dice is None and not position.owed:
        raise Failure(f"a roll is due: give {side_name(position.turn)}'s, as in `nardy hint 6-5`")
    with redirect_stdout(sys.stderr):
        ranked = bots.rank_plays(position, dice, load_bot(bot), depth=depth)[:top]
    if as_json:
        plays = [{"play": str(play), "value": value, "position": str(play.position)} for play, value in ranked]
        click.echo(json.dumps({"position": str(position), "roll": dice, "depth": depth, "plays": plays}))
        return
    click.echo(position.begin(dice).diagram())
    width = max(len("play"), *(len(str(play)) for play, _ in ranked))
    click.echo(f"\n  {'play':{width}}  value for White")
    for play, value in ranked:
        click.echo(f"  {play!s:{width}}  {value:+.3f}")
