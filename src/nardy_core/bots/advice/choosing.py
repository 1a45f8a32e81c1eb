"""The play of each row of an array, for what is at stake in it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from nardy_core import NardyError, batch
from nardy_core._integers import checked_threads
from nardy_core.bots._inputs import checked_depth
from nardy_core.bots.advice.wager import AtStake, Wager, wager_of
from nardy_core.bots.evaluating.evaluators import Bot, Rows, judge_of
from nardy_core.bots.evaluating.search import chosen_children, searched_children
from nardy_core.bots.networks.sights import game_numbers


def choose(
    rows: Rows,
    rolls: ArrayLike,
    bot: Bot = "network",
    *,
    depth: int = 0,
    threads: int = 1,
    state: AtStake | Sequence[AtStake] | None = None,
) -> Rows:
    """The child that each row plays to with its roll, by a pruned search `depth` stages beyond the play.

    A finished row stays as it is. `state` is the cube and the score of all the rows, or a list with those of each.

    At depth 0 the network's scout scores every play, and its judge sees the best six within 0.08. So in 3% of the rolls
    of `short` and 7% of `classic`'s, the child is not the one with the best `network` value. That costs about 0.001
    points a decision.
    """
    if state is None:
        return chosen_children(rows, rolls, bot, depth, threads)
    depth, threads, leaves = checked_depth(depth), checked_threads(threads), judge_of(bot, rows)
    batch.count(rows, rolls)  # A bad row is named by its place in the whole array.
    chosen, dice = np.array(rows), np.asarray(rolls)
    for wager, some in _by_wager(rows, state).items():
        appraiser = wager.appraiser(leaves, is_exact=bool(depth))
        chosen[some] = searched_children(rows[some], dice[some], appraiser, depth, threads)
    return chosen


def _by_wager(rows: Rows, state: AtStake | Sequence[AtStake]) -> dict[Wager, list[int]]:
    """The places of each wager's rows. One state is a different wager in each game."""
    games, alike = game_numbers(rows).tolist(), defaultdict(list)
    states = state if isinstance(state, list | tuple) and not isinstance(state, Wager) else [state] * len(rows)
    if len(states) != len(rows):
        raise NardyError(f"state must be one for all the rows, or one for each of the {len(rows)}, not {len(states)}")
    for place, key in enumerate(zip(games, map(id, states), strict=True)):
        alike[key].append(place)
    places: dict[Wager, list[int]] = defaultdict(list)
    for some in alike.values():
        places[wager_of(batch.unpack(rows[some[:1]])[0], cast(AtStake, states[some[0]]))] += some
    return places
