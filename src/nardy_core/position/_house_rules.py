"""The names of the house rules. What each does, and where it fits, is in kernel/rules.pxd."""

from typing import NamedTuple

from nardy_core.position._fit import FIRST_BIT


class HouseRule(NamedTuple):
    name: str
    summary: str
    start: str | None = None
    """Each side's checkers, if the rule changes them."""


# A row's index gives its bit in packed positions: add at the end, and never reorder.
_ROWS = (
    HouseRule("clean-steps", "no step may leave a banned wall, not even in passing"),
    HouseRule("first-roll-any", "every double on a side's first roll takes two from the head"),
    HouseRule("first-roll-none", "no first roll takes two from the head"),
    HouseRule("free-head", "any number may leave the head"),
    HouseRule("hypergammon", "each side has three checkers", start="24,23,22"),
    HouseRule("koks", "a mars with a checker left in the starting quarter is a koks, three points"),
    HouseRule("nackgammon", "four checkers start at the back", start="24:2,23:2,13:4,8:3,6:4"),
    HouseRule("no-koks", "a koks counts as a mars"),
    HouseRule("walls-free", "no wall is banned"),
    HouseRule("walls-home", "every wall is banned until an opposing checker has come home"),
)
HOUSE_RULES = {FIRST_BIT << index: rule for index, rule in enumerate(_ROWS)}


def house_rules_in(bits: int) -> list[HouseRule]:
    """In alphabetical order, as names list them."""
    return sorted(rule for bit, rule in HOUSE_RULES.items() if bit & bits)
