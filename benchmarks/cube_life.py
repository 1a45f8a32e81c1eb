"""Fit the cube's life in each game to self-play, and print it as the table of bots/advice/cube_life.py.

python benchmarks/cube_life.py

Games are played without a cube. From each position, the next double that the model would offer shows what the cube
adds to its value. The life is the slope of that against what a fully live cube would add. Since the doubles and their
values depend on the life, the fit is repeated.
"""

import click
import numpy as np

from nardy_core import RULE_SETS, Position, Side, bots
from nardy_core.bots.advice.wager import payoffs, wager_of
from nardy_core.bots.evaluating.appraising import reports_on
from nardy_core.bots.evaluating.evaluators import judge_of
from nardy_core.engine.appraiser import Appraiser
from nardy_core.ids import MatchState

OWNERS = (Side.WHITE, Side.BLACK, None)
ROUNDS = 5


def stages_of(start, games):
    """The rows of all games, stage after stage; each row's game; and where each stage begins."""
    pool, rows, numbers = bots.Pool(start, games, games=games, seed=1), [], []
    while pool:
        rows.append(pool.rows)
        numbers.append(pool.numbers)
        pool.step(pool.choose("network"))
    return np.concatenate(rows), np.concatenate(numbers), np.cumsum([0, *map(len, rows)])


def added_by_the_cube(numbers, starts, dead, model):
    """For each owner and row, where nobody doubles at once. Counting it from `dead` leaves out the luck of the dice."""
    added, later = np.zeros(model.shape), np.zeros((len(OWNERS), starts[1]))
    for stage in map(slice, starts[-2::-1], starts[:0:-1]):
        games, seen = numbers[stage], model[:, stage]
        added[:, stage] = later[:, games]
        later[:, games] = np.where(seen["value"] != seen["no_double"], seen["value"] - dead[stage], added[:, stage])
    return added


def fitted(start, games):
    rows, numbers, starts = stages_of(start, games)
    ladder = payoffs(wager_of(start, MatchState()))

    def model(lives):
        # An exact bear-off keeps its cube at any life, so it would spoil the values of a dead one.
        judge = judge_of("network", rows)
        appraisers = [Appraiser(judge, ladder, owner, False, tuple(lives), is_exact=False) for owner in OWNERS]
        return np.array([reports_on(rows, [appraiser] * len(rows), 0, 1) for appraiser in appraisers])

    dead = model((0, 0))["no_double"][0]
    is_open = abs(dead) < 0.8  # Past that, no cube decision depends on the life.
    fully_live = np.array([(model(lives)["no_double"] - dead)[:, is_open].ravel() for lives in ((1, 0), (0, 1))])
    lives = (0.7, 0.7)
    for _ in range(ROUNDS):
        added = added_by_the_cube(numbers, starts, dead, model(lives))
        lives = np.linalg.lstsq(fully_live.T, added[:, is_open].ravel(), rcond=None)[0].clip(0, 1)
    return lives


@click.command()
@click.option("--games", default=2000, show_default=True, help="Of each rule set.")
def main(games):
    for name in [*(rules.name for rules in RULE_SETS), "hypergammon"]:
        contact, race = fitted(Position.start(name), games)
        print(f'    "{name}": Life({contact:.2f}, {race:.2f}),', flush=True)


if __name__ == "__main__":
    main()
