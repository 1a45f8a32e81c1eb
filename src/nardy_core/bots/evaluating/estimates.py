"""Means of samples, with their errors."""

from math import inf, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

Z_95 = 1.96  # The standard errors on each side of a 95% confidence interval.


class Estimate(NamedTuple):
    """A mean and its standard error, which is infinite for a sample of one."""

    mean: float
    error: float

    def __str__(self) -> str:
        return f"{self.mean:.4f} ± {self.error:.4f}"


def estimate(values: ArrayLike, counts: ArrayLike) -> Estimate:
    """The mean of a sample in which each of `values` came up `counts` times."""
    numbers, weights = np.ravel(values).astype(float), np.ravel(counts)
    size, mean = weights.sum(), float(np.average(numbers, weights=weights))
    return Estimate(mean, sqrt(np.average((numbers - mean) ** 2, weights=weights) / (size - 1)) if size > 1 else inf)
