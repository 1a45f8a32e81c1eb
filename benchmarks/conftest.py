"""Rates and ratios for every benchmark.

A benchmark hands a job to the `rate` fixture, and says how much work one call does:

    @pytest.mark.group("parsing")
    def test_ours(rate):
        rate(lambda: parse(lines), work=len(lines), unit="lines", label="nardy_core")

The jobs are timed after the last test, each in turns with its group's baseline. So a job should be short: a few
hundredths of a second. The run ends with a table for each group.
"""

import json
from collections import defaultdict
from pathlib import Path

import pytest

from turns import Job, figures_of

_TABLES = pytest.StashKey[dict]()


def pytest_addoption(parser):
    parser.addoption("--rates", type=Path, metavar="FILE", help="Also write the tables as JSON, for chart.py.")
    parser.addoption("--seconds", type=float, default=3, help="How long to time each row for.")


def pytest_configure(config):
    config.addinivalue_line("markers", "group(name): the table that a benchmark's row belongs to")


@pytest.fixture(scope="session")
def groups(pytestconfig):
    jobs = defaultdict(list)
    yield jobs
    seconds = pytestconfig.getoption("seconds")
    tables = pytestconfig.stash[_TABLES] = {group: figures_of(rows, seconds) for group, rows in jobs.items()}
    if path := pytestconfig.getoption("rates"):
        path.write_text(json.dumps(tables, indent=1), encoding="utf-8")


@pytest.fixture
def rate(groups, request):
    """Enters a job, runs it once, and returns what it returned. Without `work`, each call must return its work."""

    def enter(run, *, unit, label, work=None, baseline=False, group=None):
        result = run()
        groups[group or request.node.get_closest_marker("group").args[0]].append(Job(label, unit, run, work, baseline))
        return result

    return enter


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    for group, rows in config.stash.get(_TABLES, {}).items():
        terminalreporter.section(group, sep="-")
        width = max(len(row["label"]) for row in rows)
        for row in rows:
            ratio = "" if row["ratio"] is None else f"{row['ratio']:11,.2f}x"
            terminalreporter.line(f"{row['label']:{width}}  {row['per_second']:15,.0f} {row['unit']}/s{ratio}")
