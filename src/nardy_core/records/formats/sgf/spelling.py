"""How SGF spells moves, boards and text."""

import re
from collections.abc import Iterable, Mapping

from nardy_core import BAR, OFF
from nardy_core._printable import IN_NAMES, printable

APPLICATION = "nardy_core"
SEATS = "WB"


def text_property(key: str, text: str) -> str:
    escaped = re.sub(r"[\]\\]", r"\\\g<0>", printable(text, IN_NAMES))
    return f"{key}[{escaped}]"


def moves_letters(moves: Iterable[tuple[int, int]], seat: str) -> str:
    return "".join(_letter(point, seat) for move in moves for point in move)


def board_properties(checkers: Mapping[str, Mapping[int, int]]) -> str:
    """They clear the board, and then put up each seat's checkers."""
    return "AE[a:y]" + "".join(
        f"A{seat}" + "".join(f"[{_letter(point, seat)}]" * count for point, count in checkers[seat].items())
        for seat in SEATS
        if checkers[seat]
    )


def _letter(point: int, seat: str) -> str:
    """`point` is in that seat's own numbering."""
    if point in (BAR, OFF):
        return "y" if point == BAR else "z"
    return chr(ord("a") - 1 + (point if seat == "W" else BAR - point))
