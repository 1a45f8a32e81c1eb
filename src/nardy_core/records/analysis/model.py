"""What a task hands back to the summary."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

# Receipts hold digests, and are no use to a release that fills them otherwise.
DIGEST_VERSION = 5

# The rule set, the players, the date and time or nothing, the winner, his points, and whether the game was decided.
Played: TypeAlias = tuple[str, tuple[str, str], str, int | None, int, bool]


class Digest(NamedTuple):
    """All that a summary needs of one task. It survives a trip through JSON, which turns its tuples into lists."""

    counts: dict[str, int]
    kinds: dict[str, int]
    lengths: list[tuple[int, int]]
    dice: list[int]
    """36 counts for each of the kinds of turn that `fairness` names."""
    outcomes: list[Played]
    findings: list[tuple[str, int | None, int | None, str, str]]
    inferred: list[str]
    skipped: list[str]
    tallies: list[tuple[str, str, dict[str, float]]]
    """From a review: a rule set, a name, and what his decisions add up to."""
    dice_by_player: Sequence[tuple[str, str, list[int]]] = ()
    """A rule set, a name, and how often each of the 21 rolls came in his turns of the first kind."""
