"""Print how well a review agrees with GNU Backgammon's analysis of the same matches, as docs/strength.md gives it.

PYTHONPATH=tests python benchmarks/agreement.py --plies 2 MATCH.mat...
"""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np

from gnubg_program import run_gnubg
from nardy_core import ids, records

BAD, VERY_BAD = 0.06, 0.12
HEADING = re.compile(r"to play (\d)(\d)\s+GNU Backgammon +Position ID: (\S+)")
PLAYED = re.compile(r"^\* +\d+\. .* Eq\.: \S+(?: \(-(\S+)\))?$", re.MULTILINE)


def gnubg_losses(match, plies):
    """Of each play that it rated, by the game's number, the position and the roll."""
    with TemporaryDirectory() as folder:
        settings = f"set analysis cube off\nset analysis chequerplay evaluation plies {plies}\nset threads 1\n"
        run_gnubg(f'import mat "{match}"\n{settings}analyse match\nexport match text "{folder}/game.txt"\n', None)
        games = [path.read_text(errors="replace") for path in sorted(Path(folder).iterdir())]
    return {
        (number, heading[3], tuple(sorted(map(int, heading.group(1, 2)), reverse=True))): float(played[1] or 0)
        for number, game in enumerate(games, 1)
        for move in game.split("Move number ")
        if (heading := HEADING.search(move)) and (played := PLAYED.search(move))
    }


def our_losses(match):
    plays = (play for play in records.review(match).decisions if play.kind == "play" and play.is_counted)
    return {(play.game, ids.position_id(play.position), play.roll): play.loss for play in plays}


def compared(match, plies):
    judges = gnubg_losses(match, plies), our_losses(match), gnubg_losses(match, 0)
    return [[judge[play] for judge in judges] for play in judges[1] if all(play in judge for judge in judges)]


@click.command()
@click.argument("matches", nargs=-1, required=True, type=click.Path(exists=True, resolve_path=True))
@click.option("--plies", default=2, show_default=True, help="Of the analysis that is taken for the truth.")
@click.option("--jobs", default=1, show_default=True)
def main(matches, plies, jobs):
    with ThreadPoolExecutor(jobs) as pool:
        truth, *others = np.array(
            [row for rows in pool.map(compared, matches, [plies] * len(matches)) for row in rows]
        ).T
    click.echo(f"{len(truth):,} unforced plays, of which {np.sum(truth >= VERY_BAD):,} lose {VERY_BAD} or more")
    for name, losses in zip(("nardy review", "gnubg at 0 plies"), others, strict=True):
        marked, correlation = np.mean(losses[truth >= VERY_BAD] >= BAD), np.corrcoef(truth, losses)[0, 1]
        click.echo(
            f"{name}: marks {marked:.1%} of those as losing {BAD} or more; losses correlate at {correlation:.3f}"
        )


if __name__ == "__main__":
    main()
