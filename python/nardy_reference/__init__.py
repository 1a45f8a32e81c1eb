"""The rules of checker play, stated slowly and plainly, as the standard that nardy_core is tested against.

It shares no code and no table with nardy_core, and nardy_core never falls back on it.
"""

from nardy_reference._board import Step, all_home, opposite
from nardy_reference._endgames import Cube, Endgame, Stakes
from nardy_reference._game import ROLLS, Outcome, outcome, perft, successors
from nardy_reference._house_rules import HOUSE_RULES, MIXES, rule_set
from nardy_reference._rules import RULE_SETS, Head, Rules, Walls
from nardy_reference._stage import Roll, Stage
from nardy_reference._state import BLACK, WHITE, InvalidStateError, State, build, parse, start
from nardy_reference._turn import after_play, results

__all__ = [
    "BLACK",
    "HOUSE_RULES",
    "MIXES",
    "ROLLS",
    "RULE_SETS",
    "WHITE",
    "Cube",
    "Endgame",
    "Head",
    "InvalidStateError",
    "Outcome",
    "Roll",
    "Rules",
    "Stage",
    "Stakes",
    "State",
    "Step",
    "Walls",
    "after_play",
    "all_home",
    "build",
    "opposite",
    "outcome",
    "parse",
    "perft",
    "results",
    "rule_set",
    "start",
    "successors",
]
