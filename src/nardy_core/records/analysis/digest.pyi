from typing import final

from nardy_core.records._model import Finding
from nardy_core.records.analysis.model import Digest
from nardy_core.records.replay.transcript import Transcript

@final
class Digesting:
    def add(self, items: list[Transcript | Finding]) -> None: ...
    def digest(self, files: int, skipped: list[str], tallies: list[tuple[str, str, dict[str, float]]]) -> Digest: ...
