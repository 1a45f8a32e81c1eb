"""`nardy hint`: the best plays of a roll, or the cube decision before it."""

import json
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import asdict, replace
from typing import Any, TypeVar

import click

from nardy_core import NardyError, Position, bots
from nardy_core._cores import all_cores
from nardy_core._language import Phrase, phrase
from nardy_core._values import Numbering, Roll
from nardy_core.bots.internal import PLANS, RolloutKind, cube_in_rounds, is_network, plays_in_rounds, wager_of
from nardy_core.cli._advice import USUALLY_LISTED, cube_text, plays_text, stakes_text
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
from nardy_core.cli._position_input import Asked, position_option, read_line, read_position
from nardy_core.cli._speech import language, said
from nardy_core.cli._stake_options import stake_options, with_options
from nardy_core.ids import MatchState
from nardy_core.position.pictures import status_of

_Answer = TypeVar("_Answer")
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
    depth: int | None,
    rollout: RolloutKind | None,
    seed: int,
    threads: int | None,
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
    advisor = bots.Advisor(judge, rollout=rollout, seed=seed)
    threads = (all_cores() if rollout else 1) if threads is None else threads
    advisor = replace(advisor, depth=advisor.depth if depth is None else depth, threads=threads)
    waiting = _Waiting(advisor)

    def answer(asked: Asked) -> str:
        position, dice, pasted = asked
        if position.outcome():
            raise NardyError(phrase("there is nothing to play: {status}", status=status_of(position)))
        # The stakes weigh chances, and other bots have only values, which may be in any unit.
        state = with_options(pasted if is_network(judge) or any(stakes.values()) else None, stakes)
        with redirect_stdout(sys.stderr):
            if dice is not None or position.owed:
                data, text = _play_hint(position, dice, state, waiting, top, numbering)
            elif pasted and (held := _other_than_a_double(pasted)):
                raise NardyError(
                    phrase("this ID holds {held}, so no cube decision is due: give a roll to see its plays", held=held)
                )
            else:
                data, text = _cube_hint(position, state or MatchState(), waiting)
        if as_json:
            method = {"depth": advisor.depth, "rollout": None if waiting.is_only_searched else rollout}
            text = json.dumps({"position": str(position), "roll": dice, **method, **data})
        else:
            pictured = position if dice is None else position.begin(dice)
            text = f"{pictured.diagram(numbering, language=language())}\n{text}"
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

    def last(self, answers: Iterator[_Answer]) -> _Answer:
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


def _other_than_a_double(state: MatchState) -> Phrase | None:
    if state.game not in ("playing", "unstarted"):
        return phrase("a finished game")
    if state.resignation:
        return phrase("an offer to resign")
    if state.offer in (None, "double"):
        return None
    return phrase("a beaver") if state.offer == "beaver" else phrase("a raccoon")


def _cube_hint(position: Position, state: MatchState, waiting: _Waiting) -> tuple[dict[str, Any], str]:
    wager, advisor = wager_of(position, state), waiting.advisor
    if why := wager.why_no_double(position) if is_network(advisor.bot) else phrase("only a network can judge the cube"):
        raise NardyError(
            phrase("{why}, so a roll is due: give {side}'s, as in `nardy hint 6-5`", why=why, side=position.turn)
        )
    decision = waiting.last(cube_in_rounds(advisor, position, state))
    return {"cube": asdict(decision)}, f"{stakes_text(wager)}\n\n{cube_text(position, decision)}"


def _play_hint(
    position: Position,
    dice: Roll | None,
    state: MatchState | None,
    waiting: _Waiting,
    top: int,
    numbering: Numbering,
) -> tuple[dict[str, Any], str]:
    advice = waiting.last(plays_in_rounds(waiting.advisor, position, dice, state))
    plays = [asdict(one) | {"play": str(one.play), "position": str(one.play.position)} for one in advice[:top]]
    terms = f"{stakes_text(wager_of(position, state))}\n" if state else ""
    return {"plays": plays}, f"{terms}\n{plays_text(advice, top, numbering)}"
