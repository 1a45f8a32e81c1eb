"""Rolls as users give them."""

import re
from operator import index

from nardy_core._language import refusal
from nardy_core._values import Roll, RollLike
from nardy_core.errors import InvalidRollError, excerpt

_TEXT = re.compile(r"\s*([0-9])\s*(?:[-–:,]\s*)?([0-9])\s*")


def parse_roll(roll: RollLike) -> Roll:
    """Check a pair of dice, or read text such as "6-5" or "65". The dice keep their order."""
    try:
        if isinstance(roll, str):
            match = _TEXT.fullmatch(roll)
            first, second = map(int, match.groups() if match else ())
        else:
            first, second = map(index, roll)
    except (TypeError, ValueError):
        why = refusal("not_a_roll", "a roll is two dice, such as (6, 5) or '6-5', not {given}", given=excerpt(roll))
        raise InvalidRollError(why) from None
    for die in (first, second):
        if not 1 <= die <= 6:
            raise InvalidRollError(refusal("not_a_die", "a die shows 1 to 6, not {given}", given=excerpt(die)))
    return first, second
