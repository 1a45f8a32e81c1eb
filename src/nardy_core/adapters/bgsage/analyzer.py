"""bgsage's analyzer, as a view of the Advisor. Its n plies are our depth n - 1."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from threading import Event
from typing import Any, TypeAlias

from nardy_core import NardyError, Position, Side, parse_roll
from nardy_core._cores import all_cores
from nardy_core.adapters._backgammon import (
    FIVE_OF_SEVEN,
    POINTS_OF_SEVEN,
    NotOffered,
    five_chances,
    wager_at,
)
from nardy_core.adapters.bgsage import luck
from nardy_core.adapters.bgsage._terms import board_at, owner_named, position_of
from nardy_core.adapters.bgsage.board import classify_game_plans
from nardy_core.adapters.bgsage.types import (
    CheckerPlayResult,
    CubeActionResult,
    LuckResult,
    MoveAnalysis,
    PostMoveAnalysis,
    Probabilities,
)
from nardy_core.bots import Advisor, Bot, bearoff
from nardy_core.bots.internal import Stage, Standing, Wager, cube_standing, is_network, standing, standings_after
from nardy_core.errors import excerpt
from nardy_core.position import ROLL_CHANCES, require_unfinished
from nardy_core.table import Action

__all__ = ["BgBotAnalyzer", "RolloutCancelled", "create_analyzer"]

_Board: TypeAlias = Sequence[int]
_Progress: TypeAlias = Callable[..., object] | None

_LEVELS: dict[str, dict[str, Any]] = {
    **{f"{depth + 1}ply": {"depth": depth} for depth in range(4)},
    **{f"truncated{number}": {"rollout": "truncated"} for number in (1, 2, 3)},
    "rollout": {"rollout": "full"},
}
# These tune the original's search and rollouts. Ours tune themselves, and stop when the answer is clear.
TUNING = frozenset(
    """filter_max_moves filter_threshold n_trials decision_ply truncation_ply late_ply late_threshold bearoff_db
    checker checker_late cube cube_late ultra_late_threshold cubeful_trial_moves cubeful_late_threshold
    prefilter_threshold target_se max_batches""".split()  # noqa: SIM905
)
_ACTIONS = {Action.TAKE: "Double/Take", Action.DROP: "Double/Pass", Action.BEAVER: "Double/Beaver"}
_ROLLED = "Rollout"
_PIPS_A_ROLL = 49 / 6


class RolloutCancelled(Exception):
    """`cancel` was called."""


class BgBotAnalyzer:
    """Judges plays and cube decisions at an `eval_level`. `weights` may be a `bots.Network`. Threads may share one."""

    def __init__(
        self,
        weights: Bot | None = None,
        eval_level: str = "1ply",
        cubeful: bool = True,
        *,
        parallel_threads: int = 0,
        truncation_depth: int = 0,
        seed: int = 42,
        **tuning: object,
    ) -> None:
        if unknown := tuning.keys() - TUNING:
            raise TypeError(f"BgBotAnalyzer takes no argument {excerpt(min(unknown))}")
        if eval_level not in _LEVELS:
            raise NardyError(f"unknown eval_level {excerpt(eval_level)}: choose from {', '.join(_LEVELS)}")
        if not (weights is None or is_network(weights)):
            NotOffered("bgsage's weights", "give None, or a bots.Network")()
        level = _LEVELS["truncated1" if eval_level == "rollout" and truncation_depth else eval_level]
        self._advisor = Advisor(weights or "network", **level, seed=seed, threads=parallel_threads or all_cores())
        self._is_cubeful, self._cancelled = cubeful, Event()

    def cancel(self) -> None:
        """Rollouts raise RolloutCancelled after their next round of games, until `reset_cancel`."""
        self._cancelled.set()

    def reset_cancel(self) -> None:
        """Lets rollouts run again after `cancel`."""
        self._cancelled.clear()

    def set_seed(self, seed: int) -> None:
        """Sets the dice of later rollouts."""
        self._advisor = replace(self._advisor, seed=seed)

    def epc(self, board: _Board, player: int = 0) -> float | None:
        """The effective pip count of the viewer, or of player 1, once both sides are at home."""
        position = position_of(board)
        if any(point > 6 for side in Side for point in position.checkers(side)):
            return None
        return bearoff.mean_rolls(position.checkers(player), rules=position.rules) * _PIPS_A_ROLL

    def checker_play(
        self,
        board: _Board,
        die1: int,
        die2: int,
        cube_value: int = 1,
        cube_owner: str = "centered",
        include_game_plans: bool = False,
        progress_callback: _Progress = None,
        *,
        away1: int = 0,
        away2: int = 0,
        is_crawford: bool = False,
        jacoby: bool = True,
        beaver: bool = True,
        force_boards: Sequence[_Board] | None = None,
        finalize_progress: _Progress = None,
    ) -> CheckerPlayResult:
        """Every play, the best first. Those that lead to `force_boards` are judged in full, however poor they are."""
        if include_game_plans:
            classify_game_plans()
        position, roll = position_of(board), parse_roll((die1, die2))
        wager = wager_at(away1, away2, cube_value, owner_named(cube_owner), is_crawford, jacoby, beaver)
        forced = {tuple(each) for each in force_boards or ()}
        boards = {play.position: board_at(play.position) for play in position.plays(roll)}
        wanted = {after for after, counts in boards.items() if tuple(counts) in forced}
        stage = Stage(position, roll, wager if self._is_cubeful else None)
        found = standings_after(self._advisor, stage, wanted, self._on_round(progress_callback, []))
        moves = [_move(boards[play.position], each, found[0][1].value) for play, each in found]
        return CheckerPlayResult(moves, [*board], die1, die2, moves[0].eval_level if moves else self._level)

    def post_move_analytics(
        self,
        board: _Board,
        cube_owner: str = "centered",
        cube_value: int = 1,
        *,
        away1: int = 0,
        away2: int = 0,
        is_crawford: bool = False,
        jacoby: bool = True,
        progress_callback: _Progress = None,
    ) -> PostMoveAnalysis:
        """For the viewer, whose opponent is about to roll."""
        wager = wager_at(away1, away2, cube_value, owner_named(cube_owner), is_crawford, jacoby, True)
        position, on_round = position_of(board, Side.BLACK), self._on_round(progress_callback)
        found = standing(self._advisor, position, wager if self._is_cubeful else None, on_round)
        probs = Probabilities(*five_chances(found.chances))
        return PostMoveAnalysis(
            probs, probs.equity, found.value, self._level, found.error_of(POINTS_OF_SEVEN), found.error
        )

    def cube_action(
        self,
        board: _Board,
        cube_value: int = 1,
        cube_owner: str = "centered",
        *,
        away1: int = 0,
        away2: int = 0,
        is_crawford: bool = False,
        jacoby: bool = True,
        beaver: bool = True,
        incl_2ply_details: bool = False,
        progress_callback: _Progress = None,
    ) -> CubeActionResult:
        """For the viewer, before his roll. The details are the best play of each roll, with and without a double."""
        require_unfinished(position := position_of(board))
        wager = wager_at(away1, away2, cube_value, owner_named(cube_owner), is_crawford, jacoby, beaver)
        found, held = cube_standing(self._advisor, position, wager, self._on_round(progress_callback))
        probs, details = Probabilities(*five_chances(found.chances)), None
        if incl_2ply_details:
            taken = wager_at(away1, away2, 2 * cube_value, Side.BLACK, is_crawford, jacoby, beaver)
            scale = 1 if wager.away else 2  # As in the original, a match's stay on the scale of the doubled cube.
            details = {"nd": self._by_roll(position, wager, 1), "dt": self._by_roll(position, taken, scale)}
        return CubeActionResult(
            probs=probs,
            cubeless_equity=probs.equity,
            equity_nd=found.no_double,
            equity_dt=found.take,
            equity_dp=found.drop,
            should_double=found.doubles,
            should_take=found.answer != Action.DROP,
            optimal_equity=min(found.take, found.drop) if found.doubles else found.no_double,
            optimal_action=_ACTIONS[found.answer] if found.doubles else "No Double",
            eval_level=_ROLLED if held.line else _plies(held.depth),
            is_beaver=found.answer == Action.BEAVER,
            cubeless_se=held.error_of(POINTS_OF_SEVEN),
            equity_nd_se=held.error,
            equity_dt_se=found.take_error,
            details=details,
        )

    def roll_luck(
        self,
        board: _Board,
        die1: int,
        die2: int,
        *,
        cube_value: int = 1,
        cube_owner: str = "centered",
        away1: int = 0,
        away2: int = 0,
        is_crawford: bool = False,
        jacoby: bool = True,
        beaver: bool = True,
        is_opening_roll: bool = False,
    ) -> LuckResult | None:
        """How much better the roll was for the viewer than the mean of all."""
        score: dict[str, Any] = {"away1": away1, "away2": away2, "is_crawford": is_crawford}
        cube = self.cube_action(
            board, cube_value, cube_owner, **score, jacoby=jacoby, beaver=beaver, incl_2ply_details=True
        )
        return luck.roll_luck(cube, die1, die2, is_opening_roll=is_opening_roll)

    @property
    def _level(self) -> str:
        return _ROLLED if self._advisor.rollout else _plies(self._advisor.depth)

    def _on_round(self, progress: _Progress, *more: object) -> Callable[[int, int], None]:
        def tell(done: int, most: int) -> None:
            if self._cancelled.is_set():
                raise RolloutCancelled
            if progress:
                progress(done, most, *more)

        return tell

    def _by_roll(self, position: Position, wager: Wager, scale: int) -> list[dict[str, Any]]:
        depth = 0 if self._advisor.rollout else max(self._advisor.depth - 1, 0)
        advisor, rolls = replace(self._advisor, depth=depth, rollout=None), sorted(ROLL_CHANCES, key=_doubles_first)
        return [
            {
                "die1": low,
                "die2": high,
                "checkers": board_at(best.play.position),
                "cubeful_equity": scale * best.value,
                "probs": five_chances(best.chances or ()),
            }
            for (high, low), (best, *_) in zip(
                rolls, (plays[:1] for plays in advisor.plays_of((position, roll, wager) for roll in rolls)), strict=True
            )
        ]


def _doubles_first(roll: tuple[int, int]) -> tuple[bool, int, int]:
    high, low = roll
    return high != low, low, high


def _plies(depth: int) -> str:
    return f"{depth + 1}-ply"


def _move(board: list[int], found: Standing, best: float) -> MoveAnalysis:
    probs, level = Probabilities(*five_chances(found.chances)), _ROLLED if found.line else _plies(found.depth)
    errors = [found.error_of(weights) or 0.0 for weights in FIVE_OF_SEVEN] if found.line else None
    return MoveAnalysis(
        board, found.value, probs.equity, probs, found.value - best, level, None, None, found.error, errors
    )


def create_analyzer(
    level: str = "1ply", weights: Bot | None = None, cubeful: bool = True, **kwargs: Any
) -> BgBotAnalyzer:
    """A `BgBotAnalyzer` of this level."""
    return BgBotAnalyzer(weights, level, cubeful, **kwargs)
