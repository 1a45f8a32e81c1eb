"""Rates and ratios for every benchmark, on top of pytest-benchmark.

A benchmark hands a job to the `rate` fixture, and says how much work one call does:

    @pytest.mark.benchmark(group="parsing")
    def test_ours(rate):
        rate(lambda: parse(lines), work=len(lines), unit="lines", label="nardy_core")

pytest-benchmark times it there and then. After the last test it is timed again, in turns with its group's baseline, so
a job should be short: a few hundredths of a second. That gives its `per_second` and `ratio`, which go into the
benchmark's `extra_info`, and into a table for each group.
"""

from collections import defaultdict

import pytest

from turns import Job, figures_of

_TABLES = pytest.StashKey[dict]()


def pytest_addoption(parser):
    parser.addoption("--seconds", type=float, default=3, help="How long to time each row for, beside its baseline.")


@pytest.fixture(scope="session")
def groups(pytestconfig):
    """Each group's jobs, with the `extra_info` of each."""
    entered = defaultdict(list)
    yield entered
    tables = pytestconfig.stash[_TABLES] = {}
    for group, rows in entered.items():
        jobs, infos = zip(*rows, strict=True)
        tables[group] = figures_of(jobs, pytestconfig.getoption("seconds"))
        for info, figures in zip(infos, tables[group], strict=True):
            info.update(figures)


@pytest.fixture
def rate(benchmark, groups):
    """Times a job, and returns what it returned. Without `work`, each call must return its work."""

    def enter(run, *, unit, label, work=None, baseline=False, group=None):
        benchmark.group = group or benchmark.group
        if benchmark.enabled:
            groups[benchmark.group].append((Job(label, unit, run, work, baseline), benchmark.extra_info))
        return benchmark(run)

    return enter


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    for group, rows in config.stash.get(_TABLES, {}).items():
        terminalreporter.section(group, sep="-")
        width = max(len(row["label"]) for row in rows)
        for row in rows:
            ratio = "" if row["ratio"] is None else f"{row['ratio']:11,.2f}x"
            terminalreporter.line(f"{row['label']:{width}}  {row['per_second']:15,.0f} {row['unit']}/s{ratio}")
