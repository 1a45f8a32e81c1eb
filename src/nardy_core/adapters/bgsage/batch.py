"""The analyzer's answers for many positions, each a dict of its arguments. The two filters are ignored."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from typing import Any, TypeAlias, TypeVar

from nardy_core._cores import all_cores
from nardy_core.adapters.bgsage.analyzer import BgBotAnalyzer
from nardy_core.adapters.bgsage.types import CheckerPlayResult, CubeActionResult, PositionEval, PostMoveAnalysis
from nardy_core.bots import Bot

__all__ = ["PositionEval", "batch_checker_play", "batch_cube_action", "batch_evaluate", "batch_post_move_evaluate"]

_Answer = TypeVar("_Answer")
_Positions: TypeAlias = Iterable[Mapping[str, Any]]

_STAKES = ("cube_value", "cube_owner", "away1", "away2", "is_crawford")


def _each(
    method: Callable[..., _Answer], needed: tuple[str, ...], positions: _Positions, level: str, weights: Bot | None,
    threads: int, **rules: bool,
) -> list[_Answer]:  # fmt: skip
    analyzer = BgBotAnalyzer(weights, level, parallel_threads=1)

    def answer(given: Mapping[str, Any]) -> _Answer:
        stakes = {name: given[name] for name in _STAKES if name in given}
        return method(analyzer, *(given[name] for name in needed), **stakes, **rules)

    with ThreadPoolExecutor(threads or all_cores()) as pool:
        return list(pool.map(answer, positions))


def batch_checker_play(
    positions: _Positions, eval_level: str = "1ply", weights: Bot | None = None, *, n_threads: int = 0,
    filter_max_moves: int = 5, filter_threshold: float = 0.08, jacoby: bool = True,
) -> list[CheckerPlayResult]:  # fmt: skip
    """`checker_play` for each position, a dict with its `board`, `die1` and `die2`."""
    needed = "board", "die1", "die2"
    return _each(BgBotAnalyzer.checker_play, needed, positions, eval_level, weights, n_threads, jacoby=jacoby)


def batch_post_move_evaluate(
    positions: _Positions, eval_level: str = "1ply", weights: Bot | None = None, *, n_threads: int = 0,
    filter_max_moves: int = 5, filter_threshold: float = 0.08, jacoby: bool = True,
) -> list[PostMoveAnalysis]:  # fmt: skip
    """`post_move_analytics` for each position, a dict with its `board`."""
    method = BgBotAnalyzer.post_move_analytics
    return _each(method, ("board",), positions, eval_level, weights, n_threads, jacoby=jacoby)


def batch_cube_action(
    positions: _Positions, eval_level: str = "1ply", weights: Bot | None = None, *, n_threads: int = 0,
    filter_max_moves: int = 5, filter_threshold: float = 0.08, jacoby: bool = True, beaver: bool = True,
) -> list[CubeActionResult]:  # fmt: skip
    """`cube_action` for each position, a dict with its `board`."""
    method = BgBotAnalyzer.cube_action
    return _each(method, ("board",), positions, eval_level, weights, n_threads, jacoby=jacoby, beaver=beaver)


def batch_evaluate(
    positions: _Positions, eval_level: str = "1ply", weights: Bot | None = None, *, n_threads: int = 0,
    filter_max_moves: int = 5, filter_threshold: float = 0.08, jacoby: bool = True, beaver: bool = True,
) -> list[PositionEval]:  # fmt: skip
    """The figures of `batch_cube_action`, with the equity of the best action as `cubeful_equity`."""
    found = batch_cube_action(positions, eval_level, weights, n_threads=n_threads, jacoby=jacoby, beaver=beaver)
    figures: Iterable[dict[str, Any]] = (vars(each) | {"cubeful_equity": each.optimal_equity} for each in found)
    return [PositionEval(*(each[field.name] for field in fields(PositionEval))) for each in figures]
