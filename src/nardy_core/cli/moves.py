"""`nardy moves`: the board and the legal plays."""

import json

import click

from nardy_core import Draft, Position
from nardy_core._language import counted, phrase
from nardy_core._values import Numbering, Roll
from nardy_core.cli._answering import STDIN, answer_lines, unless_stdin
from nardy_core.cli._options import ending_option, json_option, numbering_option, rules_option
from nardy_core.cli._position_input import position_option, read_line, read_position
from nardy_core.cli._speech import language, said
from nardy_core.position.pictures import status_of
from nardy_core.server.asking import Asked, NumberingName, Question
from nardy_core.server.moves import moves_answer, require_dice


@click.command()
@click.argument("roll", required=False)
@position_option
@rules_option
@ending_option
@numbering_option
@click.option("--svg", "as_svg", is_flag=True, help="Print only the board, as SVG. The roll may be left out.")
@json_option
def command(
    roll: str | None,
    position_text: str | None,
    rules: str | None,
    ending: str | None,
    numbering: NumberingName,
    as_svg: bool,
    as_json: bool,
) -> None:
    """Show the board and the legal plays of a roll.

    ROLL is written 6-5 or 65. Leave it out when the position owes dice, or is an ID that has its dice.

    Give - as ROLL or as --position, or just pipe, to answer each line of standard input. A line is a position, a roll,
    or a position and then a roll.

    Blank lines and lines that start with # are skipped. A bad line is reported with its number, or with --json as
    {"line": 3, "error": "..."}; the rest are still answered, and the exit status is 2.
    """
    if as_svg and (as_json or STDIN in (roll, position_text)):
        raise click.UsageError("--svg draws one board: it goes with neither --json nor standard input")
    position, dice, _ = usual = read_position(unless_stdin(position_text), rules, ending, unless_stdin(roll))

    def answer(asked: Asked) -> str:
        position, dice, _ = asked
        return (
            json.dumps(moves_answer(asked, Question(numbering=numbering)))
            if as_json
            else _listing(position, dice, numbering)
        )

    if as_svg:
        click.echo(_pictured(position, dice).svg(numbering, language=language()))
    elif not answer_lines(roll, position_text, lambda line: answer(read_line(line, usual)), as_json):
        require_dice(usual)
        click.echo(answer(usual))


def _pictured(position: Position, roll: Roll | None) -> Position | Draft:
    """A draft's picture shows the roll."""
    return position if roll is None or position.outcome() else position.begin(roll)


def _listing(position: Position, roll: Roll | None, numbering: Numbering) -> str:
    plays = sorted(position.plays(roll), key=lambda play: sorted(play.steps, reverse=True), reverse=True)
    diagram = _pictured(position, roll).diagram(numbering, language=language())
    lines = [diagram, "", said(counted("{count} play", "{count} plays", len(plays)))]
    written = [play.notation(numbering) for play in plays]
    width = max(map(len, written), default=0)
    lines += [f"  {text:{width}}  {_sequel(play.position)}".rstrip() for text, play in zip(written, plays, strict=True)]
    return "\n".join(lines)


def _sequel(after: Position) -> str:
    """What follows a play, unless it is just the opponent's roll."""
    is_unusual = after.outcome() or after.owed or after.is_reroll or after.is_last_roll
    return said(phrase("then {status}", status=status_of(after))) if is_unusual else ""
