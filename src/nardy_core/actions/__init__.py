"""One fixed action space for learning, a step at a time, in all rule sets.

Action a below 25 moves a checker from point a + 1 (25 is the bar) by the larger or only die. Action 25 + a moves it by
the smaller die, and action 50 is the pass. A half-made play is (rows, rolls, steps): the position and the roll that it
began with, and the actions taken so far as an (N, 3) integer array padded with -1. `steps=None` means none yet.
"""

from nardy_core.actions._batch import mask, observation_size, observe, step
from nardy_core.actions._meaning import (
    BEAVER,
    COUNT,
    COUNT_WITH_CUBE,
    DOUBLE,
    DROP,
    NO_DOUBLE,
    PASS,
    TAKE,
    decode,
    encode,
)

__all__ = [
    "BEAVER",
    "COUNT",
    "COUNT_WITH_CUBE",
    "DOUBLE",
    "DROP",
    "NO_DOUBLE",
    "PASS",
    "TAKE",
    "decode",
    "encode",
    "mask",
    "observation_size",
    "observe",
    "step",
]
