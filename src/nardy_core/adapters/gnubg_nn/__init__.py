"""The names of the `gnubg_nn` package, with its arguments, results and points of view. That package is not needed.

n plies are our depth n. With `verbose`, `moves` may reach a key by other steps than the original does, and a mover with
no checkers gets `()`. With `r`, `best_move` resigns a race whose result is certain, for its full points.
`evaluate_cube_decision` takes no chances as `p`. An impossible board, die or key raises a NardyError.
"""

from nardy_core.adapters._backgammon import NotOffered
from nardy_core.adapters._stand_ins import board_from_position_key, moves
from nardy_core.adapters.gnubg_nn._boards import (
    board_from_position_id,
    c_bearoff,
    c_contact,
    c_crashed,
    c_over,
    c_race,
    classify,
    key_of_board,
    position_id,
)
from nardy_core.adapters.gnubg_nn._judging import (
    best_move,
    evaluate_cube_decision,
    p_0plus1,
    p_1sbear,
    p_1srace,
    p_bearoff,
    p_osr,
    p_prune,
    p_race,
    probabilities,
)
from nardy_core.adapters.gnubg_nn._match import Equities, Settings, roll
from nardy_core.adapters.gnubg_nn._races import bearoff_id_2_pos, bearoff_probabilities, one_checker_race
from nardy_core.adapters.gnubg_nn._rollouts import cubeful_rollout, ro_auto, ro_bearoff, ro_over, ro_race, rollout

__all__ = [
    "Trainer",
    "bearoff_id_2_pos",
    "bearoff_probabilities",
    "best_move",
    "bestmove",
    "board_from_position_id",
    "board_from_position_key",
    "boardfromid",
    "boardfromkey",
    "c_bearoff",
    "c_contact",
    "c_crashed",
    "c_over",
    "c_race",
    "classify",
    "cubeful_rollout",
    "equities",
    "evaluate_cube_decision",
    "key_of_board",
    "moves",
    "net_load",
    "net_save",
    "net_use",
    "one_checker_race",
    "p_0plus1",
    "p_1sbear",
    "p_1srace",
    "p_bearoff",
    "p_osr",
    "p_prune",
    "p_race",
    "position_id",
    "probabilities",
    "pub_best_move",
    "pub_eval_score",
    "ro_auto",
    "ro_bearoff",
    "ro_over",
    "ro_race",
    "roll",
    "rollout",
    "set",
]

set = Settings()
"""Keeps the score, the cube and the seed for the whole process, by `set.score`, `set.cube` and `set.seed`.

`set.ps`, `set.shortcuts` and `set.osdb` are ignored, and `set.equities` is not offered.
"""
equities = Equities()
"""`equities.value(x_away, o_away)` is the match equity of the first side, from -1 to 1."""
bestmove = best_move
"""Another name of `best_move`."""
boardfromid = board_from_position_id
"""Another name of `board_from_position_id`."""
boardfromkey = board_from_position_key
"""Another name of `board_from_position_key`."""

_ITS_WEIGHTS = "it is for GNU Backgammon's networks; `nardy train` and bots.Network are for ours"
Trainer = NotOffered("Trainer", _ITS_WEIGHTS)
net_load = NotOffered("net_load", _ITS_WEIGHTS)
net_save = NotOffered("net_save", _ITS_WEIGHTS)
net_use = NotOffered("net_use", _ITS_WEIGHTS)
pub_best_move = NotOffered("pub_best_move", "it asks pubeval, another engine; best_move asks ours")
pub_eval_score = NotOffered("pub_eval_score", "it asks pubeval, another engine; probabilities asks ours")
