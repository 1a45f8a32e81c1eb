"""How a layer's weights follow their gradients: Adam, along the principal axes of those gradients.

The method is SOAP (Vyas and others, 2024). A network's inputs go on and off together, so on the plain axes Adam spends
most of its steps on a few directions that they all share.
"""

import numpy as np
from numpy.typing import NDArray

from nardy_core.bots.networks.layers import Floats
from nardy_core.bots.training.devices import Device

# `damping` is Adam's epsilon. It keeps an input that is seldom on from taking full steps on noise.
_ADAM = {"mean_memory": 0.9, "square_memory": 0.99, "damping": 1e-7}
_DECAY = 0.01
_WARM_UP_STEPS = 100
_STEPS_PER_LOOK = 4
_STEPS_PER_TURN, _FIRST_TURN = 160, 12
_SPREAD_MEMORY = 0.98
# A first layer's units are too many for axes of their own to repay their cost.
_MOST_TURNED_COLUMNS = 128


class _Axes:
    """The principal axes of a gradient's rows."""

    def __init__(self, count: int, device: Device) -> None:
        self.basis = device.put(np.eye(count, dtype=np.float32))
        self._spread = np.zeros_like(self.basis)

    def look_at(self, gradient: Floats) -> None:
        self._spread *= _SPREAD_MEMORY
        self._spread += gradient @ gradient.T

    def turn(self, moments: Floats) -> Floats:
        """Takes up the axes that the gradients have now, and gives Adam's moments along them."""
        basis = np.linalg.eigh(self._spread.astype(float))[1].astype(np.float32)
        basis[np.abs(basis) < 1e-9] = 0  # Their products would be subnormal numbers, which are slow.
        change, self.basis = basis.T @ self.basis, basis
        return np.stack([change @ moments[0], change**2 @ moments[1]])


class Optimizer:
    """It changes `weights` in place. Turning axes costs the square of their number, so only `common` rows have them."""

    def __init__(self, weights: Floats, common: NDArray[np.bool_], device: Device) -> None:
        self._weights, self._adam_steps = weights, device.adam_steps
        self._common, self._rare = device.put(np.flatnonzero(common)), device.put(np.flatnonzero(~common))
        self._rows = _Axes(len(self._common), device)
        self._columns = _Axes(weights.shape[1], device) if weights.shape[1] <= _MOST_TURNED_COLUMNS else None
        self._moments = device.put(np.zeros((2, len(self._common), weights.shape[1]), np.float32))
        self._rare_moments = device.put(np.zeros((2, len(self._rare), weights.shape[1]), np.float32))
        self._steps = 0

    def step(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        # Adam's first steps would be far too long, since its mean squares begin at zero.
        adam = {**_ADAM, "rate": rate * min(self._steps / _WARM_UP_STEPS, 1)}
        common = gradient[self._common]
        self._follow(common)
        turned = self._rows.basis.T @ common
        steps = self._adam_steps(turned @ self._columns.basis if self._columns else turned, self._moments, adam)
        gradient[self._common] = self._rows.basis @ (steps @ self._columns.basis.T if self._columns else steps)
        if len(self._rare):
            gradient[self._rare] = self._adam_steps(gradient[self._rare], self._rare_moments, adam)
        self._weights *= 1 - adam["rate"] * _DECAY
        self._weights -= gradient

    def _follow(self, gradient: Floats) -> None:
        if self._steps % _STEPS_PER_LOOK == 0:
            self._rows.look_at(gradient)
            if self._columns:
                self._columns.look_at(gradient.T)
        if self._steps % _STEPS_PER_TURN == _FIRST_TURN:
            self._moments = self._rows.turn(self._moments)
            if self._columns:
                self._moments = self._columns.turn(self._moments.swapaxes(1, 2)).swapaxes(1, 2).copy()
