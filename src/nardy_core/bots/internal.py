"""What other packages of nardy_core may use beyond the public names. None of it is promised to users."""

from nardy_core.bots._inputs import sign_of
from nardy_core.bots.advice.advisor import Stage, cube_in_rounds, last, plays_in_rounds
from nardy_core.bots.advice.decisions import AT_RISK, DIGITS
from nardy_core.bots.advice.grading import Grader, luck_of
from nardy_core.bots.advice.match_equity import MatchTerms
from nardy_core.bots.advice.player import LEVELS
from nardy_core.bots.advice.resigning import accepts
from nardy_core.bots.advice.rolling import PLANS, RolloutKind
from nardy_core.bots.advice.seating import Contest
from nardy_core.bots.advice.standing import Standing, cube_standing, standing, standings_after
from nardy_core.bots.advice.wager import Wager, state_by_seats, wager_of, without_cube, without_side_bets
from nardy_core.bots.advice.wager_map import inputs_of
from nardy_core.bots.contests.tables import Contestant, Contests, needs_table
from nardy_core.bots.evaluating.estimates import Z_95
from nardy_core.bots.evaluating.evaluators import BUILT_IN, evaluator_of, judge_of
from nardy_core.bots.networks.families import EVERY_FAMILY
from nardy_core.bots.networks.layers import MOST_LATER_UNITS, MOST_LAYERS, MOST_UNITS
from nardy_core.bots.networks.network import DIGEST_LETTERS, is_network, shipped_evaluator, shipped_path, weights_digest

__all__ = [
    "AT_RISK",
    "BUILT_IN",
    "DIGEST_LETTERS",
    "DIGITS",
    "EVERY_FAMILY",
    "LEVELS",
    "MOST_LATER_UNITS",
    "MOST_LAYERS",
    "MOST_UNITS",
    "PLANS",
    "Z_95",
    "Contest",
    "Contestant",
    "Contests",
    "Grader",
    "MatchTerms",
    "RolloutKind",
    "Stage",
    "Standing",
    "Wager",
    "accepts",
    "cube_in_rounds",
    "cube_standing",
    "evaluator_of",
    "inputs_of",
    "is_network",
    "judge_of",
    "last",
    "luck_of",
    "needs_table",
    "plays_in_rounds",
    "shipped_evaluator",
    "shipped_path",
    "sign_of",
    "standing",
    "standings_after",
    "state_by_seats",
    "wager_of",
    "weights_digest",
    "without_cube",
    "without_side_bets",
]
