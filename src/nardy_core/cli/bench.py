"""`nardy bench`: this machine's rates."""

import json
import platform
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import click

from nardy_core import __version__, rule_set
from nardy_core._cores import all_cores
from nardy_core.cli._options import json_option, rules_option
from nardy_core.engine.cpu import PATH

_GAMES = 500
_PLAYOUTS = 4000


class _Trial(NamedTuple):
    key: str
    label: str
    unit: str
    work: int
    job: Callable[[], object]


@click.command()
@rules_option
@click.option(
    "--threads",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Threads for the last figure.  [default: all processors]",
)
@click.option(
    "--rounds",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    metavar="N",
    help="How often each job runs. Its best time counts.",
)
@json_option
def command(rules: str | None, threads: int | None, rounds: int, as_json: bool) -> None:
    """Measure this machine's speed on random games."""
    name = rule_set("classic" if rules is None else rules).name
    threads = threads or all_cores()
    if not as_json:
        click.echo(f"nardy_core {__version__}, Python {platform.python_version()}, {platform.machine()}: {name}")
        click.echo(f"CPU path: {PATH}")
    rates = {}
    for trial in _trials(name, threads):
        rates[trial.key] = rate = round(trial.work / min(_seconds(trial.job) for _ in range(rounds)))
        if not as_json:
            click.echo(f"{trial.label:<30}{rate:>14,} {trial.unit}/s")
    if as_json:
        click.echo(json.dumps({"version": __version__, "rules": name, "threads": threads, "cpu_path": PATH, **rates}))


def _trials(rules: str, threads: int) -> Iterator[_Trial]:
    # `nardy --help` imports every command, and should not wait for numpy.
    from nardy_core import batch, bots
    from nardy_core.cli._workload import plays_job, random_stages, starts, successors_job

    stages, rows = random_stages(rules, _GAMES), starts(rules, _PLAYOUTS)
    calls, children = len(stages.rows), stages.children()
    yield _Trial("successors_per_s", "batch.successors", "positions", children, successors_job(stages))
    yield _Trial("counted_per_s", "batch.count", "positions", children, lambda: batch.count(*stages))
    yield _Trial("plays_per_s", "Position.plays", "calls", calls, plays_job(stages))
    yield _Trial("judged_per_s", "bots.network", "positions", calls, lambda: bots.network(stages.rows))
    yield _Trial("chosen_among_per_s", "bots.choose", "positions", children, lambda: bots.choose(*stages))
    yield _Trial("playouts_per_s", "batch.playouts", "games", len(rows), lambda: batch.playouts(rows, seed=1))
    many = starts(rules, _PLAYOUTS * min(threads, all_cores()))
    yield _Trial(
        "threaded_playouts_per_s",
        f"batch.playouts, threads={threads}",
        "games",
        len(many),
        lambda: batch.playouts(many, seed=1, threads=threads),
    )


def _seconds(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began
