"""What other packages of nardy_core may use beyond the public names. None of it is promised to users."""

from nardy_core.bots._inputs import checked_depth
from nardy_core.bots.advice.grading import Grader
from nardy_core.bots.advice.match_equity import MatchTerms
from nardy_core.bots.advice.player import LEVELS
from nardy_core.bots.advice.ranking import rank_for, sign_of
from nardy_core.bots.advice.resigning import accepts
from nardy_core.bots.advice.wager import Stakes, stakes_of
from nardy_core.bots.contests.duel import Z_95
from nardy_core.bots.contests.tables import Contestant, Contests, needs_table
from nardy_core.bots.evaluating.evaluators import BUILT_IN, evaluator_of
from nardy_core.bots.networks.families import EVERY_FAMILY
from nardy_core.bots.networks.layers import MOST_LATER_UNITS, MOST_LAYERS, MOST_UNITS
from nardy_core.bots.networks.network import DIGEST_LETTERS, is_network, shipped_evaluator, shipped_path, weights_digest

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
