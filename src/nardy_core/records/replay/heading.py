"""What the games of one match share, and how a game is known to belong to it."""

from collections.abc import Mapping
from dataclasses import dataclass

from nardy_core.records.replay.leniency import Leniency
from nardy_core.table import Settings


@dataclass
class Heading:
    file: str
    settings: Settings
    tags: Mapping[str, str]
    leniencies: Leniency
    length: int | None = 0
    """0 in money play, and None for a game that stands alone."""
    crawford: bool = False
    may_be_long: bool = False
    """Nothing names the rule set, so the replay has to tell."""
    may_be_jacoby: bool = False
    """Nothing says whether the Jacoby rule holds, so the replay has to tell."""
    may_lack_cube: bool = False
    """Nothing says whether there is a cube. Long nardy then has one only if somebody doubles."""
    is_inferred: bool = False
    """The replay has told that it is long nardy."""
    source: object = None
    """What its reader keeps for the writer of the same format."""


def seat_change(before: tuple[str, str], now: tuple[str, str]) -> int | None:
    """1 if the players have changed seats, 0 if not, and None if these are other players. A name may be respelled."""
    if before == now:
        return 0
    old, new = ([name.casefold() for name in names] for names in (before, now))
    kept, swapped = (sum(old[seat] == new[seat ^ change] for seat in (0, 1)) for change in (0, 1))
    return int(swapped > kept) if kept or swapped else None
