"""The notation of a play that is known by its boards."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from nardy_core import OFF, Side, Step
from nardy_core.adapters._backgammon import NotOffered
from nardy_core.adapters.bgsage._terms import position_of
from nardy_core.position import write_play

__all__ = ["compute_move_notation", "export_history_to_txt"]

export_history_to_txt = NotOffered("export_history_to_txt", "records.write writes a game as text")


def compute_move_notation(before: Sequence[int], after: Sequence[int], die1: int, die2: int) -> str:
    """In our notation, and empty for a pass. An illegal play is guessed from the boards."""
    start, end = position_of(before), position_of(after, Side.BLACK)
    steps = next((play.steps for play in start.plays((die1, die2)) if play.position == end), None)
    if steps is None:
        was, now = (Counter(position.checkers(Side.WHITE)) for position in (start, end))
        left, came = (sorted(some.elements(), reverse=True) for some in (was - now, now - was))
        hops = zip_longest(left, came[: len(left)], fillvalue=OFF)
        steps = tuple(Step(source, target, 0, target != OFF and before[target] < 0) for source, target in hops)
    return write_play(steps) if steps else ""
