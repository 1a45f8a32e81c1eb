from nardy_core.records.replay.script import Script

MAX_NESTING: int

def trees(text: bytes, line: int) -> tuple[list[tuple[int, int]], int]: ...
def read_tree(
    script: Script, tree: bytes, line: int
) -> tuple[dict[bytes, list[bytes]], dict[bytes, list[bytes]] | None]: ...
