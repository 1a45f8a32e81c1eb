from typing import Self, final

from nardy_core.engine.evaluator import NativeEvaluator

LADDER_LEVELS: int

@final
class Appraiser(NativeEvaluator):
    def __new__(
        cls,
        below: NativeEvaluator,
        payoffs: tuple[tuple[float, ...], ...] | None = None,
        owner: int | None = None,
        beavers: bool = False,
        lives: tuple[float, float] = ...,
        most_checkers: tuple[int, int] | None = None,
        point: float = 1,
        is_exact: bool = True,
    ) -> Self: ...
