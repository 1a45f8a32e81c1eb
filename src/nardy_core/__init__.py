"""An engine for long nardy, its variants and backgammon. This module has positions, plays, rule sets and errors.

An argument's name means the same everywhere. `rules` is the name or alias of a rule set, with any house rules. A `roll`
is a pair of dice, or text such as "6-5" or "65". A `side` is White or Black, and a `seat` is player 0 or 1. A bad value
raises a `NardyError`, and a wrong type a `TypeError`.
"""

from nardy_core._include import get_include
from nardy_core._values import BAR, OFF, Ending, Outcome, OutcomeKind, Side, Step
from nardy_core.errors import IllegalPlayError, InvalidPositionError, InvalidRollError, NardyError, NotationError
from nardy_core.position import RULE_SETS, Draft, Play, Position, RuleSet, parse_roll, perft, perft_by_play, rule_set

__version__ = "0.2.0"

__all__ = [
    "BAR",
    "OFF",
    "RULE_SETS",
    "Draft",
    "Ending",
    "IllegalPlayError",
    "InvalidPositionError",
    "InvalidRollError",
    "NardyError",
    "NotationError",
    "Outcome",
    "OutcomeKind",
    "Play",
    "Position",
    "RuleSet",
    "Side",
    "Step",
    "get_include",
    "parse_roll",
    "perft",
    "perft_by_play",
    "rule_set",
]
