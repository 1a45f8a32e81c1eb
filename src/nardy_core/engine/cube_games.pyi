from typing import Self, final

from nardy_core.engine.cube_map import CubeMap
from nardy_core.engine.games import Seats

MOST_DRAWS: int

@final
class CubeSeats(Seats):
    def __new__(
        cls,
        first: object,
        second: object,
        map: CubeMap,
        first_place: int,
        plays_for_stakes: tuple[bool, ...],
        is_opening: bool,
        swaps_colours: bool,
    ) -> Self: ...
