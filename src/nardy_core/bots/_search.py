"""Looking ahead over the dice."""

import numpy as np
from numpy.typing import NDArray

from nardy_core import NardyError, Play, Position, Side, batch
from nardy_core._integers import checked_integer, checked_threads
from nardy_core._values import RollLike
from nardy_core.bots._evaluators import BATCH_SIZE, Bot, Rows, evaluator_of
from nardy_core.bots._inputs import require_position
from nardy_core.bots._judging import values_of
from nardy_core.engine.search import searching

MAX_DEPTH = 32


def search(
    rows: Rows, evaluator: Bot = "heuristic", *, depth: int = 1, batch_size: int = BATCH_SIZE, threads: int = 1
) -> NDArray[np.float64]:
    """White's value of each row before its roll, looking `depth` stages ahead.

    A finished game is worth its points, so the evaluator should count in points too. It gets only unfinished rows,
    at most `batch_size` at a time.
    """
    leaves = evaluator_of(evaluator, checked_integer(batch_size, "batch_size", 1))
    if leaves is None:
        raise NardyError("the random bot has no values to search with: give an evaluator, or 'heuristic'")
    threads, depth = checked_threads(threads), checked_integer(depth, "depth", 0, MAX_DEPTH)
    batch.turns(rows)  # A bad row is named now, and not after a long search of those before it.
    return values_of(searching(leaves, depth, threads), rows, np.float64, threads)


def rank_plays(
    position: Position, roll: RollLike | None = None, evaluator: Bot = "heuristic", *, depth: int = 0
) -> list[tuple[Play, float]]:
    """The legal plays, the mover's best first, each with White's value of it from a search `depth` stages further."""
    require_position(position)
    plays = position.plays(roll)
    values = search(batch.pack(play.position for play in plays), evaluator, depth=depth).tolist()
    return sorted(zip(plays, values, strict=True), key=lambda pair: pair[1], reverse=position.turn == Side.WHITE)
