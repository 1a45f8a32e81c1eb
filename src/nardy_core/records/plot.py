"""The main distributions of a summary, as one picture."""

from pathlib import Path
from typing import Any

from nardy_core import _charts
from nardy_core._charts import BLUE, GREY, ORANGE, Figure
from nardy_core._extras import needs_extra
from nardy_core._printable import printable
from nardy_core.records._model import by_end_name

with needs_extra("plot"):
    from matplotlib.axes import Axes
    from matplotlib.ticker import MaxNLocator

_MOST_BARS = 60
_MOST_PLAYERS = 12
_NAME_WIDTH = 24


def draw(summary: dict[str, Any], path: Path) -> None:
    rated = [player for player in summary["players"] if player["review"] and player["review"]["decisions"]]
    figure = Figure(figsize=(11, 10.5 if rated else 7), layout="constrained")
    figure.suptitle(f"{summary['games']:,} games, {summary['rolls']:,} rolls", fontweight="bold")
    panels: Any = [["length", "kinds"], ["dice", "dice"]] + [["errors", "errors"]] * bool(rated)
    axes = figure.subplot_mosaic(panels)
    if rated:
        _errors(axes["errors"], rated[:_MOST_PLAYERS], len(summary["rules"]) > 1)
    _lengths(axes["length"], summary["length"])
    _kinds(axes["kinds"], by_end_name(summary["kinds"], summary["rules"]))
    _dice(axes["dice"], summary["dice"])
    _charts.save(figure, path)


def _lengths(axes: Axes, length: dict[str, Any]) -> None:
    axes.set(title="Game length", xlabel="rolls", ylabel="games")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    if length["games"]:
        # An even width, since the two players' rolls make odd and even lengths differ.
        width = 2 * ((length["max"] - length["min"]) // (2 * _MOST_BARS) + 1)
        edges = range(length["min"], length["max"] + width + 1, width)
        axes.hist([*map(int, length["games"])], edges, weights=[*length["games"].values()], color=BLUE)
        axes.axvline(length["median"], color=GREY, linestyle="--", label=f"median {length['median']}")
        axes.legend(frameon=False)


def _kinds(axes: Axes, kinds: dict[str, int]) -> None:
    bars = axes.barh([*kinds], [*kinds.values()], color=BLUE)
    axes.bar_label(bars, [f"{count:,}" for count in kinds.values()], padding=3)
    axes.set(title="How the games ended", xlabel="games")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.margins(x=0.12)
    axes.invert_yaxis()


def _errors(axes: Axes, players: list[dict[str, Any]], with_rules: bool) -> None:
    """Each bar is the overall rate, split by where the loss came from."""
    places, reviews = range(len(players)), [player["review"] for player in players]
    checker = [review["error_rate"] * review["checker"]["loss"] / (review["loss"] or 1) for review in reviews]
    cube = [review["error_rate"] - part for review, part in zip(reviews, checker, strict=True)]
    axes.barh(places, checker, color=BLUE, label="checkers")
    bars = axes.barh(places, cube, left=checker, color=ORANGE, label="cube")
    axes.bar_label(bars, [f"{review['error_rate']:.1f}" for review in reviews], padding=3)
    names = [printable(player["name"])[:_NAME_WIDTH] + f" ({player['rules']})" * with_rules for player in players]
    axes.set_yticks(places, names, parse_math=False)
    axes.set(title="Error rates of the players with the most games", xlabel="thousandths lost in a decision")
    axes.set_xlim(0, 1.2 * max(1, *(review["error_rate"] for review in reviews)))
    axes.invert_yaxis()
    axes.legend(frameon=False)


def _dice(axes: Axes, dice: dict[str, Any]) -> None:
    rolls = sorted(dice["counts"], key=lambda roll: roll[0] == roll[2])
    doubles = [roll[0] == roll[2] for roll in rolls]
    axes.bar(rolls, [dice["counts"][roll] for roll in rolls], color=[ORANGE if each else BLUE for each in doubles])
    expected = [dice["rolls"] / (36 if each else 18) for each in doubles]
    axes.plot(rolls, expected, "_", color="black", markersize=28, label="fair dice")
    test = "too few for a test" if dice["p_value"] is None else f"chi-square test: p = {dice['p_value']:.2g}"
    if excess := dice["excess"]:
        test += f"; {excess['roll']} is in excess in {excess['where']}"
    axes.set(title=f"Rolls ({test})", ylabel="times")
    axes.legend(frameon=False)
