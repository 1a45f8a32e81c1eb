from collections.abc import Sequence
from typing import Self, final

from nardy_core.engine.evaluator import Evaluator

LADDER_LEVELS: int

@final
class Staked(Evaluator):
    def __new__(
        cls,
        below: Evaluator,
        payoffs: Sequence[Sequence[float]],
        owner: int | None,
        beavers: bool,
        lives: tuple[float, float],
        most_checkers: tuple[int, int] | None,
    ) -> Self: ...
