"""`nardy train`: teach a network by self-play."""

from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nardy_core._atomic import sole_writer
from nardy_core._cores import all_cores
from nardy_core.cli import Failure
from nardy_core.cli._ending import refuse_to_replace
from nardy_core.cli._options import ending_option, rules_option
from nardy_core.errors import excerpt

if TYPE_CHECKING:
    from nardy_core.bots.training.run import Run

_file_type = click.Path(dir_okay=False, path_type=Path)


class _Positive(click.FloatRange):
    """FloatRange alone lets NaN through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = super().convert(value, param, ctx)
        return number if isfinite(number) else self.fail(f"{value} is not a number.", param, ctx)


@click.command()
@click.option(
    "--out", metavar="FILE", type=_file_type, required=True, help="The .npz file. If it exists, go on from it."
)
@rules_option
@ending_option
@click.option(
    "--minutes",
    metavar="M",
    type=_Positive(0, 10**6, min_open=True),
    help="The length of the run.  [default: 10, or that of an unfinished one]",
)
@click.option("--from", "source", metavar="WEIGHTS", help="Start from this file, or from the shipped `network`.")
@click.option(
    "--layers", metavar="N,N", help="The widths of a new network, or wider ones for --from.  [default: 256,32,32]"
)
@click.option(
    "--rate",
    metavar="R",
    type=_Positive(0, 0.02, min_open=True),
    help="The first learning rate.  [default: 0.006; from weights, 0.0002, or 0.002 for another game's]",
)
@click.option("--threads", metavar="N", type=click.IntRange(1, 1024), help="[default: all processors]")
@click.option("--gpu", is_flag=True, help="Learn on a graphics card, through CuPy, while the processors play.")
@click.option("--seed", metavar="N", type=click.IntRange(min=0), help="For the first weights and the dice.")
@click.option("--plot", metavar="FILE", type=_file_type, help="Draw the learning curve: .svg, .png or .pdf.")
def command(
    out: Path,
    rules: str | None,
    ending: str | None,
    minutes: float | None,
    source: str | None,
    layers: str | None,
    rate: float | None,
    threads: int | None,
    gpu: bool,
    seed: int | None,
    plot: Path | None,
) -> None:
    """Train a network by self-play, for `bots.Network.load` or any command that takes a bot.

    It saves as it goes. After an interruption the same command finishes the run, and after that it begins another.
    That one first copies the file to FILE.before.npz, since it may end weaker.
    """
    # `nardy --help` imports every command, and should not wait for numpy.
    from nardy_core.bots.training.plan import Options, plan_for
    from nardy_core.bots.training.run import Run

    if plot:
        from nardy_core._charts import picture_format

        picture_format(plot)
        if plot.resolve() == out.resolve():
            raise Failure("--plot and --out must be different files")
        refuse_to_replace(plot, out, source or out)
    options = Options(
        rules, ending, source, None if layers is None else _widths(layers), rate, minutes and 60 * minutes
    )
    with sole_writer(out):
        run = Run(out, plan_for(out, options), seed=seed, threads=threads or all_cores(), gpu=gpu)
        if run.history.seconds:
            click.echo(
                f"going on from {out}, which has had {run.history.seconds / 60:.1f} minutes of training", err=True
            )
        if run.starting_copy:
            click.echo(f"the weights as they are now are kept in {run.starting_copy}", err=True)
        _train_with_bar(run)
    variant = run.history.variant
    last = run.history.curve[-1]
    trained = f"{last.games:,} games in {last.minutes:.1f} minutes"
    try:
        click.echo(f"{out}: {variant.rules}, {variant.ending} ending, {trained}")
        click.echo(f"it wins {last.points:+.2f} points a game against the heuristic")
    finally:  # The reader may have gone away.
        if plot:
            from nardy_core.bots.training.plot import draw

            draw(run.history, plot)


def _widths(text: str) -> list[int]:
    from nardy_core.bots.internal import MOST_LATER_UNITS, MOST_LAYERS, MOST_UNITS

    limits = [MOST_UNITS] + [MOST_LATER_UNITS] * (MOST_LAYERS - 2)
    widths = [int(part) if part.strip().isdecimal() and len(part) < 9 else 0 for part in text.split(",")]
    if len(widths) > len(limits) or not all(0 < width <= most for width, most in zip(widths, limits, strict=False)):
        raise Failure(
            f"--layers takes up to {len(limits)} widths, as in 256,32,32, and not {excerpt(text)}: "
            f"the first is at most {MOST_UNITS}, and the others at most {MOST_LATER_UNITS}"
        )
    return widths


def _train_with_bar(run: "Run") -> None:
    from tqdm import tqdm

    from nardy_core.bots.networks.history import History

    seconds = run.history.run_length

    def show(history: History) -> None:
        strength = "".join(f", {point.points:+.2f} against the heuristic" for point in history.curve[-1:])
        bar.set_postfix_str(f"{history.games:,} games{strength}", refresh=False)
        bar.update(min(history.run_seconds, seconds) - bar.n)

    done, layout = min(run.history.run_seconds, seconds), "{l_bar}{bar}| {remaining} left{postfix}"
    with tqdm(total=seconds, initial=done, bar_format=layout, disable=None, leave=False) as bar:
        run.train(show)
