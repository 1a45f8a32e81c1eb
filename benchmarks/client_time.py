"""Time gammonview's analysis of a match on our stand-in, beside that on bgsage. Each has one thread; start-up counts.

PYTHONPATH=tests python benchmarks/client_time.py MATCH.mat
"""

from functools import partial
from tempfile import TemporaryDirectory
from timeit import timeit

import click

from gammonview_program import analysed


@click.command()
@click.argument("match", type=click.Path(exists=True, resolve_path=True))
@click.option("--preset", "presets", multiple=True, default=["very_quick", "fast"], show_default=True)
def main(match, presets):
    for preset in presets:
        with TemporaryDirectory() as folder:
            analyse = partial(analysed, match, folder, preset=preset)
            ours, theirs = (timeit(partial(analyse, is_ours=is_ours), number=1) for is_ours in (True, False))
        click.echo(f"{preset}: {ours:.1f} s against {theirs:.1f} s, {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
