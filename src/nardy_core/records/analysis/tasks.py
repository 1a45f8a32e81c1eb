"""The tasks of an analysis: how the input is shared out among them, and what a worker does with one."""

import hashlib
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from nardy_core import __version__
from nardy_core.records._model import Finding
from nardy_core.records._reading import check_piece
from nardy_core.records.analysis.digest import digest_of
from nardy_core.records.analysis.model import DIGEST_VERSION, Digest
from nardy_core.records.analysis.rated import Rated, rated
from nardy_core.records.formats import cutting
from nardy_core.records.formats.piece import Piece
from nardy_core.records.replay.script import Script
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.reviewer import Reviewer
from nardy_core.records.reviewing.tally import Tally, add_tally

if TYPE_CHECKING:
    from nardy_core.records.analysis.ledger import Ledger
    from nardy_core.records.analysis.tables.identity import Identity
    from nardy_core.records.analysis.tables.parts import Part

_FILE_BYTES = 256  # What a file weighs beside its text, so that a task of empty files is bounded too.
# A review is so much slower than a replay that its tasks share their pieces: each replays them all, and rates a few
# games. Smaller pieces would not do, because what a record leaves unsaid is told from all the games of a piece.
_REVIEWED_ROLLS = 1000
_GATHERED_FOR_REVIEW = 128 * 1024


class Gathered(NamedTuple):
    pieces: list[Piece]
    bytes_read: int
    """By the end of the last."""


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
    known: "Sequence[tuple[Identity, Rated | None]]"
    """Each of the task's games, with its review if the folder has that. Empty where no review is kept."""


class Done(NamedTuple):
    task: Task
    digest: Digest
    tables: "Part | None"
    reviewed: "list[tuple[Identity, Rated]]"
    """Of the games that the task knew, those that it had to review."""


def tasks_of(
    groups: Iterable[Gathered], rules: str | None, reviewer: Reviewer | None, with_tables: bool, ledger: "Ledger | None"
) -> Iterator[Task]:
    part = read_before = 0
    for pieces, bytes_read in groups:
        fingerprint = _fingerprint(pieces, (rules, reviewer and reviewer.identity)) if with_tables else None
        to_review = _replayed(pieces, rules)[0] if reviewer else []
        shares = _shares(to_review)
        for nth, share in enumerate(shares, 1):
            done = read_before + (bytes_read - read_before) * nth // len(shares)
            known = _known(to_review[slice(*share)], ledger) if reviewer and ledger else []
            # Whether a game is counted in a tally of its own, or in that of an earlier part, changes the digest.
            in_earlier_parts = [place for place, (_, review) in enumerate(known) if review and not review.tallies]
            own = fingerprint and f"{fingerprint} {share} {in_earlier_parts}"
            yield Task(part, pieces, rules, reviewer, share, own, done, known)
            part += 1
        read_before = bytes_read


def _known(items: list[Transcript | Finding], ledger: "Ledger") -> "list[tuple[Identity, Rated | None]]":
    from nardy_core.records.analysis.tables.identity import identities

    games = identities(_games(items))
    return list(zip(games, ledger.recall(games), strict=True))


def gathered(paths: list[str], encoding: str | None, is_for_review: bool) -> Generator[Gathered]:
    """Pieces in groups. There is at least one, so that even an empty analysis has tables."""
    enough = _GATHERED_FOR_REVIEW if is_for_review else cutting.PIECE_BYTES
    bytes_read = size = groups = 0
    group: list[Piece] = []

    def count(more: int) -> None:
        nonlocal bytes_read
        bytes_read += more

    for piece in cutting.pieces(paths, encoding, on_read=count):
        group.append(piece)
        size += len(piece.text) + _FILE_BYTES
        if size >= enough or not piece.is_last:
            yield Gathered(group, bytes_read)
            groups, size, group = groups + 1, 0, []
    if group or not groups:
        yield Gathered(group, bytes_read)


def _shares(items: list[Transcript | Finding]) -> list[tuple[int, int | None]]:
    starts, rolls = [0], 0
    for index, item in enumerate(items):
        if rolls >= _REVIEWED_ROLLS:
            starts, rolls = [*starts, index], 0
        rolls += item.rolls if isinstance(item, Transcript) else 0
    return [*pairwise(starts), (starts[-1], None)]


def _fingerprint(pieces: list[Piece], terms: object) -> str:
    digest = hashlib.sha256(repr((__version__, DIGEST_VERSION, terms)).encode())
    for piece in pieces:
        file, form, text, *rest = piece
        digest.update(ascii((file, form, len(text), rest)).encode())
        digest.update(text)
    return digest.hexdigest()


def _replayed(pieces: list[Piece], rules: str | None) -> tuple[list[Transcript | Finding], int, list[str]]:
    """The games and what could not be read, the number of files that begin here, and those that are no records."""
    script = Script()
    items: list[Transcript | Finding] = []
    files, skipped = 0, []
    for piece in pieces:
        found = check_piece(piece, script, rules)
        items += found
        if piece.is_first and not found:
            skipped.append(piece.file)
        else:
            files += piece.is_first
    return items, files, skipped


def _games(items: list[Transcript | Finding]) -> list[Transcript]:
    return [item for item in items if isinstance(item, Transcript)]


def games_in(pieces: list[Piece], rules: str | None) -> list[Transcript]:
    return _games(_replayed(pieces, rules)[0])


def work(task: Task) -> Done:
    (start, stop), reviewer, tables = task.share, task.reviewer, None
    items, files, skipped = _replayed(task.pieces, task.rules)
    items = items[start:stop]
    if start:
        files, skipped = 0, []
    games, known = _games(items) if reviewer else [], dict(enumerate(review for _, review in task.known))
    reviews = _reviews(games, known, reviewer) if reviewer else None
    if task.fingerprint:
        from nardy_core.records.analysis.tables.parts import part_of

        tables = part_of(task.part, items, reviews, stop is None and all(piece.is_last for piece in task.pieces))
    tallies: dict[tuple[str, str], Tally] = {}
    for game, review in zip(games, reviews or (), strict=True):
        for rules, name, tally in review.named_tallies(game):
            add_tally(tallies.setdefault((rules, name), {}), tally)
    digest = digest_of(items, files, skipped, [(*player, tally) for player, tally in tallies.items()])
    reviewed = [(game, review) for (game, old), review in zip(task.known, reviews or (), strict=False) if not old]
    return Done(task._replace(pieces=[], reviewer=None), digest, tables, reviewed)


def _reviews(games: list[Transcript], known: dict[int, Rated | None], reviewer: Reviewer) -> list[Rated]:
    unknown = [game for nth, game in enumerate(games) if not known.get(nth)]
    new = iter(reviewer.review(unknown, {}, is_brief=True) if unknown else ())
    return [known.get(nth) or rated(next(new), reviewer.weights_for(game)) for nth, game in enumerate(games)]
