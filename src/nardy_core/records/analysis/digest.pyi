from nardy_core.records._model import Finding
from nardy_core.records.analysis.model import Digest
from nardy_core.records.replay.record import Record

def digest_of(
    items: list[Record | Finding], files: int, skipped: list[str], tallies: list[tuple[str, str, dict[str, float]]]
) -> Digest: ...
