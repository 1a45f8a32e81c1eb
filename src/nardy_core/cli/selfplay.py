"""`nardy selfplay`: write the records of games that bots play."""

import click

from nardy_core.cli._ending import refuse_to_replace
from nardy_core.cli._options import ending_option, match_option, rules_option
from nardy_core.cli._record_output import force_option, format_option, target_type, write_games


@click.command()
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=1,
    show_default=True,
    metavar="N",
    help="How many games, or with --match how many matches.",
)
@click.option("--out", type=target_type, default="-", metavar="FILE", help="A .mat or .jsonl file, perhaps with .gz.")
@rules_option
@ending_option
@match_option
@click.option("--bot", default="random", show_default=True, metavar="BOT", help="Any that `nardy duel` takes.")
@click.option("--against", metavar="BOT", help="The bot of the second seat.  [default: the same]")
@click.option("--seed", type=click.IntRange(0, 2**64 - 1), metavar="N", help="Makes the games repeatable.")
@format_option
@force_option
def command(
    games: int,
    out: str,
    rules: str | None,
    ending: str | None,
    match_length: int | None,
    bot: str,
    against: str | None,
    seed: int | None,
    format_name: str | None,
    force: bool,
) -> None:
    """Play games or matches, and write them to a file or to standard output."""
    from nardy_core import records
    from nardy_core.cli._bot_input import load_contestant

    against, rules, ending = against or bot, rules or "classic", ending or "normal"
    refuse_to_replace(out, bot, against)
    played = records.selfplay(
        games,
        rules=rules,
        ending=ending,
        bots=(load_contestant(bot, seed), load_contestant(against, seed)),
        players=("left", "right") if against == bot else (bot, against),
        seed=seed,
        match_length=match_length,
    )
    write_games(played, out, format_name, force, total=None if match_length else games)
