"""A learning curve, as a picture."""

from pathlib import Path

from nardy_core._charts import BLUE, GREY, Figure, save
from nardy_core.bots.networks.history import History


def draw(history: History, path: Path) -> None:
    minutes, _, points, gaps = zip(*history.curve, strict=True)
    figure = Figure(figsize=(10, 4), layout="constrained")
    figure.suptitle(f"{history.variant.rules}, {history.variant.ending} ending: {history.games:,} games", weight="bold")
    strength, consistency = figure.subplots(1, 2)
    strength.axhline(0, color=GREY, linewidth=0.8)
    strength.plot(minutes, points, ".-", color=BLUE)
    strength.set(title="Against the heuristic", xlabel="minutes", ylabel="points a game")
    consistency.plot(minutes, gaps, ".-", color=BLUE)
    consistency.set(title="Gap to its own look-ahead (lower is better)", xlabel="minutes", ylabel="points", ylim=0)
    save(figure, path)
