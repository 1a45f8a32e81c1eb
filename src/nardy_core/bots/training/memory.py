"""The positions that a run has lately played, with their targets, to draw batches from."""

import numpy as np
from numpy.typing import NDArray

from nardy_core.bots.networks.layers import RESULTS, SLOTS, Floats
from nardy_core.bots.networks.sights import levels_of
from nardy_core.bots.training.devices import Device
from nardy_core.bots.training.self_play import Lessons

# Batches come from the latest eighth of a run's positions, within bounds. Older targets are out of date.
_REMEMBERED_SHARE = 8
_FEWEST = 1 << 18


class Memory:
    """Its arrays are the device's."""

    def __init__(self, size: int, device: Device) -> None:
        self._levels = device.put(np.zeros((size, SLOTS), np.uint8))
        self._targets = device.put(np.zeros((size, RESULTS), np.float32))
        self._size, self._device, self._seen = size, device, 0

    def __bool__(self) -> bool:
        return self._seen > 0

    @property
    def is_varied(self) -> bool:
        """Whether it has seen enough to hold the rarer kinds of position."""
        return self._seen >= _FEWEST

    def add(self, lessons: Lessons) -> None:
        put = self._device.put
        places = put((self._seen + np.arange(len(lessons.rows))) % self._size)
        self._levels[places], self._targets[places] = put(levels_of(lessons.rows)), put(lessons.targets)
        self._seen += len(places)

    def sample(self, count: int, rng: np.random.Generator) -> tuple[NDArray[np.uint8], Floats]:
        """The levels and the targets of some positions, at random."""
        window = min(max(self._seen // _REMEMBERED_SHARE, _FEWEST), self._size, self._seen)
        places = self._device.put((self._seen - 1 - rng.integers(window, size=count)) % self._size)
        return self._levels.take(places, 0), self._targets.take(places, 0)
