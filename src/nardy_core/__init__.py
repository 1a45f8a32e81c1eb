"""Move generation for long nardy, its variants and backgammon."""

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
