from collections.abc import Callable
from typing import final

MAX_LINE: int

@final
class Section:
    start: int
    title: int
    body: int
    end: int
    line: int
    body_line: int
    number: int
    has_header: bool
    opens_match: bool
    names: bytes
    score: tuple[int, int] | None

def sections(text: bytes, number: int) -> list[Section]: ...
def read_header(
    text: bytes, term_named: Callable[[str], str | None]
) -> tuple[list[tuple[str, str]], dict[str, str], int, list[str], list[str]]: ...
