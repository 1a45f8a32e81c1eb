"""Looking ahead over the dice."""

from typing import cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy_core import batch
from nardy_core._integers import checked_integer, checked_threads
from nardy_core.bots._inputs import checked_depth
from nardy_core.bots._judging import results_of, values_of
from nardy_core.bots.evaluating.choosing import children_of
from nardy_core.bots.evaluating.evaluators import BATCH_SIZE, Bot, Policy, Rows, evaluator_of, judge_of
from nardy_core.engine.evaluator import NativeEvaluator
from nardy_core.engine.filters import ExactEnds, table_of, with_exact_ends
from nardy_core.engine.ranking import pruned_search
from nardy_core.engine.search import searching

# With fewer rows than this for each thread, the threads share out the work within a row.
_ROWS_PER_THREAD = 16


def search(
    rows: Rows, evaluator: Bot = "network", *, depth: int = 1, batch_size: int = BATCH_SIZE, threads: int = 1
) -> NDArray[np.float64]:
    """White's value of each row before its roll, looking `depth` stages ahead at every play.

    A finished game is worth its points, so the evaluator should count in points too. It gets only unfinished rows,
    at most `batch_size` at a time.

    Each stage multiplies the work by several hundred, and takes a few megabytes.
    """
    leaves = judge_of(evaluator, rows, checked_integer(batch_size, "batch_size", 1))
    threads, depth = checked_threads(threads), checked_depth(depth)
    batch.turns(rows)  # A bad row is named now, and not after a long search of those before it.
    return values_of(searching(leaves, depth, threads), rows, np.float64, threads)


def full_search(bot: Bot, rows: Rows, depth: int) -> Bot:
    """`search` as a bot for the games of these rows. A network keeps its exact endgames."""
    leaves = with_exact_ends(judge_of(bot, rows))
    return cast(Bot, ExactEnds(searching(leaves, depth, 1), table_of(leaves)))


def chances(rows: Rows, bot: Bot = "network", *, depth: int = 0, threads: int = 1) -> NDArray[np.float32]:
    """For each row before its roll, the chances of White's oin, mars and koks, of Black's, and of a draw.

    They sum to 1. `depth` is the number of stages to look ahead, by a pruned search.

    A win in giveaway counts as an oin, and a stalemate as a draw. A `bot` that is not a network gives the chances of
    plain wins that come nearest to its value.
    """
    leaves, threads, depth = judge_of(bot, rows), checked_threads(threads), checked_depth(depth)
    if depth:
        batch.turns(rows)  # It checks the rows, as in `search`.
    return results_of(pruned_search(leaves, depth, threads), rows, False, threads)


def chosen_children(rows: Rows, rolls: ArrayLike, bot: Bot, depth: int, threads: int) -> Rows:
    """`bots.choose`, where points alone count."""
    threads, depth = checked_threads(threads), checked_depth(depth)
    if not depth:
        if (player := evaluator_of(bot, rows)) is None:
            return _choose_at_random(rows, rolls)
        if isinstance(bot, Policy):
            return children_of(player, rows, rolls, 1)
    return searched_children(rows, rolls, judge_of(bot, rows), depth, threads)


def searched_children(rows: Rows, rolls: ArrayLike, leaves: NativeEvaluator, depth: int, threads: int) -> Rows:
    has_few_rows = depth and len(batch.count(rows, rolls)) < _ROWS_PER_THREAD * threads
    return children_of(pruned_search(leaves, depth, threads if has_few_rows else 1), rows, rolls, threads)


def _choose_at_random(rows: Rows, rolls: ArrayLike) -> Rows:
    children, offsets = batch.successors(rows, rolls)
    chosen, playing = rows.copy(), np.flatnonzero(np.diff(offsets))
    chosen[playing] = children[np.random.default_rng().integers(offsets[playing], offsets[playing + 1])]
    return chosen
