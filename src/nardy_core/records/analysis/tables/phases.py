"""The columns that say what kind of position a decision was made in."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy_core import batch
from nardy_core.records.analysis.tables.arrow import pa

PHASE_COLUMNS = {
    "phase": pa.string(),
    **dict.fromkeys(("pips", "opponent_pips"), pa.int16()),
    **dict.fromkeys(("prime", "opponent_prime"), pa.int8()),
}
_PHASES = pa.array(["opening", "contact", "race", "bear-off"])
_OPENING_PLAYS = 12  # Of both players together.
_HOME = 6


def phase_columns(rows: NDArray[np.void], plays: NDArray[np.integer], is_set_up: NDArray[np.bool_]) -> dict[str, Any]:
    """For the side on turn. `plays` counts those made before, and a game that was set up has no opening."""
    has_contact, is_black = batch.contact(rows), batch.turns(rows).astype(bool)
    phases = np.where(has_contact, (plays >= _OPENING_PLAYS) | is_set_up, np.int8(2))
    racing = np.flatnonzero(~has_contact)
    own_boards = batch.boards(rows[racing])[np.arange(len(racing)), is_black[racing].astype(int)]
    phases[racing] += ~own_boards[:, _HOME:].any(axis=1)
    columns = {"phase": _PHASES.take(phases)}
    by_side: dict[str, NDArray[np.integer]] = {"pips": batch.pips(rows).astype(np.int16), "prime": batch.primes(rows)}
    for name, both in by_side.items():
        white, black = both[:, 0], both[:, 1]
        columns[name], columns[f"opponent_{name}"] = np.where(is_black, black, white), np.where(is_black, white, black)
    return columns
