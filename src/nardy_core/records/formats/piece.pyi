from typing import final

NOT_A_RECORD: str

@final
class Piece:
    file: str
    format: str
    text: bytes
    is_optional: bool
    line: int
    lead: bytes
    lead_games: int
    trail: bytes
    is_first: bool
    is_last: bool
    problem: str
    encoding: str | None
    offset: int

    def __new__(
        cls,
        file: str,
        format: str = "",
        text: bytes = b"",
        is_optional: bool = False,
        line: int = 1,
        lead: bytes = b"",
        lead_games: int = 0,
        trail: bytes = b"",
        is_first: bool = True,
        is_last: bool = True,
        problem: str = "",
        encoding: str | None = None,
        offset: int = 0,
    ) -> Piece: ...
    def __reduce__(self) -> tuple[type[Piece], tuple[object, ...]]: ...
    def fields(self) -> tuple[str | bytes | int | None, ...]: ...
    def changed(self, **changes: object) -> Piece: ...
    def in_context(self) -> tuple[bytes, int]: ...
