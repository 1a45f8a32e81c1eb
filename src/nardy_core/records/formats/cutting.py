"""Tells each file's format, and cuts the file into pieces."""

import re
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from nardy_core._xg_file.archive import XG_MAGIC
from nardy_core.records._errors import RecordError
from nardy_core.records.formats.jsonl.arrays import end_of_whole_objects
from nardy_core.records.formats.jsonl.reader import is_one_document
from nardy_core.records.formats.mat.scan import sections
from nardy_core.records.formats.piece import NOT_A_RECORD, Piece
from nardy_core.records.formats.sgf.reader import declared_encoding, first_of_match
from nardy_core.records.formats.sgf.scan import trees
from nardy_core.records.sources.files import files_under, sources
from nardy_core.records.sources.small_files import small_text
from nardy_core.records.sources.streams import READ_ERRORS, Source, describe
from nardy_core.records.sources.text import blocks, candidates

PIECE_BYTES = 2 * 2**20
MAX_GAME_BYTES = 16 * 2**20

_START = re.compile(rb"\s*+(?:(?P<jsonl>\{)|(?P<array>\[\s*+\{)|(?P<sgf>\([\s(]*+;)|(?P<mat>; ?\[))")
_SGF_AFTER_PROSE = re.compile(rb"\(\s*+;\s*+(?i:FF|GM)\s*+\[")
_SNIFFED = 4096
_CUBE_TAG = b'; [Cube "On"]\n'


class _Cut(NamedTuple):
    """Of a piece whose text may stop anywhere: how much is whole games, their trail, and the lead of what follows."""

    end: int = 0
    trail: bytes = b""
    lead: bytes = b""
    lead_games: int = 0


def _cut_mat(piece: Piece) -> _Cut:
    text, line = piece.in_context()
    games = sections(text, line)
    if not games and piece.is_first:
        raise RecordError(NOT_A_RECORD)
    if games and not (games[-1].body_line and text.find(b"\n", games[-1].body) > 0):
        games.pop()  # Until a whole row has come, its title or its score may be cut short.
    if len(games) < 2 + piece.lead_games:
        return _Cut()
    last = games[-2]
    opener = next((game for game in reversed(games[:-1]) if game.opens_match), games[0])
    header = text[opener.start : opener.title]
    # A double, as in `Doubles => 2`, shows that the rest of the match has a cube too.
    if _CUBE_TAG not in header and text.find(b"=>", opener.title, last.end) >= 0:
        header = _CUBE_TAG + header
    lead = header + text[last.title : last.end]
    return _Cut(last.end - len(piece.lead), text[last.end : games[-1].body], lead, 1)


def _cut_sgf(piece: Piece) -> _Cut:
    text, line = piece.in_context()
    whole, _ = trees(text, line)
    if len(whole) < 2 + piece.lead_games:
        return _Cut()
    *games, _ = (text[start:end] for start, end in whole)
    opener, end = first_of_match(games), whole[-2][1]
    lead = games[opener : opener + 1] * (opener < len(games) - 1) + games[-1:]
    return _Cut(end - len(piece.lead), text[end : whole[-1][1]], b"".join(lead), len(lead))


def _cut_jsonl(piece: Piece) -> _Cut:
    return _Cut(0 if is_one_document(piece) else piece.text.rfind(b"\n") + 1)


def _cut_array(piece: Piece) -> _Cut:
    return _Cut(end_of_whole_objects(piece.text))


_CUTTERS = {"mat": _cut_mat, "sgf": _cut_sgf, "jsonl": _cut_jsonl, "array": _cut_array}


def _format_of(text: bytes) -> str:
    if (start := _START.match(text)) and start.lastgroup:
        return start.lastgroup
    if not (tree := _SGF_AFTER_PROSE.search(text, 0, _SNIFFED)):
        return "mat"
    # In a .mat file's tag or score line, it is only somebody's name.
    before = text[: tree.start()]
    is_in_tag = before.rpartition(b"\n")[2].lstrip().startswith((b";", b"#", b"["))
    return "mat" if is_in_tag or sections(before, 1) else "sgf"


def _text_pieces(piece: Piece, text_blocks: Iterable[bytes]) -> Iterator[Piece]:
    """Where the cuts fall depends on the text alone, so that a run can be resumed."""
    pending, size = bytearray(), PIECE_BYTES
    problem = ""
    try:
        for block in text_blocks:
            pending += block
            while len(pending) > size:
                text = bytes(pending[:size])
                piece = piece.changed(format=piece.format or _format_of(text), text=text)
                try:
                    end, trail, lead, lead_games = _CUTTERS[piece.format](piece)
                    if not end and size >= MAX_GAME_BYTES:
                        raise RecordError(f"a game is longer than {MAX_GAME_BYTES // 2**20} MiB", piece.line)
                except RecordError as error:
                    yield piece.changed(format="", text=b"", line=error.line or 0, problem=str(error))
                    return
                size = PIECE_BYTES if end else 2 * size
                if end:
                    yield piece.changed(text=text[:end], trail=trail, is_last=False)
                    line, offset = piece.line + text.count(b"\n", 0, end), piece.offset + end
                    piece = piece.changed(line=line, offset=offset, lead=lead, lead_games=lead_games, is_first=False)
                    del pending[:end]
    except READ_ERRORS as error:
        problem = describe(error)
    text = bytes(pending)
    yield piece.changed(format=piece.format or _format_of(text), text=text, problem=problem)


def _whole_xg(chunks: Iterable[bytes]) -> bytes:
    content = bytearray()
    for chunk in chunks:
        content += chunk
        if len(content) > MAX_GAME_BYTES:
            raise RecordError(f"an .xg file has at most {MAX_GAME_BYTES // 2**20} MiB")
    return bytes(content)


def _pieces_of(source: Source, encoding: str | None) -> Generator[Piece]:
    assert source.chunks is not None
    piece, rest = Piece(source.name, is_optional=source.is_optional), iter(source.chunks)
    try:
        head = next(rest, b"")
        if head.startswith(XG_MAGIC):
            yield piece.changed(format="xg", text=_whole_xg(chain((head,), rest)), encoding=encoding)
            return
    except READ_ERRORS as error:
        yield piece.changed(line=0, problem=describe(error))
        return
    declared = declared_encoding(head) if not encoding and _format_of(head) == "sgf" else None
    yield from _text_pieces(piece, blocks(chain((head,), rest), [declared] if declared else candidates(encoding)))


def pieces_in(name: str, content: bytes, encoding: str | None) -> Generator[Piece]:
    """Of one record that is in no file. It cannot be an archive."""
    return _pieces_of(Source(name, (content,)), encoding)


def pieces(paths: list[str], encoding: str | None, *, on_read: Callable[[int], object] = int) -> Generator[Piece]:
    """Every game under the paths, in a fixed order. Nothing that is wrong with a file is raised."""
    for path, is_given, is_plain in files_under(paths):
        if small := small_text(path, is_given, is_plain, PIECE_BYTES, on_read):
            name, text, is_optional = small
            yield Piece(name, _format_of(text), text, is_optional)
            continue
        for source in sources(path, is_given, is_plain, on_read):
            if source.chunks is None:
                yield Piece(source.name, line=0, problem=source.problem)
            else:
                yield from _pieces_of(source, encoding)
