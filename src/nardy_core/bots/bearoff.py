"""The one-sided bear-off table: all 54,264 ways to have up to 15 checkers at home. It is computed on first use.

Each side is taken to play for the fewest rolls on average, whatever the other has left.

It applies where both sides are at home and out of contact, in `classic`, `sport`, `tbilisi`, `fevga` and `short`, and
not in giveaway. In the other rule sets a double brings more than four steps. It takes up to 20 MB, and its means agree
with GNU Backgammon's to 0.001 on the five boards that the tests compare.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy_core import NardyError, Position, batch
from nardy_core.bots._judging import rates_of, refusals, values_of, whites_rolls
from nardy_core.bots.evaluating.evaluators import Rows
from nardy_core.engine.bearoff import shared_table
from nardy_core.position import require_position

__all__ = [
    "NotCoveredError",
    "Race",
    "covers",
    "mean_rolls",
    "race",
    "rolls_to_finish",
    "rolls_to_first_off",
    "values",
]

_Floats = NDArray[np.float64]
_REFUSALS = (
    "",
    "{rules} bears off on the exact die only, and its doubles run on",
    "in giveaway the sides do not try to finish",
    "the sides are still in contact",
    "a checker is outside its home",
    "in {rules} a double brings more than its four steps",
)


class NotCoveredError(NardyError):
    """A position or a rule set to which the table does not apply."""


class Race(NamedTuple):
    """The chances of a bear-off, before the roll. A side's wins include its mars."""

    white_win: float
    white_mars: float
    black_win: float
    black_mars: float
    draw: float

    @property
    def value(self) -> float:
        """White's points per game."""
        return self.white_win + self.white_mars - self.black_win - self.black_mars


def rolls_to_finish(checkers: Mapping[int, int], *, rules: str = "classic") -> _Floats:
    """Entry n is the chance that these checkers, given as {point: count}, take exactly n rolls to bear off."""
    return _rolls_needed(checkers, rules, to_finish=True)


def rolls_to_first_off(checkers: Mapping[int, int], *, rules: str = "classic") -> _Floats:
    """Entry n is the chance that a first checker comes off on roll n, in play for that alone; 0 if one is off."""
    return _rolls_needed(checkers, rules, to_finish=False)


def mean_rolls(checkers: Mapping[int, int], *, rules: str = "classic") -> float:
    """How many rolls these checkers take to bear off, on average."""
    chances = rolls_to_finish(checkers, rules=rules)
    return float(chances @ np.arange(len(chances)))


def race(position: Position) -> Race:
    """The chances in a position where both sides are at home."""
    require_position(position)
    rows = batch.pack([position])
    _require_covered(rows)
    white_win, white_mars, _, black_win, black_mars, _, draw = rates_of(shared_table(), rows)[0].tolist()
    return Race(white_win, white_mars, black_win, black_mars, draw)


def covers(rows: Rows) -> NDArray[np.bool_]:
    """To which rows the table applies."""
    return np.equal(refusals(rows), 0)


def values(rows: Rows) -> _Floats:
    """White's value of each row. This is an evaluator for rows that the table covers."""
    _require_covered(rows, "row {row}: ")
    return values_of(shared_table(), rows, np.float64, 1)


def _rolls_needed(checkers: Mapping[int, int], rules: str, *, to_finish: bool) -> _Floats:
    # With no Black checkers nothing is in the way, and this ending lets White have none either.
    position = Position(checkers, {}, rules=rules, ending="draw")
    _require_covered(batch.pack([position]))
    return np.trim_zeros(whites_rolls(shared_table(), position, to_finish), "b")


def _require_covered(rows: Rows, prefix: str = "") -> None:
    reasons = refusals(rows)
    for row in np.flatnonzero(reasons)[:1]:
        message = f"{prefix}the bear-off table does not apply: {_REFUSALS[reasons[row]]}"
        raise NotCoveredError(message.format(row=row, rules=batch.unpack(rows[row : row + 1])[0].rules))
