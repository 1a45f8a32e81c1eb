"""What a task hands back to the summary."""

from typing import NamedTuple, TypeAlias

# Receipts hold digests, and are no use to a release that fills them otherwise.
DIGEST_VERSION = 2

# The rule set, the players, the winner, his points, and whether the game was won or drawn at all.
Played: TypeAlias = tuple[str, tuple[str, str], int | None, int, bool]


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
