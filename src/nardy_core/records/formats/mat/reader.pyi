from collections.abc import Iterator

from nardy_core.records._errors import RecordError
from nardy_core.records.formats.piece import Piece
from nardy_core.records.replay.record import Record
from nardy_core.records.replay.script import Script

def read_mat(piece: Piece, script: Script, rules: str | None) -> Iterator[Record | RecordError]: ...
