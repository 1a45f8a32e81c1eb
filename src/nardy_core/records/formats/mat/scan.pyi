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
    names: tuple[bytes, ...]
    score: tuple[int, int] | None

def sections(text: bytes, number: int) -> list[Section]: ...
