from collections.abc import Sequence
from typing import Self, final

from nardy_core.engine.evaluator import NativeEvaluator

LADDER_LEVELS: int

@final
class Staked(NativeEvaluator):
    def __new__(
        cls,
        below: NativeEvaluator,
        payoffs: Sequence[Sequence[float]],
        owner: int | None,
        beavers: bool,
        lives: tuple[float, float],
        most_checkers: tuple[int, int] | None,
    ) -> Self: ...
