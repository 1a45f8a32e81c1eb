"""The cube and the score as options."""

import re
from dataclasses import replace
from typing import Any

import click

from nardy_core import Side
from nardy_core.cli._options import together
from nardy_core.errors import excerpt
from nardy_core.ids import MatchState

_SCORE = re.compile(r"\s*([0-9]{1,9})\s*[-–:, ]\s*([0-9]{1,9})\s*")
_OWNERS = {"white": Side.WHITE, "black": Side.BLACK, "none": None}


def _score(context: click.Context, option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (found := _SCORE.fullmatch(text)):
        raise click.BadParameter(f"{excerpt(text)} is no score: give White's points and Black's, as 2-3")
    return int(found[1]), int(found[2])


# Each has the name of a field of MatchState.
stake_options = together(
    click.option("--match", "length", metavar="N", type=int, help="A match to N points; 0 is money play."),
    click.option("--score", metavar="W-B", callback=_score, help="White's points and Black's."),
    click.option("--crawford/--no-crawford", default=None, help="Whether this is the Crawford game."),
    click.option("--cube", metavar="N", type=int, help="The cube's value."),
    click.option("--owner", "cube_owner", type=click.Choice(list(_OWNERS), case_sensitive=False), help="Its owner."),
    click.option("--cube-limit", metavar="N", type=int, help="Its highest value; 1 is play without a cube."),
    click.option("--jacoby/--no-jacoby", default=None, help="The Jacoby rule, in money play."),
    click.option("--beavers/--no-beavers", default=None, help="Beavers, in money play."),
)


def with_options(state: MatchState | None, options: dict[str, Any]) -> MatchState | None:
    """The state, with what the options change in it."""
    given = {name: value for name, value in options.items() if value is not None}
    if not given:
        return state
    if "cube_owner" in given:
        given["cube_owner"] = _OWNERS[given["cube_owner"]]
    if given.get("cube") == 1:
        given.setdefault("cube_owner", None)
    if "length" in given:  # What belongs to the ID's own kind of play does not carry over to the other.
        given = ({"jacoby": False, "beavers": False} if given["length"] else {"crawford": False}) | given
    state = replace(state or MatchState(), **given)
    if "score" in given and not state.length:
        raise click.UsageError("--score needs the length of the match: give --match N")
    return state
