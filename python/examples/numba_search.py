"""A small search in Numba: the best play of a roll, by looking at every reply and judging with the network.

python numba_search.py "short 24:2,13:5,8:3,6:5/24:2,13:5,8:3,6:5 w" 3-1
"""

import sys

import numpy as np
from numba import njit
from numpy.typing import NDArray

from nardy_core import Position, batch, parse_roll
from nardy_core.adapters import numba as engine


@njit(cache=True, nogil=True)
def value_before_roll(position: NDArray[np.uint8], replies: NDArray[np.uint8]) -> float:
    """White's mean value over the 21 rolls, when the side on turn makes its best play of each."""
    if engine.is_over(position):
        return float(engine.points(position))
    is_white, total = engine.turn(position) == 0, 0.0
    for (first, second), chance in zip(engine.ROLLS, engine.ROLL_CHANCES):  # noqa: B905
        count = engine.successors(position, first, second, replies)
        values = engine.values(replies[:count])
        total += chance * (values.max() if is_white else values.min())
    return total


@njit(cache=True, nogil=True)
def values_of_plays(position: NDArray[np.uint8], first: int, second: int) -> NDArray[np.float64]:
    """In the order of `Position.plays`."""
    plays, replies = engine.new_rows(engine.PLAY_ROOM), engine.new_rows(engine.PLAY_ROOM)
    count = engine.successors(position, first, second, plays)
    return np.array([value_before_roll(play, replies) for play in plays[:count]])


def main(text: str = str(Position.start("short")), dice: str = "3-1") -> None:
    position, roll = Position.parse(text), parse_roll(dice)
    values = values_of_plays(engine.as_bytes(batch.pack([position]))[0], *roll)
    best = values.argmin() if position.turn else values.argmax()
    print(f"{position.plays(roll)[best]} {values[best]:+.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
