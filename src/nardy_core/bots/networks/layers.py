"""A network as plain numbers, and the shapes that they must have."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nardy_core import NardyError
from nardy_core.engine.network.evaluators import SIZES

Floats: TypeAlias = NDArray[np.float32]

RESULTS = SIZES["results"]
SIDES_SWAPPED = [3, 4, 5, 0, 1, 2, 6]
"""Reorders the seven results, so that the other side's three come first."""
SLOTS = SIZES["parts"] * SIZES["part_slots"]
FIRST_SLOTS = SIZES["fewer_parts"] * SIZES["part_slots"]
"""Those of version 1. The house rules come next."""
FIRST_SCOUT_SLOTS = 2 * SIZES["part_slots"] + SIZES["turn_slots"]
SCOUT_SLOTS = [*range(FIRST_SCOUT_SLOTS), *range(FIRST_SLOTS, FIRST_SLOTS + SIZES["house_slots"])]
"""Which of the judge's slots a scout gets."""
# A slot at level n has its first n inputs on.
SLOT_INPUTS = SIZES["levels"] - 1
FIRST_WIDTH_STEP = SIZES["first_width_step"]
MOST_UNITS = SIZES["most_units"]
MOST_LATER_UNITS = SIZES["most_later_units"]
MOST_LAYERS = SIZES["most_layers"] + 1


class WeightsError(NardyError):
    """A file that does not hold a network which this release can run, or that holds one for another game."""


class Layer(NamedTuple):
    """It maps x to x @ weights + biases. Every layer but a network's last is followed by a ReLU."""

    weights: Floats
    biases: Floats


class Weights(NamedTuple):
    """`judge` gives the chances. `scout`, which may be empty, is a quick guess at which plays deserve judging."""

    judge: tuple[Layer, ...]
    scout: tuple[Layer, ...]


def inputs_at(levels: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """From a row of levels for each position to a row of inputs."""
    steps = np.arange(SLOT_INPUTS, dtype=np.uint8, like=levels)
    return (levels[:, :, None] > steps).reshape(-1, levels.shape[1] * SLOT_INPUTS)


def rows_from_inputs(weights: Floats) -> Floats:
    """A first layer's weights as the table that the engine uses: (slot, level, unit), with zeros at level 0."""
    steps = weights.reshape(-1, SLOT_INPUTS, weights.shape[1])
    table = np.zeros((len(steps), SLOT_INPUTS + 1, weights.shape[1]), np.float32)
    for level in range(SLOT_INPUTS):  # Several times quicker than cumsum.
        np.add(table[:, level], steps[:, level], out=table[:, level + 1])
    return table


def inputs_from_rows(table: Floats) -> Floats:
    return np.diff(table, axis=1).reshape(-1, table.shape[2])


def padded(array: NDArray[np.floating], *steps: int) -> NDArray[np.floating]:
    """The array with zeros after it, to a multiple of each step along the last axes."""
    steps = (1,) * (array.ndim - len(steps)) + steps
    missing = [(0, -length % step) for length, step in zip(array.shape, steps, strict=True)]
    return np.pad(array, missing) if np.any(missing) else array
