from nardy_core.records._model import Finding
from nardy_core.records.analysis.model import Digest
from nardy_core.records.replay.transcript import Transcript

def digest_of(
    items: list[Transcript | Finding], files: int, skipped: list[str], tallies: list[tuple[str, str, dict[str, float]]]
) -> Digest: ...
