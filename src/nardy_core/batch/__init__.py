"""Many positions at once, in numpy arrays.

`rows` is a one-dimensional array of `POSITION`, and may mix rule sets. `rolls` is an (N, 2) array of integers; a row
that owes dice ignores its roll. Every row is checked, and results never depend on `threads`.

Features and values are seen from White's side, whoever is on turn.

Inputs may be read-only, strided or empty, and an error names the first bad row. An `out` must be writable and
contiguous, and must not overlap them. No roll has more than 3,060 plays. Without `out`, `successors` may give a view of
an array up to twice as long, so copy it if you keep many. A result that cannot fit raises `MemoryError` at once.

`threads` is the most that a call may use, counting the caller's. The others come from one pool for the whole package,
which keeps at most four for each processor. Any number of threads may call at once, also after a fork, and Ctrl-C stops
a long call within a second.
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
