"""The backend for bots: networks, self-play, search, the cube, rollouts, duels and a computer player.

An evaluator is a function from rows to values, and a value is always White's, whoever is on turn: White plays to
the highest and Black to the lowest. A bot is an evaluator, a `Policy`, or "network", "heuristic" or "random".
"""

from nardy_core.bots import bearoff
from nardy_core.bots._cube_decision import CubeDecision, cube_decision
from nardy_core.bots._duel import Duel, duel
from nardy_core.bots._estimates import Estimate
from nardy_core.bots._evaluators import Bot, Evaluator, EvaluatorError, Policy
from nardy_core.bots._heuristic import heuristic
from nardy_core.bots._layers import WeightsError
from nardy_core.bots._match_equity import match_equity
from nardy_core.bots._network import Network, network
from nardy_core.bots._player import Player
from nardy_core.bots._pool import Finished, Pool
from nardy_core.bots._ranking import rank_plays
from nardy_core.bots._rollout import PlayRollout, Rates, Rollout, rollout, rollout_plays
from nardy_core.bots._search import chances, choose, search

__all__ = [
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
