"""Where a network learns: on the processor, or on a graphics card. The games are always played on the processor.

A card's arrays are CuPy's, which numpy's functions accept. So the learner is written once, and only makes and reads
its arrays through a device.
"""

from collections.abc import Mapping
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from nardy_core import NardyError
from nardy_core.bots.networks.layers import Floats, inputs_at
from nardy_core.bots.training._first_layer import SparseInputs, adam_steps

_Number = TypeVar("_Number", bound=np.generic)


class Inputs(Protocol):
    """Those of a batch, as a matrix of ones and zeros."""

    def times(self, weights: Floats) -> Floats: ...
    def transposed_times(self, errors: Floats) -> Floats: ...


class Processor:
    def __init__(self, threads: int) -> None:
        self._threads = threads

    def put(self, array: NDArray[_Number]) -> NDArray[_Number]:
        return array

    def fetched(self, array: NDArray[_Number]) -> NDArray[_Number]:
        """A copy, as numpy's own."""
        return array.copy()

    def inputs(self, levels: NDArray[np.uint8]) -> Inputs:
        return SparseInputs(levels, self._threads)

    def adam_steps(self, gradient: Floats, moments: Floats, adam: Mapping[str, float]) -> Floats:
        return adam_steps(gradient, moments, adam)


class Card:
    def __init__(self) -> None:
        try:
            import cupy

            cupy.zeros(1)  # It looks for the card only now.
        except (ImportError, RuntimeError) as error:
            raise NardyError(f"--gpu needs a graphics card, and the CuPy package for its driver: {error}") from None
        self._cupy = cupy

    def put(self, array: NDArray[_Number]) -> NDArray[_Number]:
        on_card: NDArray[_Number] = self._cupy.asarray(array)
        return on_card

    def fetched(self, array: NDArray[_Number]) -> NDArray[_Number]:
        copy: NDArray[_Number] = self._cupy.asnumpy(array)
        return copy

    def inputs(self, levels: NDArray[np.uint8]) -> Inputs:
        return _DenseInputs(inputs_at(levels).astype(np.float32))

    def adam_steps(self, gradient: Floats, moments: Floats, adam: Mapping[str, float]) -> Floats:
        mean, square = moments
        mean += (1 - adam["mean_memory"]) * (gradient - mean)
        square += (1 - adam["square_memory"]) * (gradient * gradient - square)
        steps: Floats = adam["rate"] * mean / (np.sqrt(square) + adam["damping"])
        return steps


class _DenseInputs:
    """A card multiplies the zeros sooner than it could skip them."""

    def __init__(self, matrix: Floats) -> None:
        self._matrix = matrix

    def times(self, weights: Floats) -> Floats:
        return self._matrix @ weights

    def transposed_times(self, errors: Floats) -> Floats:
        return self._matrix.T @ errors


Device = Processor | Card
