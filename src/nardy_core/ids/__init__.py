"""The IDs that backgammon players paste: GNU Position ID, GNU Match ID and XGID; and eXtreme Gammon's .xgp files.

White is GNU Backgammon's player 1 and the bottom player of an XGID or an .xgp file.

Malformed text raises NotationError, and an impossible board InvalidPositionError. No ID holds an ending.
"""

import os
import re

from nardy_core import NotationError, Position
from nardy_core._match_state import MatchState
from nardy_core.errors import excerpt
from nardy_core.ids._gnu import MATCH_ID_LENGTH, from_match_id, from_position_id, gnu_id, match_id, position_id
from nardy_core.ids._state import stripped
from nardy_core.ids._xg import from_xgid, xgid
from nardy_core.ids._xgp import from_xgp

__all__ = [
    "MatchState",
    "from_match_id",
    "from_position_id",
    "from_xgid",
    "gnu_id",
    "match_id",
    "position_id",
    "read",
    "xgid",
]

# The words that programs print and copy along with these IDs.
_CAPTION = re.compile(r"GNU Backgammon|(?:GNU(?:bg)?|Position|Match)[-_ ]?ID(?=[\s:=])\s*=?", re.IGNORECASE)


def read(text: str | os.PathLike[str], *, rules: str = "short") -> tuple[Position, MatchState]:
    """Read an XGID, or a Position ID with or without a Match ID, just as it was pasted, as a game of `rules`.

    A path object names an .xgp file. A `str` never does, so text from a stranger cannot open one.

    The two GNU IDs may come in either order, with captions such as `Position-ID:`. A bare Position ID has White on
    roll. Give `rules` for hypergammon, or the missing twelve checkers count as borne off.

    An .xgp file holds one turn in at most 4 MiB, and a cube decision is read as it stood before the double. That reader
    is tested on the turns of one real match, and on no .xgp file that eXtreme Gammon itself wrote.
    """
    if isinstance(text, os.PathLike):
        return from_xgp(text, rules)
    text = stripped(text, "an ID")
    if text.lower().endswith(".xgp"):
        raise NotationError(f"{excerpt(text)} is no ID: to read that file, give it as a pathlib.Path")
    if text[:5].upper() == "XGID=" or (text.count(":") > 3 and "-" in text):
        return from_xgid(text, rules=rules)
    parts = _CAPTION.sub(" ", text).replace(":", " ").split()
    if len(parts) == 1:
        if len(parts[0]) == MATCH_ID_LENGTH:
            raise NotationError(
                f"{excerpt(parts[0])} has the 12 characters of a Match ID, which holds no checkers: "
                "give a Position ID of 14 characters, or both as POSITION:MATCH"
            )
        return from_position_id(parts[0], rules=rules), MatchState()
    if len(parts) != 2:
        raise NotationError(f"{excerpt(text)} is not an XGID, a Position ID, or a Position ID with a Match ID")
    board, match = reversed(parts) if len(parts[0]) == MATCH_ID_LENGTH < len(parts[1]) else parts
    state = from_match_id(match)
    return from_position_id(board, turn=state.turn, rules=rules), state
