"""Players' names on the score line of a .mat game, and in its tags."""

import re
from functools import lru_cache

from nardy_core._printable import printable
from nardy_core.records.sources.text import player_name

_RATING = re.compile(r"\s?,\s?\d{3,4}(?:[.,]\d+)?(?:/\d+)?$")
_LONGEST_IN_COLUMN = 64


def column_name(name: str) -> str:
    """GNU Backgammon aborts on an empty name, a colon or a very long line. So the tag alone has the name as it is."""
    return printable(name).replace(":", ";")[:_LONGEST_IN_COLUMN].strip() or "?"


@lru_cache(maxsize=64)
def players_of(line: bytes, tags: tuple[str | None, str | None]) -> tuple[str, str]:
    """The columns' own names come first, since the tag `Player 1` is not always the left one."""
    text = line.decode(errors="replace")
    names = text.split("\n") if "\n" in text else re.split(r"\s{2,}|\t", text.strip())
    if len(names) != 2:
        return player_name(tags[0] or ""), player_name(tags[1] or "")
    left, right = player_name(names[0]), player_name(names[1])
    return left if left in tags else _full_name(left, tags), right if right in tags else _full_name(right, tags[::-1])


def _full_name(written: str, tags: tuple[str | None, ...]) -> str:
    for tag in tags:
        if tag is not None and written == column_name(tag):
            return player_name(tag)
    return _RATING.sub("", written) if "," in written else written
