"""The columns that say what kind of position a decision was made in."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy_core import batch
from nardy_core.records.analysis.tables.arrow import pa
from nardy_core.records.analysis.tables.columns import is_mover_home

PHASE_COLUMNS = {
    "phase": pa.string(),
    **dict.fromkeys(("pips", "opponent_pips"), pa.int16()),
    **dict.fromkeys(("prime", "opponent_prime"), pa.int8()),
}
_PHASES = pa.array(["opening", "contact", "race", "bear-off"])
_OPENING_PLAYS = 12  # Of both players together.


def phase_columns(rows: NDArray[np.void], plays: NDArray[np.integer], is_set_up: NDArray[np.bool_]) -> dict[str, Any]:
    """For the side on turn. `plays` counts those made before, and a game that was set up has no opening."""
    is_black, is_past_opening = batch.turns(rows).astype(bool), (plays >= _OPENING_PLAYS) | is_set_up
    phases = np.where(batch.contact(rows), is_past_opening, np.int8(2) + is_mover_home(rows))
    columns = {"phase": _PHASES.take(phases)}
    by_side: dict[str, NDArray[np.integer]] = {"pips": batch.pips(rows).astype(np.int16), "prime": batch.primes(rows)}
    for name, both in by_side.items():
        white, black = both[:, 0], both[:, 1]
        columns[name], columns[f"opponent_{name}"] = np.where(is_black, black, white), np.where(is_black, white, black)
    return columns
