"""A roll's luck, from the equities of all rolls."""

import re
from collections.abc import Sequence
from statistics import fmean

from nardy_core.adapters.bgsage.types import CubeActionResult, LuckResult, RollEquity

__all__ = ["luck_from_equities", "roll_luck"]


def luck_from_equities(
    per_roll: Sequence[RollEquity], die1: int, die2: int, *, ply: int, level_label: str, is_opening_roll: bool = False
) -> LuckResult | None:
    """None if the roll is not among them. An opening roll is never a double."""
    possible = [roll for roll in per_roll if roll.die1 != roll.die2 or not is_opening_roll]
    thrown = [roll.equity for roll in possible if {roll.die1, roll.die2} == {die1, die2}]
    if not thrown or sum(roll.weight for roll in possible) <= 0:
        return None
    mean = fmean([roll.equity for roll in possible], [roll.weight for roll in possible])
    return LuckResult(thrown[0] - mean, thrown[0], mean, ply, level_label, possible)


def roll_luck(
    cube: CubeActionResult,
    die1: int,
    die2: int,
    *,
    ply: int | None = None,
    level_label: str | None = None,
    is_opening_roll: bool = False,
) -> LuckResult | None:
    """None unless `cube` was asked for with `incl_2ply_details`, whose rolls are judged one ply less deep."""
    rolls = [
        RollEquity(each["die1"], each["die2"], each["cubeful_equity"], len({each["die1"], each["die2"]}))
        for each in (cube.details or {}).get("nd", ())
    ]
    plies = re.match(r"\s*([0-9]+)", cube.eval_level)
    own = max(int(plies[1]) - 1, 1) if plies else 1
    label = f"{own}-ply" if level_label is None else level_label
    return luck_from_equities(
        rolls, die1, die2, ply=own if ply is None else ply, level_label=label, is_opening_roll=is_opening_roll
    )
