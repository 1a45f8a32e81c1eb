from nardy_core.records._model import Finding
from nardy_core.records.formats.piece import Piece
from nardy_core.records.replay.transcript import Transcript

def check_piece(piece: Piece, rules: str | None) -> list[Transcript | Finding]: ...
