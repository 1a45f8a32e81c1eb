"""`nardy play`: a game or a match in the terminal."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from nardy_core import rule_set
from nardy_core._language import phrase
from nardy_core._values import Numbering
from nardy_core.bots.internal import LEVELS
from nardy_core.cli._options import ending_option, numbering_option, rules_option
from nardy_core.cli._play_keeper import Keeper
from nardy_core.cli._play_loop import PlayLoop
from nardy_core.cli._play_opponent import USUAL_LEVEL, Opponent
from nardy_core.cli._play_screen import COMPUTER
from nardy_core.cli._speech import said
from nardy_core.table import DeckDice, Dice, Game, Match, SeededDice, Settings, VerifiableDice
from nardy_core.table.internal import latest_game, load_with_tags

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@rules_option
@ending_option
@click.option("--match", metavar="N", type=click.IntRange(min=0), help="Play to N points; 0 is a money session.")
@click.option(
    "--opponent",
    type=click.Choice(["computer", "person"], case_sensitive=False),
    help="Whom you play.  [default: computer]",
)
@click.option(
    "--level",
    metavar="N",
    type=click.IntRange(LEVELS[0], LEVELS[-1]),
    help=f"The computer's strength, from 1 for a beginner to 6.  [default: {USUAL_LEVEL}, or as saved]",
)
@click.option("--bot", metavar="FILE", help="Your own weights for the computer, or `network` for the shipped ones.")
@click.option(
    "--players",
    metavar="NAME NAME",
    nargs=2,
    help=f"Their names. The computer plays only the name `{COMPUTER}`, in lower case, and a person any other.",
)
@click.option("--cube/--no-cube", default=None, help="Use the cube.  [default: in a match of short nardy]")
@click.option("--mars/--no-mars", default=None, help="Count mars and koks extra.  [default: yes]")
@click.option(
    "--stake",
    type=click.Choice(["win", "checker"], case_sensitive=False),
    default="win",
    show_default=True,
    help="Pay for a win, or for each checker not borne off.",
)
@click.option("--beavers", is_flag=True, help="Allow beavers, in money play.")
@click.option("--jacoby", is_flag=True, help="Use the Jacoby rule, in money play.")
@click.option(
    "--dice",
    type=click.Choice(["fair", "deck", "verifiable"], case_sensitive=False),
    default="fair",
    show_default=True,
    help="Fair dice, a shuffled deck of the 36 rolls, or dice that `nardy verify-dice` can check.",
)
@click.option("--seed", metavar="N", type=click.IntRange(min=0), help="Repeat the same dice and computer's choices.")
@click.option("--save", type=_FILE, help="Where to keep the game.  [default: nardy-game.json, if you leave early]")
@click.option(
    "--resume", type=_FILE, help=f"Go on with a saved game, in which the computer plays a seat named `{COMPUTER}`."
)
@numbering_option
def command(
    save: Path | None, resume: Path | None, level: int | None, bot: str | None, numbering: Numbering, **terms: Any
) -> None:
    """Play in the terminal, against the computer or a person.

    Type `help` during the game for what you can enter. Leaving early, by Ctrl-C too, saves the game. Every
    finished game is kept in your data folder, for `nardy review`.

    An unfinished game goes to the file that it came from, to --save, or else to nardy-game.json, with a number added if
    that exists; and to your home folder if this one cannot be written. On Linux the data folder is
    ~/.local/share/nardy/games. A resumed game keeps its level and its weights.
    """
    if resume:
        source = click.get_current_context().get_parameter_source
        if given := [name for name in terms if source(name) is ParameterSource.COMMANDLINE]:
            raise click.UsageError(f"--{given[0]} cannot go with --resume: a saved game keeps its own terms")
    table, tags = load_with_tags(resume) if resume else (_new_table(**terms), {})
    opponent = Opponent.chosen(level, bot, tags)
    computer = opponent.player(latest_game(table).position, terms["seed"])
    unsaved_options = f"--numbering {numbering} " * (numbering != "own")
    keeper = Keeper(table, resume, unsaved_options, opponent.tags if COMPUTER in table.players else None)
    if save:
        keeper.save(save)
    with keeper.guarding():
        if COMPUTER not in table.players and terms["opponent"] != "person":
            click.echo(said(phrase("Two people play, since the computer plays only the name `{name}`.", name=COMPUTER)))
        PlayLoop(table, computer, keeper, numbering).run()


def _new_table(
    *,
    rules: str | None,
    ending: str | None,
    match: int | None,
    opponent: str | None,
    players: tuple[str, str] | None,
    cube: bool | None,
    dice: str,
    seed: int | None,
    **stakes: Any,
) -> Game | Match:
    rules, ending = rule_set("classic" if rules is None else rules).name, ending or "normal"
    if cube is None:
        is_backgammon = rule_set(rules).base.name == "short"
        is_usual = is_backgammon and match not in (None, 1) and ending != "giveaway" and stakes["stake"] == "win"
        cube = is_usual or stakes["beavers"] or stakes["jacoby"]
    settings = Settings(rules, ending=ending, cube=cube, **stakes)
    names = players or (("left", "right") if opponent == "person" else ("player", COMPUTER))
    if opponent and (opponent == "computer") != (COMPUTER in names):
        raise click.UsageError(f"--opponent {opponent} contradicts --players: the computer plays the name {COMPUTER}")
    if match is None:
        return Game(settings, dice=_dice(dice, seed), players=names)
    return Match(settings, length=match, dice=_dice(dice, seed), players=names)


def _dice(kind: str, seed: int | None) -> Dice | None:
    if kind == "fair":
        return None if seed is None else SeededDice(seed)
    if kind == "deck":
        return DeckDice(seed)
    if seed is not None:
        raise click.UsageError("--seed cannot go with verifiable dice, whose seed is a secret")
    return VerifiableDice()
