"""The benchmarks' timing, on a clock that the test moves itself."""

import runpy

import pytest

from places import ROOT


class Machine:
    """Turns three times slower and back again after every seventh call."""

    def __init__(self):
        self.now, self.calls = 0.0, 0

    def spend(self, seconds):
        self.now += seconds * (3 if self.calls // 7 % 2 else 1)
        self.calls += 1
        return 100


@pytest.fixture
def measure(monkeypatch):
    machine = Machine()
    monkeypatch.setattr("time.perf_counter", lambda: machine.now)
    turns = runpy.run_path(str(ROOT / "benchmarks" / "turns.py"))

    def figures(*jobs):
        group = [
            turns["Job"]("", "rows", lambda seconds=seconds: machine.spend(seconds), work, baseline)
            for seconds, work, baseline in jobs
        ]
        return turns["figures_of"](group, 1)

    return figures


def test_ratios_are_true_on_a_machine_that_drifts(measure):
    rows = measure((0.01, 500, False), (0.02, 100, True), (0.04, None, False))
    assert [row["ratio"] for row in rows] == pytest.approx([10, 1, 0.5])


def test_a_group_without_a_baseline_has_rates_alone(measure):
    (row,) = measure((0.25, 50, False))
    assert (row["per_second"], row["ratio"]) == (200, None)
