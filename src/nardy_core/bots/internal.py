"""What other packages of nardy_core may use beyond the public names. None of it is promised to users."""

from nardy_core.bots._contests import Contestant, Contests, needs_table
from nardy_core.bots._duel import Z_95
from nardy_core.bots._evaluators import BUILT_IN, evaluator_of
from nardy_core.bots._families import EVERY_FAMILY
from nardy_core.bots._grading import Grader
from nardy_core.bots._inputs import checked_depth
from nardy_core.bots._layers import MOST_LATER_UNITS, MOST_LAYERS, MOST_UNITS
from nardy_core.bots._match_equity import MatchTerms
from nardy_core.bots._network import DIGEST_LETTERS, is_network, shipped_evaluator, shipped_path, weights_digest
from nardy_core.bots._player import LEVELS
from nardy_core.bots._ranking import rank_for, sign_of
from nardy_core.bots._resigning import accepts
from nardy_core.bots._stakes import Stakes, stakes_of

__all__ = [
    "BUILT_IN",
    "DIGEST_LETTERS",
    "EVERY_FAMILY",
    "LEVELS",
    "MOST_LATER_UNITS",
    "MOST_LAYERS",
    "MOST_UNITS",
    "Z_95",
    "Contestant",
    "Contests",
    "Grader",
    "MatchTerms",
    "Stakes",
    "accepts",
    "checked_depth",
    "evaluator_of",
    "is_network",
    "needs_table",
    "rank_for",
    "shipped_evaluator",
    "shipped_path",
    "sign_of",
    "stakes_of",
    "weights_digest",
]
