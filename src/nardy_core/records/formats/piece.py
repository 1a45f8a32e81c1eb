"""Some whole games of a file, which can be checked without the others."""

from typing import NamedTuple

NOT_A_RECORD = "it holds no game in the .mat, SGF, .xg or JSON Lines format"


class Piece(NamedTuple):
    file: str
    format: str = ""
    """It is empty where there is no text, but a `problem`."""
    text: bytes = b""
    """In UTF-8, unless the format is binary."""
    line: int = 1
    lead: bytes = b""
    """The header in force and the game before the text, which are read again only for what they say of the next."""
    lead_games: int = 0
    trail: bytes = b""
    """The beginning of the game after the text, whose score is a witness of the result before it."""
    is_first: bool = True
    is_last: bool = True
    is_optional: bool = False
    """As in `Source`: if it is no record, it is skipped without a finding."""
    problem: str = ""
    """Why the file could not be read beyond this text."""
    encoding: str | None = None
    """The user's, for the text inside a binary format."""
    offset: int = 0
    """How many bytes of the file's text come before."""

    def in_context(self) -> tuple[bytes, int]:
        """The text between its lead and its trail, and the number of the first line of that."""
        return self.lead + self.text + self.trail, self.line - self.lead.count(b"\n")
