"""Time `nardy review` beside GNU Backgammon's `analyse match` at its defaults. Each gets one core, and start-up counts.

PYTHONPATH=tests python benchmarks/review_time.py MATCH.mat...
"""

import os
import subprocess
import sys
from statistics import median
from timeit import timeit

import click

from gnubg_program import run_gnubg
from nardy_core import records


def seconds_of_review(match):
    command = [sys.executable, "-m", "nardy_core", "review", match]
    return timeit(lambda: subprocess.run(command, check=True, capture_output=True), number=1)


@click.command()
@click.argument("matches", nargs=-1, required=True, type=click.Path(exists=True, resolve_path=True))
def main(matches):
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    for match in matches:
        # The machine's speed drifts, so ours is timed on both sides of the long run.
        before = [seconds_of_review(match) for _ in range(3)]
        theirs = timeit(lambda: run_gnubg(f'import mat "{match}"\nanalyse match\n', None), number=1)  # noqa: B023
        ours = median(before + [seconds_of_review(match) for _ in range(3)])
        rolls = records.analyze(match).rolls
        click.echo(f"{match}: {rolls} rolls, {ours:.2f} s beside gnubg's {theirs:.1f} s, {theirs / ours:.1f} times")


if __name__ == "__main__":
    main()
