"""Timing that repeats on a machine whose speed drifts from one second to the next.

A job and its baseline take short turns, so that both meet the same machine. The ratio is the median over those pairs.
"""

from collections.abc import Callable, Sequence
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

FEWEST_TURNS = 9
Figures = dict[str, Any]


class Job(NamedTuple):
    label: str
    unit: str
    run: Callable[[], Any]
    work: float | None
    """What one call does, or None if the call returns that."""
    baseline: bool

    def take_turn(self) -> float:
        """The work done in a second."""
        began = perf_counter()
        result = self.run()
        return (result if self.work is None else self.work) / (perf_counter() - began)


def figures_of(group: Sequence[Job], seconds: float) -> list[Figures]:
    """Each job's median rate, and its ratio to the baseline, which is None in a group without one."""
    baseline = next((job for job in group if job.baseline), None)
    rates: list[list[float]] = [[] for _ in group]
    ratios: list[list[float]] = [[] for _ in group]
    deadline = perf_counter() + seconds * len(group)
    while len(rates[0]) < FEWEST_TURNS or perf_counter() < deadline:
        for job, its_rates, its_ratios in zip(group, rates, ratios, strict=True):
            its_rates.append(job.take_turn())
            if baseline:
                its_ratios.append(1 if job is baseline else its_rates[-1] / baseline.take_turn())
    return [
        {"label": job.label, "unit": job.unit, "per_second": median(own), "ratio": median(paired) if paired else None}
        for job, own, paired in zip(group, rates, ratios, strict=True)
    ]
