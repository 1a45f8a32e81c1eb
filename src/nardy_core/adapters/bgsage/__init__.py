"""The names of the `bgsage` package, with its arguments, results and points of view. That package is not needed.

n plies are our depth n - 1, and the three truncated levels are all our "truncated" rollout. `incl_2ply_details` has no
`opponent_rolls`. In `possible_moves`, a last checker must play both dice where it can. The module `text_export` has the
original's notation. An impossible board or die raises a NardyError.
"""

from typing import Literal

from nardy_core.adapters._backgammon import NotOffered
from nardy_core.adapters.bgsage.analyzer import BgBotAnalyzer, RolloutCancelled, create_analyzer
from nardy_core.adapters.bgsage.batch import (
    batch_checker_play,
    batch_cube_action,
    batch_evaluate,
    batch_post_move_evaluate,
)
from nardy_core.adapters.bgsage.board import (
    STARTING_BOARD,
    can_double_match,
    check_game_over,
    classify_game_plan,
    classify_game_plans,
    flip_board,
    invert_probs,
    is_crashed,
    is_race,
    possible_moves,
    possible_single_die_moves,
)
from nardy_core.adapters.bgsage.luck import luck_from_equities, roll_luck
from nardy_core.adapters.bgsage.types import (
    CheckerPlayResult,
    CubeActionResult,
    GamePlanResult,
    GameStats,
    LuckResult,
    MatchInfo,
    MoveAnalysis,
    PositionEval,
    PostMoveAnalysis,
    Probabilities,
    RollEquity,
)

__all__ = [
    "MODELS",
    "PRODUCTION_MODEL",
    "STARTING_BOARD",
    "BgBotAnalyzer",
    "CheckerPlayResult",
    "CubeActionResult",
    "GamePlanResult",
    "GameStats",
    "GnuBgAnalyzer",
    "LuckResult",
    "MatchInfo",
    "MoveAnalysis",
    "PositionEval",
    "PostMoveAnalysis",
    "Probabilities",
    "RollEquity",
    "RolloutCancelled",
    "TrialEvalConfig",
    "WeightConfig",
    "WeightConfigPair",
    "batch_checker_play",
    "batch_cube_action",
    "batch_evaluate",
    "batch_post_move_evaluate",
    "can_double_match",
    "check_game_over",
    "classify_game_plan",
    "classify_game_plans",
    "create_analyzer",
    "default_weights",
    "flip_board",
    "invert_probs",
    "is_crashed",
    "is_race",
    "luck_from_equities",
    "possible_moves",
    "possible_single_die_moves",
    "roll_luck",
]

PRODUCTION_MODEL = "nardy_core"
"""The name under which our network stands in for the original's model."""

_ITS_WEIGHTS = "it is about bgsage's own weights, and ours are read by bots.Network.load"
MODELS = NotOffered("MODELS", _ITS_WEIGHTS)
WeightConfig = NotOffered("WeightConfig", _ITS_WEIGHTS)
WeightConfigPair = NotOffered("WeightConfigPair", _ITS_WEIGHTS)
GnuBgAnalyzer = NotOffered("GnuBgAnalyzer", "it runs another engine, and BgBotAnalyzer has the same methods")
TrialEvalConfig = NotOffered("TrialEvalConfig", "our rollouts choose their own settings, so leave it out")


def default_weights() -> Literal["network"]:
    """The shipped network."""
    return "network"
