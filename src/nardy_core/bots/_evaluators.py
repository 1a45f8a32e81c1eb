"""What a bot is, and the one place where a user's evaluator is called and its answer checked."""

from collections.abc import Callable
from functools import partial
from typing import Final, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy_core import NardyError, batch
from nardy_core.bots._heuristic import heuristic
from nardy_core.bots._judging import PythonEvaluator
from nardy_core.engine.evaluator import Evaluator as EngineEvaluator
from nardy_core.engine.heuristic import HEURISTIC
from nardy_core.errors import excerpt

Rows: TypeAlias = NDArray[np.void]
Evaluator: TypeAlias = Callable[[Rows], ArrayLike]
"""Takes rows, and gives White's value of each."""
Bot: TypeAlias = Evaluator | Literal["heuristic", "random"]
"""An evaluator, which plays to its best child, or the name of a built-in bot."""

BATCH_SIZE = 16384
BUILT_IN: Final = ("heuristic", "random")


class EvaluatorError(NardyError):
    """An evaluator gave something other than one finite number for each row."""


def evaluator_of(bot: Bot, batch_size: int = BATCH_SIZE) -> EngineEvaluator | None:
    """A bot as the engine takes it, which is None for the random bot."""
    if callable(bot):
        return HEURISTIC if bot is heuristic else PythonEvaluator(partial(_checked_values, bot), batch_size)
    if not isinstance(bot, str):
        raise TypeError(f"a bot is a function from rows to values, or a built-in bot's name, not {type(bot).__name__}")
    if bot not in BUILT_IN:
        raise NardyError(f"unknown bot {excerpt(bot)}: the built-in ones are {' and '.join(BUILT_IN)}")
    return HEURISTIC if bot == "heuristic" else None


def _checked_values(evaluator: Evaluator, rows: Rows) -> NDArray[np.floating]:
    answer = evaluator(rows)
    wanted = f"an evaluator must return one number for each row, here of shape ({len(rows)},)"
    try:
        values = np.asarray(answer)
    except (TypeError, ValueError, RuntimeError) as error:
        raise EvaluatorError(f"{wanted}, but numpy cannot read its {type(answer).__name__}: {error}") from error
    if values.dtype.kind not in "fiub":
        raise EvaluatorError(f"{wanted}, not {excerpt(answer)}")
    if values.shape != rows.shape:
        raise EvaluatorError(f"{wanted}, not of shape {values.shape}")
    if not (finite := np.isfinite(values)).all():
        row = int(finite.argmin())
        found = "NaN" if np.isnan(values[row]) else "an infinite value"
        raise EvaluatorError(f"the evaluator returned {found} for row {row}, {batch.unpack(rows[row : row + 1])[0]}")
    return values
