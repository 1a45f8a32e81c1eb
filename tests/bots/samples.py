"""Positions for the tests of this folder, a plain evaluator, and the command."""

from functools import cache

import numpy as np
from click.testing import CliRunner

from nardy_core import RULE_SETS, Position, batch, bots
from nardy_core.cli import main

RULES = [rules.name for rules in RULE_SETS]
ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
POINTS = np.array([1, 2, 3, -1, -2, -3, 0])
STALEMATE = "crazy 19:9,6,5,4,3,2,1/19:9,6,5,4,3,2,1 w"


def rows_of(*texts):
    return batch.pack(map(Position.parse, texts))


@cache
def played(rules, ending="normal"):
    """Every position of a few random games, with the final ones."""
    pool, met = bots.Pool(Position.start(rules, ending), 6, games=6, seed=1), []
    while pool:
        met += [pool.rows, pool.step(pool.choose("random")).rows]
    rows = np.concatenate(met)
    rows.setflags(write=False)
    return rows


def pip_lead(rows):
    pips = batch.pips(rows)
    return (pips[:, 1] - pips[:, 0]) / 400


def nardy(*arguments, status=0):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == status, (result.output, result.exception)
    return result.stderr if status else result.stdout
