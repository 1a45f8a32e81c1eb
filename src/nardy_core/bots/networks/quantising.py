"""From a network's floats to the engine's integers.

Every scale is a power of two, and the largest at which no position can overflow a sum. So the same file gives the same
integers on every machine, and needs no limits while it is trained.
"""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy_core.bots.networks.layers import FIRST_WIDTH_STEP, SLOT_INPUTS, Layer, WeightsError, padded, rows_from_inputs
from nardy_core.engine.network.evaluators import SIZES, Net

_CHECKERS = 15
_MOST_SHORT = 2**15 - 1
_MOST_INT = 2**31 - 1
_FINEST_SCALE = 2.0**12
# A later layer's units count in 256ths, so they stop growing at 128.
_HIDDEN_SCALE = 256.0
_LOGIT_SCALE = SIZES["octave"] / log(2)


class IntegerLayer(NamedTuple):
    """It maps x to (x @ weights + biases) >> shift."""

    weights: NDArray[np.int16]
    biases: NDArray[np.int32]
    shift: int


class IntegerNetwork(NamedTuple):
    table: NDArray[np.int16]
    biases: NDArray[np.int16]
    layers: list[IntegerLayer]


def quantised(layers: Sequence[Layer]) -> IntegerNetwork:
    table = padded(rows_from_inputs(layers[0].weights), FIRST_WIDTH_STEP)
    biases = padded(layers[0].biases, FIRST_WIDTH_STEP)
    # Each row's rounding can add a half.
    scales = _largest_scale(_largest_sums(table, biases), _MOST_SHORT - len(table), _FINEST_SCALE).astype(np.float32)
    network = IntegerNetwork(np.rint(table * scales).astype(np.int16), np.rint(biases * scales).astype(np.int16), [])
    # A scout's one output is neither padded nor shifted: the engine divides it as a float.
    is_scout = len(layers[-1].biases) == 1
    step, last_scale = (1, 1.0) if is_scout else (SIZES["width_step"], _LOGIT_SCALE)
    for nth, layer in enumerate(layers[1:], 2):
        scale = _HIDDEN_SCALE if nth < len(layers) else last_scale
        weights = padded(layer.weights.astype(float), len(scales), step) * (scale / scales.astype(float))[:, None]
        name, sums = f"{'scout_' * is_scout}weight{nth - 1}", padded(layer.biases.astype(float), step) * scale
        network.layers.append(_integer_layer(name, weights, sums, not is_scout))
        scales = np.full(weights.shape[1], _HIDDEN_SCALE, np.float32)
    return network


def native(layers: Sequence[Layer]) -> Net:
    """The network as the engine runs it."""
    network = quantised(layers)
    parts = -(-len(network.table) // SIZES["part_slots"])
    table = np.zeros((parts, SIZES["part_stride"], *network.table.shape[1:]), np.int16)
    table[np.divmod(np.arange(len(network.table)), SIZES["part_slots"])] = network.table
    later = [(_in_pairs(layer.weights).tobytes(), layer.biases.tobytes(), layer.shift) for layer in network.layers]
    return Net(table.tobytes(), network.biases.tobytes(), later)


def _in_pairs(weights: NDArray[np.int16]) -> NDArray[np.int16]:
    return weights.reshape(-1, 2, weights.shape[1]).swapaxes(1, 2)


def _largest_sums(table: NDArray[np.floating], biases: NDArray[np.floating]) -> NDArray[np.floating]:
    """A bound on each unit's sum. A side's checkers can add no more than 15 of the largest share that any one has."""
    sizes, board_slots = np.abs(table[:, 1:]), 2 * SIZES["part_slots"]
    shares = sizes[:board_slots].reshape(2, -1, *sizes.shape[1:]).max(1) / np.arange(1, SLOT_INPUTS + 1)[:, None]
    return np.asarray(_CHECKERS * shares.max(1).sum(0) + sizes[board_slots:].max(1).sum(0, float) + np.abs(biases))


def _largest_scale(size: NDArray[np.floating] | float, limit: float, finest: float) -> NDArray[np.float64]:
    """The largest power of two, up to `finest`, that keeps `size` within `limit`."""
    return np.asarray(np.ldexp(0.5, np.frexp(limit / np.maximum(size, limit / finest))[1]))


def _integer_layer(
    name: str, weights: NDArray[np.floating], biases: NDArray[np.floating], rounds: bool
) -> IntegerLayer:
    # The worst case has every input at its most, and every weight rounded outwards.
    largest_total = (_MOST_SHORT * np.abs(weights).sum(0) + np.abs(biases) + 1).max()
    room = _MOST_INT - _MOST_SHORT * len(weights)
    scale = float(
        min(_largest_scale(np.abs(weights).max(), _MOST_SHORT, 2.0**30), _largest_scale(largest_total, room, 2.0**30))
    )
    if scale < 1:
        raise WeightsError(f"the weights up to '{name}' are too large for the engine's 16-bit arithmetic")
    biases = np.rint(biases * scale) + (scale // 2 if rounds else 0)
    return IntegerLayer(np.rint(weights * scale).astype(np.int16), biases.astype(np.int32), int(scale).bit_length() - 1)
