"""Draw groups of a benchmark run as one SVG bar chart.

pytest benchmarks --benchmark-json run.json
python benchmarks/chart.py run.json docs/performance.svg
"""

import json
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any, TextIO

import click

HEADLINES = ("classic: positions generated", "backgammon: rolls answered", "backgammon: random games")
OUR_LABELS = ("batch.", "Position.", "perft")
WIDTH, BARS_LEFT, LONGEST_BAR, LINE = 680, 200, 330, 22
Figures = dict[str, Any]


def rounded(number: float) -> float:
    return float(f"{number:.3g}")


def short(rate: float) -> str:
    """Three significant digits at most: 1.5 M, 65 k."""
    rate = rounded(rate)
    scale, suffix = (1e6, " M") if rate >= 1e6 else (1e3, " k") if rate >= 1e3 else (1, "")
    return f"{rate / scale:g}{suffix}"


def panel(group: str, rows: list[Figures], top: int) -> Iterator[str]:
    """One group, on a linear scale of its own."""
    fastest = max(row["per_second"] for row in rows)
    yield f'<text x="16" y="{top}" font-weight="bold">{escape(group)}, in a second</text>'
    for line, row in enumerate(sorted(rows, key=lambda row: -row["per_second"]), start=1):
        y, rate = top + line * LINE, row["per_second"]
        length = max(1, round(LONGEST_BAR * rate / fastest))
        colour = "#a2492f" if row["label"].startswith(OUR_LABELS) else "#9aa0a6"
        ratio = f'<tspan dx="8" fill="#6b7075">{rounded(row["ratio"]):,g}×</tspan>' if row["ratio"] else ""
        yield f'<text x="{BARS_LEFT - 8}" y="{y}" text-anchor="end">{escape(row["label"])}</text>'
        yield f'<rect x="{BARS_LEFT}" y="{y - 12}" width="{length}" height="15" rx="2" fill="{colour}"/>'
        yield f'<text x="{BARS_LEFT + length + 6}" y="{y}">{short(rate)}{ratio}</text>'


def chart(groups: dict[str, list[Figures]]) -> str:
    parts, top = [], 28
    for group, rows in groups.items():
        parts += panel(group, rows, top)
        top += (len(rows) + 1) * LINE + 14
    height = top - LINE
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"'
        ' font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#202124">',
        f'<rect width="{WIDTH}" height="{height}" rx="8" fill="#fff"/>',
        *parts,
        "</svg>\n",
    ]
    return "\n".join(lines)


@click.command(help=__doc__)
@click.argument("run", type=click.File(encoding="utf-8"))
@click.argument("picture", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--group", "names", multiple=True, default=HEADLINES, show_default=True, help="A group to draw.")
def main(run: TextIO, picture: Path, names: tuple[str, ...]) -> None:
    try:
        tables: dict[str, list[Figures]] = {}
        for benchmark in json.load(run)["benchmarks"]:
            tables.setdefault(benchmark["group"], []).append(benchmark["extra_info"])
        if missing := [name for name in names if name not in tables]:
            raise click.ClickException(f"the run has no rates in the group {missing[0]!r}")
        drawn = chart({name: tables[name] for name in names})
    except (ValueError, KeyError, TypeError) as error:
        raise click.ClickException(f"{run.name} is not the output of --benchmark-json") from error
    picture.write_text(drawn, encoding="utf-8")


if __name__ == "__main__":
    main()
