from typing import Self, final

@final
class TwoSidedTable:
    def __new__(cls, payoffs: tuple[tuple[float, ...], ...], owner: int | None, beavers: bool) -> Self: ...
