"""What a task hands back to the summary."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

# Receipts hold digests, and are no use to a release that fills them otherwise.
DIGEST_VERSION = 7

RESULTS = ("games", "wins", "losses", "draws", "points_won", "points_lost")

# Some decided games in a row: the date and time or nothing, the rule set, the two players, and a digit for each game.
# That is the first player's score, in halves of a win.
Encounter: TypeAlias = tuple[str, str, str, str, str]


class Digest(NamedTuple):
    """All that a summary needs of one task. It survives a trip through JSON, which turns its tuples into lists."""

    counts: dict[str, int]
    kinds: dict[str, int]
    lengths: list[tuple[int, int]]
    dice: list[int]
    """36 counts for each of the kinds of turn that `fairness` names."""
    encounters: list[Encounter]
    findings: list[tuple[str, int | None, int | None, str, str]]
    inferred: list[str]
    skipped: list[str]
    tallies: list[tuple[str, str, dict[str, float]]]
    """From a review: a rule set, a name, and what his decisions add up to."""
    accounts: Sequence[tuple[str, str, list[int]]] = ()
    """A rule set, a name, and his RESULTS, followed by how often each of the 21 rolls came in his sure turns."""
