"""The scale on which GNU Backgammon stores the values of a cube decision.

In a match that is the chance of winning it. The program turns those back into values by its own match equity table,
so they come out as ours only if that same table made them.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from nardy_core.bots import match_equity

_TABLE = "met/Kazaross-XG2.xml"  # The program's default.
_TABLE_LENGTH = 25
_INSTALLED_IN = (
    "/usr/share/gnubg",
    "/usr/local/share/gnubg",
    "/opt/homebrew/share/gnubg",
    "/opt/local/share/gnubg",
    "C:/Program Files (x86)/gnubg",
    "C:/Program Files/gnubg",
)


class _Table(NamedTuple):
    """Chances by the points that are needed, from 1."""

    up_to_crawford: list[list[float]]
    trailer_after_crawford: list[float]


class Scale(NamedTuple):
    """For the side that may double."""

    cube: int
    length: int
    score: tuple[int, int]
    """That side's points first."""

    def stored(self, value: float) -> float:
        won, lost = self._after(self.cube), self._after(-self.cube)
        return (won + lost + value * (won - lost)) / 2 if self.length else value

    def value_of(self, points: int) -> float:
        """The value of winning these points, or of losing them."""
        won, lost = self._after(self.cube), self._after(-self.cube)
        return (2 * self._after(points) - won - lost) / (won - lost)

    def _after(self, points: int) -> float:
        if not self.length:
            return points
        away, other_away = self.length - self.score[0] - max(points, 0), self.length - self.score[1] + min(points, 0)
        if min(away, other_away) <= 0:
            return float(away <= 0)
        is_after_crawford = self.length - 1 in self.score
        if not (table := _table_for(self.length)):
            return match_equity(away, other_away, post_crawford=is_after_crawford)
        if not is_after_crawford:
            return table.up_to_crawford[away - 1][other_away - 1]
        trailer = table.trailer_after_crawford[max(away, other_away) - 1]
        return 1 - trailer if away == 1 else trailer


def caveat(length: int) -> str | None:
    """What a reader must know, if our own table has to stand in for the program's in a match of this length."""
    if length <= 1 or _table_for(length):
        return None
    why = f"ends at {_TABLE_LENGTH} points" if length > _TABLE_LENGTH else "was not found"
    return f"GNU Backgammon's match equity table {why}, so the cube values that it shows will differ from the review's."


def _table_for(length: int) -> _Table | None:
    return _installed_table(_INSTALLED_IN) if length <= _TABLE_LENGTH else None


@cache
def _installed_table(folders: tuple[str, ...]) -> _Table | None:
    for folder in folders:
        try:
            document = ElementTree.parse(Path(folder, _TABLE))
        except (OSError, ElementTree.ParseError):
            continue
        before, after = (
            [[float(cell.text or "") for cell in row] for row in document.iterfind(f"{part}-crawford-table/row")]
            for part in ("pre", "post")
        )
        return _Table(before, after[0])
    return None
