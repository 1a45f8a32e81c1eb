"""Print how well each shipped network plays, as the tables of docs/strength.md. The last needs gnubg-nn.

python benchmarks/strength.py
"""

from functools import partial

import click
import numpy as np

from nardy_core import RULE_SETS, Position, batch, bots
from played import gnubg_boards


def gnubg(rows):
    """gnubg-nn's network at 0 plies, as an evaluator."""
    import gnubg_nn

    ends = batch.outcomes(rows)
    values, playing = ends.values.copy(), rows[~ends.finished]
    chances = np.array([gnubg_nn.probabilities(board, 0) for board in gnubg_boards(playing)]).reshape(-1, 5)
    values[~ends.finished] = (chances @ [2, 1, 1, -1, -1] - 1) * (1 - 2 * batch.turns(playing))
    return values


def as_cell(result):
    return f"{result.win_rate:.1%}, {result.points.mean:+.2f}"


@click.command()
@click.option("--games", default=20_000, show_default=True, help="In each duel with the heuristic.")
@click.option("--threads", default=2, show_default=True)
def main(games, threads):
    duel = partial(bots.duel, games=games, seed=1, threads=threads)
    print("| Rules | `normal` | `draw` | `giveaway` |\n|---|---|---|---|")
    for rules in [*(rules.name for rules in RULE_SETS), "hypergammon"]:
        starts = [Position.start(rules, ending) for ending in ("normal", "draw", "giveaway")]
        print(f"| `{rules}` |", " | ".join(as_cell(duel(start, "network", "heuristic")) for start in starts), "|")
    deeper = bots.Policy(partial(bots.choose, depth=1, threads=threads))
    print("\n| Rules | Ours at | Against | Points a game |\n|---|---|---|---|")
    for rules, depth, opponent, name, count in [
        ("classic", 1, "network", "ours at depth 0", 3 * games // 10),
        ("short", 0, gnubg, "gnubg-nn at 0 plies", 3 * games // 2),
        ("short", 1, gnubg, "gnubg-nn at 0 plies", 3 * games // 2),
    ]:
        points = duel(Position.start(rules), deeper if depth else "network", opponent, games=count).points
        print(f"| `{rules}` | depth {depth} | {name} | {points.mean:+.3f} ± {points.error:.3f} |", flush=True)


if __name__ == "__main__":
    main()
