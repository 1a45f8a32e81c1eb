"""`nardy hint`: the best plays of a roll, or the cube decision before it."""

import json
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import replace
from typing import Any

import click
from msgspec import to_builtins

from nardy_core import bots
from nardy_core._cores import all_cores
from nardy_core._language import phrase
from nardy_core.bots.internal import PLANS, wager_of
from nardy_core.cli._advice import cube_text, plays_text, stakes_text
from nardy_core.cli._answering import answer_lines, unless_stdin
from nardy_core.cli._bot_input import load_bot
from nardy_core.cli._options import (
    depth_type,
    ending_option,
    json_option,
    numbering_option,
    rollout_option,
    rules_option,
)
from nardy_core.cli._position_input import position_option, read_line, read_position
from nardy_core.cli._speech import language, said
from nardy_core.ids import MatchState
from nardy_core.server.asking import Asked
from nardy_core.server.hints import (
    USUALLY_LISTED,
    Found,
    HintRequest,
    advisor_for,
    found_in_rounds,
    hint_answer,
    score_in,
    state_for,
)


@click.command()
@click.argument("roll", required=False)
@position_option
@rules_option
@ending_option
@click.option("--match", metavar="N", type=int, help="A match to N points; 0 is money play.")
@click.option("--score", metavar="W-B", help="White's points and Black's.")
@click.option("--crawford/--no-crawford", default=None, help="Whether this is the Crawford game.")
@click.option("--cube", metavar="N", type=int, help="The cube's value.")
@click.option("--owner", type=click.Choice(["white", "black", "none"], case_sensitive=False), help="Its owner.")
@click.option("--cube-limit", metavar="N", type=int, help="Its highest value; 1 is play without a cube.")
@click.option("--jacoby/--no-jacoby", default=None, help="The Jacoby rule, in money play.")
@click.option("--beavers/--no-beavers", default=None, help="Beavers, in money play.")
@click.option(
    "--bot", metavar="BOT", default="network", show_default=True, help="Or heuristic, weights, or module:name."
)
@click.option("--depth", metavar="N", type=depth_type, help="Stages to look ahead.  [default: 2 for a network, else 1]")
@rollout_option
@click.option("--seed", metavar="N", type=int, default=0, help="Other dice for the rollout.")
@click.option("--threads", metavar="N", type=int, help="They change no result.  [default: all cores for a rollout]")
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
    threads: int | None,
    as_json: bool,
    **options: Any,
) -> None:
    """List the best plays of ROLL, such as 6-5. With no roll and no dice owed, give the cube decision.

    The cube and the score are those of a pasted ID, or of the options. The values of plays are White's, so Black's
    best play has the lowest.

    Give - as ROLL or as --position, or just pipe, to answer each line of standard input, as `nardy moves` does.

    An option overrides that part of an ID. Only a network gives chances and judges the cube. Ctrl-C during a rollout
    prints what is known so far.
    """
    usual = read_position(unless_stdin(position_text), rules, ending, unless_stdin(roll))
    with redirect_stdout(sys.stderr):  # What a user's bot prints must not get into the answer.
        judge = load_bot(bot)
    request = HintRequest(**options)
    score_in(request)  # A bad one is no fault of any line of the input.
    advisor = advisor_for(request, judge, (all_cores() if request.rollout else 1) if threads is None else threads)
    waiting = _Waiting(advisor)

    def answer(asked: Asked) -> str:
        state = state_for(request, asked, judge)
        with redirect_stdout(sys.stderr):
            found = waiting.last(found_in_rounds(advisor, asked, state))
        if as_json:
            method = replace(advisor, rollout=None) if waiting.is_only_searched else advisor
            text = json.dumps(to_builtins(hint_answer(asked, request, method, found)))
        else:
            text = _text(asked, state, found, request)
            if waiting.is_only_searched:
                text += "\n\n  " + said(phrase("Nothing was rolled out yet, so this is the search's answer."))
        if waiting.interrupt:
            click.echo(text)
            raise waiting.interrupt
        return text

    if not answer_lines(roll, position_text, lambda line: answer(read_line(line, usual)), as_json):
        click.echo(answer(usual))


class _Waiting:
    """Shows a rollout's progress, and keeps what it has found when Ctrl-C comes."""

    def __init__(self, advisor: bots.Advisor) -> None:
        self.advisor = advisor
        self.interrupt: KeyboardInterrupt | None = None
        self.is_only_searched = False

    def last(self, answers: Iterator[Found]) -> Found:
        known = searched = next(answers)
        if self.advisor.rollout:
            from tqdm import tqdm

            rounds, shape = len(PLANS[self.advisor.rollout].rounds), "{l_bar}{bar}| {elapsed}"
            try:
                for answer in tqdm(answers, total=rounds, leave=False, disable=None, bar_format=shape):
                    known = answer
            except KeyboardInterrupt as interrupt:
                self.interrupt, self.is_only_searched = interrupt, known is searched
        return known


def _text(asked: Asked, state: MatchState | None, found: Found, request: HintRequest) -> str:
    position, dice, _ = asked
    diagram = (position if dice is None else position.begin(dice)).diagram(request.numbering, language=language())
    if isinstance(found, bots.CubeDecision):
        state, advice = state or MatchState(), cube_text(position, found)
    else:
        advice = plays_text(found, request.top, request.numbering)
    terms = f"{stakes_text(wager_of(position, state))}\n" if state else ""
    return f"{diagram}\n{terms}\n{advice}"
