from collections.abc import Iterator

from nardy_core.records._errors import RecordError
from nardy_core.records.formats.piece import Piece
from nardy_core.records.replay.script import Script
from nardy_core.records.replay.transcript import Transcript

def read_mat(piece: Piece, script: Script, rules: str | None) -> Iterator[Transcript | RecordError]: ...
