"""The tasks of an analysis: how the input is shared out among them, and what a worker does with one."""

import hashlib
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from nardy_core import __version__
from nardy_core.records._model import Finding
from nardy_core.records._reading import check_piece
from nardy_core.records.analysis.digest import digest_of
from nardy_core.records.analysis.model import DIGEST_VERSION, Digest
from nardy_core.records.analysis.review.reviewer import Reviewer
from nardy_core.records.analysis.review.tally import Standings
from nardy_core.records.formats import cutting
from nardy_core.records.formats.piece import Piece
from nardy_core.records.replay.record import Record
from nardy_core.records.replay.script import Script

if TYPE_CHECKING:
    from nardy_core.records.analysis.tables.parts import Part

_FILE_BYTES = 256  # What a file weighs beside its text, so that a task of empty files is bounded too.
# A review is so much slower than a replay that its tasks share their pieces: each replays them all, and rates a few
# games. Smaller pieces would not do, because what a record leaves unsaid is told from all the games of a piece.
_REVIEWED_ROLLS = 1000
_GATHERED_FOR_REVIEW = 128 * 1024


class Task(NamedTuple):
    part: int
    pieces: list[Piece]
    rules: str | None
    reviewer: Reviewer | None
    share: tuple[int, int | None]
    """The slice of the pieces' games that is this task's."""
    fingerprint: str | None
    """Of the input, where tables are wanted."""
    bytes_read: int


class Done(NamedTuple):
    task: Task
    digest: Digest
    tables: "Part | None"


def tasks_of(
    paths: list[str],
    rules: str | None,
    encoding: str | None,
    reviewer: Reviewer | None,
    with_tables: bool,
    before_review: Callable[[Record], object] | None,
) -> Iterator[Task]:
    """At least one, so that even an empty analysis has tables."""
    part = read_before = 0
    terms = rules, reviewer and reviewer.identity
    for pieces, bytes_read in _gathered(paths, encoding, _GATHERED_FOR_REVIEW if reviewer else cutting.PIECE_BYTES):
        fingerprint = _fingerprint(pieces, terms) if with_tables else None
        to_review = _replayed(pieces, rules)[0] if reviewer else []
        for item in to_review:
            if before_review and isinstance(item, Record):
                before_review(item)
        shares = _shares(to_review)
        for nth, share in enumerate(shares, 1):
            done = read_before + (bytes_read - read_before) * nth // len(shares)
            yield Task(part, pieces, rules, reviewer, share, fingerprint and f"{fingerprint} {share}", done)
            part += 1
        read_before = bytes_read


def _gathered(paths: list[str], encoding: str | None, enough: int) -> Iterator[tuple[list[Piece], int]]:
    """Pieces in groups, each with the number of bytes that have been read by its end."""
    bytes_read = size = groups = 0
    gathered: list[Piece] = []

    def count(more: int) -> None:
        nonlocal bytes_read
        bytes_read += more

    for piece in cutting.pieces(paths, encoding, on_read=count):
        gathered.append(piece)
        size += len(piece.text) + _FILE_BYTES
        if size >= enough or not piece.is_last:
            yield gathered, bytes_read
            groups, size, gathered = groups + 1, 0, []
    if gathered or not groups:
        yield gathered, bytes_read


def _shares(items: list[Record | Finding]) -> list[tuple[int, int | None]]:
    starts, rolls = [0], 0
    for index, item in enumerate(items):
        if rolls >= _REVIEWED_ROLLS:
            starts, rolls = [*starts, index], 0
        rolls += item.rolls if isinstance(item, Record) else 0
    return [*pairwise(starts), (starts[-1], None)]


def _fingerprint(pieces: list[Piece], terms: object) -> str:
    digest = hashlib.sha256(repr((__version__, DIGEST_VERSION, terms)).encode())
    for piece in pieces:
        digest.update(ascii((piece._replace(text=b""), len(piece.text))).encode())
        digest.update(piece.text)
    return digest.hexdigest()


def _replayed(pieces: list[Piece], rules: str | None) -> tuple[list[Record | Finding], int, list[str]]:
    """The games and what could not be read, the number of files that begin here, and those that are no records."""
    script = Script()
    items: list[Record | Finding] = []
    files, skipped = 0, []
    for piece in pieces:
        found = check_piece(piece, script, rules)
        items += found
        if piece.is_first and not found:
            skipped.append(piece.file)
        else:
            files += piece.is_first
    return items, files, skipped


def work(task: Task) -> Done:
    (start, stop), reviewer, tables = task.share, task.reviewer, None
    items, files, skipped = _replayed(task.pieces, task.rules)
    items = items[start:stop]
    if start:
        files, skipped = 0, []
    reviews = [reviewer.review(item, {}) for item in items if isinstance(item, Record)] if reviewer else None
    if task.fingerprint:
        from nardy_core.records.analysis.tables.parts import part_of

        tables = part_of(task.part, items, reviews, stop is None and all(piece.is_last for piece in task.pieces))
    # The summary knows players by their written names.
    standings = Standings(game._replace(players=game.record.players) for game in reviews or ())
    digest = digest_of(items, files, skipped, [(*player, tally) for player, tally in standings.tallies.items()])
    return Done(task._replace(pieces=[], reviewer=None), digest, tables)
