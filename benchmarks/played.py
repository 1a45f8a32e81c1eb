"""Positions for the benchmarks, in our form and in gnubg-nn's."""

from functools import cache

import numpy as np

from nardy_core import Position, batch, bots


@cache
def decisions(rules, games=4000):
    """The stages of well-played games that offer a choice, shuffled so that no cache helps."""
    pool, stages = bots.Pool(Position.start(rules), games, games=games, seed=1), []
    while pool:
        stages.append((pool.rows, pool.rolls))
        pool.step(pool.choose("network"))
    rows, rolls = map(np.concatenate, zip(*stages, strict=True))
    order = np.random.default_rng(1).permutation(np.flatnonzero(batch.count(rows, rolls) > 1))
    return rows[order], rolls[order]


def gnubg_boards(rows):
    """Each has the side on turn last."""
    boards = batch.boards(rows)
    return np.where(batch.turns(rows)[:, None, None], boards, boards[:, ::-1]).tolist()


def gnubg_calls(rows, rolls):
    """The arguments of `gnubg_nn.moves` for each stage."""
    return [(board, *roll) for board, roll in zip(gnubg_boards(rows), rolls.tolist(), strict=True)]
