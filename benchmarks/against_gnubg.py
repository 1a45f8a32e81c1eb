"""Print our result as GNU Backgammon's external player, from both seats, as docs/server.md gives it.

PYTHONPATH=tests python benchmarks/against_gnubg.py --matches 200 --length 7 --plies 2
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np

from gnubg_program import matches_against
from nardy_core import records
from serving import serving


def results_of(file: Path, seat: int) -> tuple[float, float]:
    """Our share of the match, as it was won or lost and with the luck taken off."""
    review = records.review(file, depth=0)
    assert not any(game["findings"] for game in review.to_dict()["games"]), file.read_text()
    own = review.players[seat]["results"]["matches"]
    return 0.5 + own["result"], 0.5 + own["adjusted"]


@click.command()
@click.option("--matches", default=200)
@click.option("--length", default=7)
@click.option("--plies", default=2)
def main(matches: int, length: int, plies: int) -> None:
    results = []
    with serving("--gnubg-port", 0) as server, TemporaryDirectory() as folder:
        for seat in (0, 1):
            terms = {"length": length, "count": matches // 2, "plies": plies, "seed": 1 + seat}
            results += [
                results_of(file, seat)
                for file in matches_against(server.gnubg_port, seat, folder=Path(folder), **terms)
            ]
    for name, shares in zip(("won", "with the luck taken off"), np.transpose(results), strict=True):
        print(f"{name}: {shares.mean():.1%} ± {shares.std(ddof=1) / len(shares) ** 0.5:.1%} of {len(shares)} matches")


if __name__ == "__main__":
    main()
