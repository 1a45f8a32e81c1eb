"""From a piece of a file to its games, replayed. It is compiled because most files hold only a few games."""

from nardy_core.records.formats.piece cimport Piece
from nardy_core.records.replay.script cimport Script
from nardy_core.records.replay.transcript cimport Transcript

from nardy_core.records._errors import RecordError
from nardy_core.records._model import Finding, FindingKind
from nardy_core.records.formats.jsonl.reader import check_as_saved, read_array, read_jsonl
from nardy_core.records.formats.mat.reader import read_mat
from nardy_core.records.formats.piece import NOT_A_RECORD
from nardy_core.records.formats.sgf.reader import read_sgf
from nardy_core.records.formats.xg.reader import read_xg
from nardy_core.records.replay.open_terms import judge_match


cdef enum:
    MAX_REFUSALS = 100  # In one piece. A file of some other JSON would get one for every line.

cdef dict READERS = {"mat": read_mat, "sgf": read_sgf, "xg": read_xg, "jsonl": read_jsonl, "array": read_array}
cdef str EMPTY = "it is empty"


def check_piece(Piece piece not None, rules):
    """The games, and what could not be read, in order. A stray file that is no record gives nothing."""
    cdef list items = []
    failure = read_into(items, piece, rules)
    cdef list games = [item for item in items if isinstance(item, Transcript)]
    judge_all(games)
    if games and len(games) == len(items) and not (failure or piece.problem or piece.lead or piece.trail):
        return games  # The usual file, whose time counts.
    del items[: piece.lead_games]
    if failure:
        items.append(failure)
    elif piece.trail and items:
        items.pop()
    if piece.problem:
        line = piece.line if not piece.format else last_line(piece) if items else None
        items.append(RecordError(piece.problem, line))
    elif piece.is_first and not items:
        items.append(RecordError(NOT_A_RECORD if piece.text.strip() else EMPTY))
    if piece.is_optional and piece.is_first and str(items[0]) in (NOT_A_RECORD, EMPTY):
        return []
    return [
        item
        if isinstance(item, Transcript)
        else Finding(piece.file, item.line or None, None, FindingKind.UNREADABLE, str(item))
        for item in items
        if isinstance(item, Transcript) or str(item)
    ]


cdef object read_into(list items, Piece piece, rules):
    """Adds an item for each game. Gives the error that ended the reading, if one did."""
    cdef int refusals = 0
    try:
        for item in READERS[piece.format](piece, Script.__new__(Script), rules) if piece.format else ():
            items.append(item)
            refusals += not isinstance(item, Transcript) and bool(str(item))
            if refusals == MAX_REFUSALS:
                raise RecordError(f"after {refusals} errors, it is skipped up to line {last_line(piece)}", item.line)
    except RecordError as error:
        return error
    return None


cdef object last_line(Piece piece):
    return piece.line + piece.text.count(b"\n")


cdef int judge_all(list games) except -1:
    cdef Py_ssize_t start = 0, end
    for end in range(1, len(games) + 1):
        heading = (<Transcript>games[start]).heading
        if end == len(games) or (<Transcript>games[end]).heading is not heading:
            judge_match(games[start:end])
            if heading.source:
                check_as_saved(games[start:end])
            start = end
    return 0
