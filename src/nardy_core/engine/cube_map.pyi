from collections.abc import Sequence

from typing_extensions import disjoint_base

from nardy_core.engine.appraiser import Appraiser

INPUTS: int

@disjoint_base
class CubeMap:
    def add(
        self,
        taken: Sequence[int | None],
        beavered: Sequence[int | None],
        appraisers: tuple[Appraiser | None, ...],
        level: int,
        offset: float,
        scale: float,
        inputs: Sequence[Sequence[float]],
    ) -> int: ...
    def checked(self, place: int | None) -> int: ...
