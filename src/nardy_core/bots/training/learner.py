"""A network in floats, which learns by gradient descent."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from nardy_core.bots._layers import (
    FIRST_WIDTH_STEP,
    SLOT_INPUTS,
    Floats,
    Layer,
    inputs_from_rows,
    padded,
    rows_from_inputs,
)
from nardy_core.bots.training._first_layer import FirstLayer, adam_steps

# `damping` is Adam's epsilon. It is large, so that an input which is seldom on does not take full steps on noise.
_ADAM = {"decay": 0.01, "mean_memory": 0.9, "square_memory": 0.998, "damping": 1e-6}
_WARM_UP_STEPS = 200


def random_layers(slots: int, widths: Sequence[int], rng: np.random.Generator) -> tuple[Layer, ...]:
    # The engine would fill the first layer up with idle units, so those may as well learn.
    widths = [widths[0] + -widths[0] % FIRST_WIDTH_STEP, *widths[1:]]
    # Only a slot's first two inputs start out apart from zero, since a high stack would add up their noise.
    first = np.zeros((slots, SLOT_INPUTS, widths[0]))
    first[:, :2] = rng.normal(0, 0.08, first[:, :2].shape)
    later = [rng.normal(0, (1 / inputs) ** 0.5, (inputs, outputs)) for inputs, outputs in pairwise(widths)]
    later[-1] /= 4
    matrices = [first.reshape(-1, widths[0]), *later]
    return tuple(Layer(matrix.astype(np.float32), np.zeros(matrix.shape[1], np.float32)) for matrix in matrices)


class Learner:
    """Call `forward` on a batch, and then `learn` with the loss's gradient by each of its outputs."""

    def __init__(self, layers: Sequence[Layer], threads: int) -> None:
        first, second, *others = layers
        self._first = FirstLayer(padded(rows_from_inputs(first.weights), FIRST_WIDTH_STEP), threads)
        biases = [padded(first.biases, FIRST_WIDTH_STEP), second.biases, *(layer.biases for layer in others)]
        weights = [padded(second.weights, FIRST_WIDTH_STEP, 1), *(layer.weights for layer in others)]
        self._biases, self._weights = ([np.array(array, np.float32) for array in kind] for kind in (biases, weights))
        self._moments = [np.zeros((2, *array.shape), np.float32) for array in self._weights + self._biases]
        self._hidden: list[Floats] = []
        self._steps, self._threads = 0, threads

    def layers(self) -> tuple[Layer, ...]:
        matrices = [inputs_from_rows(self._first.table()), *self._weights]
        return tuple(Layer(matrix.copy(), bias.copy()) for matrix, bias in zip(matrices, self._biases, strict=True))

    def forward(self, levels: NDArray[np.uint8]) -> Floats:
        sums, self._hidden = self._first.forward(levels), []
        sums += self._biases[0]
        for weights, biases in zip(self._weights, self._biases[1:], strict=True):
            self._hidden.append(np.maximum(sums, np.zeros_like(sums[:1]), out=sums))
            sums = sums @ weights + biases
        return sums

    def revive(self, levels: NDArray[np.uint8], rng: np.random.Generator) -> "Learner":
        """A learner with the same outputs for these rows, in which each unit that none of them turns on starts anew.

        Such a unit gets no gradient, so it would stay idle for good. A long run leaves up to a third of them so.
        """
        self.forward(levels)
        layers = self.layers()
        fresh = random_layers(len(layers[0].weights) // SLOT_INPUTS, [len(layer.biases) for layer in layers], rng)
        idle_units = [~outputs.any(0) for outputs in self._hidden]
        for nth, idle in enumerate(idle_units):
            layers[nth].weights[:, idle], layers[nth].biases[idle] = fresh[nth].weights[:, idle], 0
        # With no say yet in the layer above, they change no output.
        for nth, idle in enumerate(idle_units):
            layers[nth + 1].weights[idle] = 0
        return Learner(layers, self._threads)

    def learn(self, errors: Floats, rate: float) -> None:
        # Adam's first steps would be far too long, since its mean squares begin at zero.
        self._steps += 1
        adam = {**_ADAM, "rate": rate * min(self._steps / _WARM_UP_STEPS, 1)}
        ones = np.ones(len(errors), np.float32)
        by_weights: list[Floats] = []
        by_biases = [ones @ errors]
        for weights, inputs in zip(self._weights[::-1], self._hidden[::-1], strict=True):
            by_weights.insert(0, inputs.T @ errors)
            errors = np.dot(errors, weights.T)
            errors *= inputs > 0
            by_biases.insert(0, ones @ errors)
        self._first.learn(errors, adam)
        for array, gradient, moments in zip(
            self._weights + self._biases, by_weights + by_biases, self._moments, strict=True
        ):
            array *= 1 - adam["rate"] * adam["decay"]
            array -= adam_steps(gradient, moments, adam)
