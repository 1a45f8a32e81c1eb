"""The backend for bots: networks, self-play, search, the cube, rollouts, duels and a computer player.

An evaluator is a function from rows to values, and a value is always White's, whoever is on turn: White plays to
the highest and Black to the lowest. A bot is an evaluator, a `Policy`, or "network", "heuristic" or "random".

The built-in bots run without the GIL. Your own evaluator runs on the calling thread, and gets read-only batches of 1 to
16,384 rows, finished games among them. Results never depend on `threads`, and Ctrl-C stops any call.
"""

from nardy_core.bots import bearoff
from nardy_core.bots._stored_names import keep_stored_names
from nardy_core.bots.advice.advisor import Advisor
from nardy_core.bots.advice.choosing import choose
from nardy_core.bots.advice.decisions import Advice, CubeDecision
from nardy_core.bots.advice.match_equity import match_equity
from nardy_core.bots.advice.player import Player
from nardy_core.bots.advice.views import cube_decision, rank_plays
from nardy_core.bots.contests.duel import Duel, duel
from nardy_core.bots.evaluating.estimates import Estimate
from nardy_core.bots.evaluating.evaluators import Bot, Evaluator, EvaluatorError, Policy
from nardy_core.bots.evaluating.heuristic import heuristic
from nardy_core.bots.evaluating.pool import Finished, Pool
from nardy_core.bots.evaluating.rollout import PlayRollout, Rates, Rollout, rollout, rollout_plays
from nardy_core.bots.evaluating.search import chances, search
from nardy_core.bots.networks.layers import WeightsError
from nardy_core.bots.networks.network import Network, network

keep_stored_names()

__all__ = [
    "Advice",
    "Advisor",
    "Bot",
    "CubeDecision",
    "Duel",
    "Estimate",
    "Evaluator",
    "EvaluatorError",
    "Finished",
    "Network",
    "PlayRollout",
    "Player",
    "Policy",
    "Pool",
    "Rates",
    "Rollout",
    "WeightsError",
    "bearoff",
    "chances",
    "choose",
    "cube_decision",
    "duel",
    "heuristic",
    "match_equity",
    "network",
    "rank_plays",
    "rollout",
    "rollout_plays",
    "search",
]
