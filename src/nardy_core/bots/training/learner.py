"""A network in floats, which learns by gradient descent."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from nardy_core.bots.networks.layers import FIRST_WIDTH_STEP, SLOT_INPUTS, Floats, Layer, inputs_at, padded
from nardy_core.bots.training.devices import Device
from nardy_core.bots.training.optimizer import Optimizer

# An input counts as common if it is on in this share of the positions.
_COMMON = 0.02
# What the loss charges for the first layer's outputs. The engine skips the units that are off.
_COST_OF_ACTIVITY = 1e-6


def whole_widths(widths: Sequence[int]) -> list[int]:
    """The engine would fill the first layer up with idle units, so those may as well learn."""
    return [widths[0] + -widths[0] % FIRST_WIDTH_STEP, *widths[1:]]


def random_layers(slots: int, widths: Sequence[int], rng: np.random.Generator) -> tuple[Layer, ...]:
    widths = whole_widths(widths)
    # Only a slot's first two inputs start out apart from zero, since a high stack would add up their noise.
    first = np.zeros((slots, SLOT_INPUTS, widths[0]))
    first[:, :2] = rng.normal(0, 0.08, first[:, :2].shape)
    later = [rng.normal(0, (1 / inputs) ** 0.5, (inputs, outputs)) for inputs, outputs in pairwise(widths)]
    later[-1] /= 4
    matrices = [first.reshape(-1, widths[0]), *later]
    return tuple(Layer(matrix.astype(np.float32), np.zeros(matrix.shape[1], np.float32)) for matrix in matrices)


def widened(layers: Sequence[Layer], widths: Sequence[int]) -> tuple[Layer, ...]:
    """The same network with idle units added, so that the layers before the last have these widths."""
    inputs = [len(layers[0].weights), *widths]
    return tuple(
        Layer(padded(weights, above, below), padded(biases, below))
        for (weights, biases), above, below in zip(layers, inputs, [*widths, len(layers[-1].biases)], strict=True)
    )


class Learner:
    """Call `forward` on a batch, and then `learn` with the loss's gradient by each of its outputs.

    `usual` are the levels of positions like those that it will learn from. Layers that lack weights for their last
    slots get zeros for them. The arrays of `forward` and `learn` are the device's, and all others numpy's.
    """

    def __init__(self, layers: Sequence[Layer], usual: NDArray[np.uint8], device: Device) -> None:
        first, second, *others = layers
        inputs = usual.shape[1] * SLOT_INPUTS
        first = Layer(padded(first.weights, inputs, FIRST_WIDTH_STEP), padded(first.biases, FIRST_WIDTH_STEP))
        second = second._replace(weights=padded(second.weights, FIRST_WIDTH_STEP, 1))
        # A layer's biases are the last row of its matrix.
        matrices = [np.ascontiguousarray(np.vstack(layer), np.float32) for layer in (first, second, *others)]
        commons = [np.ones(len(matrix), bool) for matrix in matrices]
        commons[0][:-1] = inputs_at(usual).mean(0) > _COMMON
        self._device, self._matrices = device, [device.put(matrix) for matrix in matrices]
        self._optimizers = [Optimizer(*pair, device) for pair in zip(self._matrices, commons, strict=True)]
        self._inputs = device.inputs(device.put(usual[:0]))
        self._hidden: list[Floats] = []

    def layers(self) -> tuple[Layer, ...]:
        return tuple(Layer(matrix[:-1], matrix[-1]) for matrix in map(self._device.fetched, self._matrices))

    def forward(self, levels: NDArray[np.uint8]) -> Floats:
        self._inputs, self._hidden = self._device.inputs(levels), []
        sums = self._inputs.times(self._matrices[0][:-1])
        sums += self._matrices[0][-1]
        for matrix in self._matrices[1:]:
            self._hidden.append(np.maximum(sums, np.zeros_like(sums[:1]), out=sums))
            sums = sums @ matrix[:-1]
            sums += matrix[-1]
        return sums

    def revive(self, levels: NDArray[np.uint8], rng: np.random.Generator) -> "Learner":
        """A learner with the same outputs for these rows, in which each unit that none of them turns on starts anew.

        Such a unit gets no gradient, so it would stay idle for good. A long run leaves up to a third of them so.
        """
        self.forward(self._device.put(levels))
        layers = self.layers()
        activities = [self._device.fetched((outputs > 0).sum(0)) for outputs in self._hidden]
        fresh = random_layers(levels.shape[1], [len(layer.biases) for layer in layers], rng)
        idle_units = [activity == 0 for activity in activities]
        for nth, idle in enumerate(idle_units):
            layers[nth].weights[:, idle], layers[nth].biases[idle] = fresh[nth].weights[:, idle], 0
        # With no say yet in the layer above, they change no output.
        for nth, idle in enumerate(idle_units):
            layers[nth + 1].weights[idle] = 0
        # The engine skips the first layer's units in pairs, so those that are seldom on go side by side.
        first, second, *others = layers
        order = np.argsort(activities[0], kind="stable")
        first, second = Layer(first.weights[:, order], first.biases[order]), Layer(second.weights[order], second.biases)
        return Learner([first, second, *others], levels, self._device)

    def learn(self, errors: Floats, rate: float) -> None:
        ones = np.ones_like(errors[:, 0])
        for nth, inputs in reversed(list(enumerate(self._hidden, 1))):
            gradient = np.vstack([inputs.T @ errors, ones @ errors])
            errors = np.dot(errors, self._matrices[nth][:-1].T)
            if nth == 1 and len(self._hidden) > 1:
                errors += np.float32(_COST_OF_ACTIVITY / len(errors))
            errors *= inputs > 0
            self._optimizers[nth].step(gradient, rate)
        self._optimizers[0].step(np.vstack([self._inputs.transposed_times(errors), ones @ errors]), rate)
