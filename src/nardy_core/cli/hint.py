"""`nardy hint`: the best plays of a roll, or the cube decision before it."""

import json
import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import Any

import click

from nardy_core import NardyError, Position, bots
from nardy_core._language import Phrase, phrase
from nardy_core._values import Numbering, Roll
from nardy_core.bots.internal import is_network, wager_of
from nardy_core.cli._advice import USUALLY_LISTED, cube_text, plays_text, stakes_text
from nardy_core.cli._answering import answer_lines, unless_stdin
from nardy_core.cli._bot_input import load_bot
from nardy_core.cli._options import depth_type, ending_option, json_option, numbering_option, rules_option
from nardy_core.cli._position_input import Asked, position_option, read_line, read_position
from nardy_core.cli._speech import language
from nardy_core.cli._stake_options import stake_options, with_options
from nardy_core.ids import MatchState
from nardy_core.position.pictures import status_of

_DEPTH_OF_OTHER_BOTS = 1


@click.command()
@click.argument("roll", required=False)
@position_option
@rules_option
@ending_option
@stake_options
@click.option(
    "--bot", metavar="BOT", default="network", show_default=True, help="Or heuristic, weights, or module:name."
)
@click.option("--depth", metavar="N", type=depth_type, help="Stages to look ahead.  [default: 2 for a network, else 1]")
@click.option(
    "--top", metavar="N", type=click.IntRange(min=1), default=USUALLY_LISTED, show_default=True, help="Plays to list."
)
@numbering_option
@json_option
def command(
    roll: str | None,
    position_text: str | None,
    rules: str | None,
    ending: str | None,
    bot: str,
    depth: int | None,
    top: int,
    numbering: Numbering,
    as_json: bool,
    **stakes: Any,
) -> None:
    """List the best plays of ROLL, such as 6-5. With no roll and no dice owed, give the cube decision.

    The cube and the score are those of a pasted ID, or of the options. The values of plays are White's, so Black's
    best play has the lowest.

    Give - as ROLL or as --position, or just pipe, to answer each line of standard input, as `nardy moves` does.
    """
    usual = read_position(unless_stdin(position_text), rules, ending, unless_stdin(roll))
    with redirect_stdout(sys.stderr):  # What a user's bot prints must not get into the answer.
        judge = load_bot(bot)
    if depth is None and not is_network(judge):
        depth = _DEPTH_OF_OTHER_BOTS
    advisor = bots.Advisor(judge) if depth is None else bots.Advisor(judge, depth=depth)

    def answer(asked: Asked) -> str:
        position, dice, pasted = asked
        if position.outcome():
            raise NardyError(phrase("there is nothing to play: {status}", status=status_of(position)))
        # The stakes weigh chances, and other bots have only values, which may be in any unit.
        state = with_options(pasted if is_network(judge) or any(stakes.values()) else None, stakes)
        with redirect_stdout(sys.stderr):
            if dice is not None or position.owed:
                data, text = _play_hint(position, dice, state, advisor, top, numbering)
            elif pasted and (held := _other_than_a_double(pasted)):
                raise NardyError(
                    phrase("this ID holds {held}, so no cube decision is due: give a roll to see its plays", held=held)
                )
            else:
                data, text = _cube_hint(position, state or MatchState(), advisor)
        if as_json:
            return json.dumps({"position": str(position), "roll": dice, "depth": advisor.depth, **data})
        pictured = position if dice is None else position.begin(dice)
        return f"{pictured.diagram(numbering, language=language())}\n{text}"

    if not answer_lines(roll, position_text, lambda line: answer(read_line(line, usual)), as_json):
        click.echo(answer(usual))


def _other_than_a_double(state: MatchState) -> Phrase | None:
    if state.game not in ("playing", "unstarted"):
        return phrase("a finished game")
    if state.resignation:
        return phrase("an offer to resign")
    if state.offer in (None, "double"):
        return None
    return phrase("a beaver") if state.offer == "beaver" else phrase("a raccoon")


def _cube_hint(position: Position, state: MatchState, advisor: bots.Advisor) -> tuple[dict[str, Any], str]:
    wager = wager_of(position, state)
    if why := wager.why_no_double(position) if is_network(advisor.bot) else phrase("only a network can judge the cube"):
        raise NardyError(
            phrase("{why}, so a roll is due: give {side}'s, as in `nardy hint 6-5`", why=why, side=position.turn)
        )
    decision = advisor.cube(position, state)
    return {"cube": asdict(decision)}, f"{stakes_text(wager)}\n\n{cube_text(position, decision)}"


def _play_hint(
    position: Position,
    dice: Roll | None,
    state: MatchState | None,
    advisor: bots.Advisor,
    top: int,
    numbering: Numbering,
) -> tuple[dict[str, Any], str]:
    advice = advisor.plays(position, dice, state)[:top]
    plays = [asdict(one) | {"play": str(one.play), "position": str(one.play.position)} for one in advice]
    terms = f"{stakes_text(wager_of(position, state))}\n" if state else ""
    return {"plays": plays}, f"{terms}\n{plays_text(advice, numbering)}"
