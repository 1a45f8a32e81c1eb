"""Many positions at once, in numpy arrays.

`rows` is a one-dimensional array of `POSITION`, and may mix rule sets. `rolls` is an (N, 2) array of integers; a row
that owes dice ignores its roll. Every row is checked, and results never depend on `threads`.

Features and values are seen from White's side, whoever is on turn.
"""

from nardy_core._arrays import POSITION
from nardy_core.batch._encodings import boards, feature_size, features, from_boards
from nardy_core.batch._expansion import expand
from nardy_core.batch._identity import flip, hashes
from nardy_core.batch._measures import best, contact, outcomes, owed, pips, primes, turns
from nardy_core.batch._plays import count, pack, playouts, successors, unpack
from nardy_core.batch._results import Expansion, Outcomes

__all__ = [
    "POSITION",
    "Expansion",
    "Outcomes",
    "best",
    "boards",
    "contact",
    "count",
    "expand",
    "feature_size",
    "features",
    "flip",
    "from_boards",
    "hashes",
    "outcomes",
    "owed",
    "pack",
    "pips",
    "playouts",
    "primes",
    "successors",
    "turns",
    "unpack",
]
