"""What other packages of nardy_core may use beyond the public names. None of it is promised to users."""

from nardy_core.bots._inputs import checked_depth, sign_of
from nardy_core.bots.advice.grading import Grader, Played
from nardy_core.bots.advice.match_equity import MatchTerms
from nardy_core.bots.advice.player import LEVELS
from nardy_core.bots.advice.resigning import accepts
from nardy_core.bots.advice.wager import Wager, state_by_seats, wager_of, without_cube, without_side_bets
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
    "Played",
    "Wager",
    "accepts",
    "checked_depth",
    "evaluator_of",
    "is_network",
    "needs_table",
    "shipped_evaluator",
    "shipped_path",
    "sign_of",
    "state_by_seats",
    "wager_of",
    "weights_digest",
    "without_cube",
    "without_side_bets",
]
