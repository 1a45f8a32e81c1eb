"""What a bot is, and the one place where a user's evaluator is called and its answer checked."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Final, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy_core import NardyError, batch
from nardy_core.bots._judging import PythonEvaluator
from nardy_core.bots.evaluating.heuristic import heuristic
from nardy_core.bots.evaluating.policies import PythonPolicy
from nardy_core.bots.networks.network import is_network, network_evaluator
from nardy_core.bots.networks.sights import families_in
from nardy_core.engine.evaluator import NativeEvaluator
from nardy_core.engine.heuristic import HEURISTIC
from nardy_core.errors import excerpt

Rows: TypeAlias = NDArray[np.void]
Evaluator: TypeAlias = Callable[[Rows], ArrayLike]
"""Takes rows, and gives White's value of each."""


@dataclass(frozen=True, slots=True)
class Policy:
    """A bot that makes its own plays. Like `choose`, `function` takes rows and rolls, and gives the child of each.

    The rolls are (0, 0) where dice are owed, and no game is finished. An illegal child raises IllegalPlayError. A
    policy gives no values, so it cannot serve in a search.
    """

    function: Callable[[Rows, NDArray[np.int8]], Rows]

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise TypeError(f"a Policy needs a function from rows and rolls to rows, not {excerpt(self.function)}")


Bot: TypeAlias = Evaluator | Policy | Literal["network", "heuristic", "random"]
"""An evaluator, which plays to its best child; a policy; or the name of a built-in bot."""

BATCH_SIZE = 16384
BUILT_IN: Final = ("network", "heuristic", "random")


class EvaluatorError(NardyError):
    """An evaluator gave something other than one finite number for each row, or a policy other than one row."""


def checked_bot(bot: Bot) -> Bot:
    if isinstance(bot, str) and bot not in BUILT_IN:
        raise NardyError(
            f"unknown bot {excerpt(bot)}: the built-in ones are {', '.join(BUILT_IN)}, "
            "and a file of weights is given as bots.Network.load(path)"
        )
    if not (isinstance(bot, str | Policy | NativeEvaluator) or callable(bot)):
        raise TypeError(
            f"a bot is a function from rows to values, a Policy, or a built-in bot's name, not {type(bot).__name__}"
        )
    return bot


def evaluator_of(bot: Bot, rows: Rows, batch_size: int = BATCH_SIZE) -> NativeEvaluator | None:
    """A bot as the engine takes it, for the games that these rows are of. That is None for the random bot."""
    if is_network(checked_bot(bot)):
        return network_evaluator(bot, families_in(rows))
    if isinstance(bot, NativeEvaluator):
        return bot
    if isinstance(bot, Policy):
        return PythonPolicy(partial(_checked_children, bot))
    if isinstance(bot, str):
        return None if bot == "random" else HEURISTIC
    return HEURISTIC if bot is heuristic else PythonEvaluator(partial(_checked_values, bot), batch_size)


def judge_of(bot: Bot, rows: Rows, batch_size: int = BATCH_SIZE) -> NativeEvaluator:
    """`evaluator_of` where values are needed, and not only plays."""
    require_values(bot)
    judge = evaluator_of(bot, rows, batch_size)
    assert judge
    return judge


def require_values(bot: Bot) -> None:
    if isinstance(checked_bot(bot), Policy) or (isinstance(bot, str) and bot == "random"):
        kind = "a Policy" if isinstance(bot, Policy) else "the random bot"
        raise NardyError(f"{kind} has no values to search with: give an evaluator, 'network' or 'heuristic'")


def _checked_children(policy: Policy, rows: Rows, rolls: NDArray[np.int8]) -> Rows:
    children = policy.function(rows, rolls)
    if not isinstance(children, np.ndarray) or children.dtype != batch.POSITION or children.shape != rows.shape:
        is_array = isinstance(children, np.ndarray)
        given = f"one of {children.dtype} and shape {children.shape}" if is_array else type(children).__name__
        raise EvaluatorError(
            f"a policy must return an array of batch.POSITION, here of shape {rows.shape}, not {given}"
        )
    return children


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
