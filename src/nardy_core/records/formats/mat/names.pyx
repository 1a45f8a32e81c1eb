"""Players' names on the score line of a .mat game, and in its tags."""

import re

from nardy_core._printable import printable
from nardy_core.records.sources.text import player_name

_RATING = re.compile(r"\s?,\s?\d{3,4}(?:[.,]\d+)?(?:/\d+)?$")
cdef int _LONGEST_IN_COLUMN = 64


def column_name(name):
    """GNU Backgammon aborts on an empty name, a colon or a very long line. So the tag alone has the name as it is."""
    return printable(name).replace(":", ";")[:_LONGEST_IN_COLUMN].strip() or "?"


cdef tuple players_of(tuple written, tuple tags):
    """The columns' own names come first, since the tag `Player 1` is not always the left one."""
    cdef list names = [(<bytes>name).decode("utf-8", "replace") for name in written]
    if len(names) == 1:
        names = re.split(r"\s{2,}|\t", names[0].strip())
    if len(names) != 2:
        return player_name(tags[0] or ""), player_name(tags[1] or "")
    left, right = tidied(names[0]), tidied(names[1])
    return left if left in tags else full_name(left, tags), right if right in tags else full_name(right, tags[::-1])


cdef inline str tidied(str name):
    """The usual name, one short word, is as `player_name` would give it."""
    return name if len(name) <= _LONGEST_IN_COLUMN and name.isalnum() else player_name(name)


cdef str full_name(str written, tuple tags):
    for tag in tags:
        if tag is not None and written == column_name(tag):
            return player_name(tag)
    return _RATING.sub("", written) if "," in written else written
