"""The tasks of an analysis: how the input is shared out among them, and what a worker does with one."""

import hashlib
import marshal
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import TYPE_CHECKING, NamedTuple

from nardy_core import __version__
from nardy_core.records._checking import check_piece
from nardy_core.records._model import Finding
from nardy_core.records.analysis.digest import Digesting
from nardy_core.records.analysis.model import DIGEST_VERSION, Digest
from nardy_core.records.analysis.rated import NamedTally, Rated, rated
from nardy_core.records.formats import cutting
from nardy_core.records.formats.piece import Piece
from nardy_core.records.replay.transcript import Transcript
from nardy_core.records.reviewing.reviewer import Reviewer
from nardy_core.records.reviewing.tally import Tally, add_tally

if TYPE_CHECKING:
    from nardy_core.records.analysis.ledger import Ledger
    from nardy_core.records.analysis.tables.identity import Identity
    from nardy_core.records.analysis.tables.parts import Filling, Part

_FILE_BYTES = 256  # What a file weighs beside its text, so that a task of empty files is bounded too.
_FILES_AT_A_TIME = 6  # Their entries are still in the processor's cache when they are counted and put in tables.
_BYTES_IN_A_TURN = 20  # Of text. Hardly any record takes fewer, so the tables seldom have to grow.
_PLAIN_MARSHAL = 2  # The last version whose bytes do not depend on which objects are shared.
# A review is so much slower than a replay that its tasks share their pieces: each replays them all, and rates a few
# games. Smaller pieces would not do, because what a record leaves unsaid is told from all the games of a piece.
_SEARCHED_ROLLS = 1000
_UNSEARCHED_ROLLS = 3000  # At depth 0, a part's own files would else take an eighth of the time.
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
        to_review = _all_items(pieces, rules) if reviewer else []
        shares = _shares(to_review, _rolls_in_a_share(reviewer)) if reviewer else [(0, None)]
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


def _rolls_in_a_share(reviewer: Reviewer) -> int:
    return _SEARCHED_ROLLS if reviewer.depth or reviewer.rollout else _UNSEARCHED_ROLLS


def _shares(items: list[Transcript | Finding], enough: int) -> list[tuple[int, int | None]]:
    starts, rolls = [0], 0
    for index, item in enumerate(items):
        if rolls >= enough:
            starts, rolls = [*starts, index], 0
        rolls += item.rolls if isinstance(item, Transcript) else 0
    return [*pairwise(starts), (starts[-1], None)]


def _fingerprint(pieces: list[Piece], terms: object) -> str:
    digest = hashlib.sha256(repr((__version__, DIGEST_VERSION, terms)).encode())
    for piece in pieces:
        digest.update(marshal.dumps(piece.fields(), _PLAIN_MARSHAL))
    return digest.hexdigest()


def _replayed(pieces: list[Piece], rules: str | None, skipped: list[str]) -> Iterator[list[Transcript | Finding]]:
    """The games and what could not be read, a few files at a time. Those that are no records are added to `skipped`."""
    for start in range(0, len(pieces), _FILES_AT_A_TIME):
        items: list[Transcript | Finding] = []
        for piece in pieces[start : start + _FILES_AT_A_TIME]:
            if found := check_piece(piece, rules):
                items += found
            elif piece.is_first:
                skipped.append(piece.file)
        yield items


def _all_items(pieces: list[Piece], rules: str | None) -> list[Transcript | Finding]:
    return [*chain.from_iterable(_replayed(pieces, rules, []))]


def _games(items: list[Transcript | Finding]) -> list[Transcript]:
    return [item for item in items if isinstance(item, Transcript)]


def games_in(pieces: list[Piece], rules: str | None) -> list[Transcript]:
    return _games(_all_items(pieces, rules))


def work(task: Task) -> Done:
    (start, stop), pieces, reviewer = task.share, task.pieces, task.reviewer
    digesting, filling = Digesting(), _filling(task) if task.fingerprint else None
    skipped: list[str] = []
    batches: Iterable[list[Transcript | Finding]] = _replayed(pieces, task.rules, skipped)
    reviews, tallies = None, []
    if reviewer:
        share = [*chain.from_iterable(batches)][start:stop]
        batches, games = [share], _games(share)
        reviews = _reviews(games, dict(enumerate(review for _, review in task.known)), reviewer)
        tallies = _tallies(games, reviews)
    for items in batches:
        digesting.add(items)
        if filling:
            filling.add(items, reviews)
    files = sum(piece.is_first for piece in pieces) - len(skipped)
    digest = digesting.digest(0, [], tallies) if start else digesting.digest(files, skipped, tallies)
    tables = filling.part(stop is None and all(piece.is_last for piece in pieces)) if filling else None
    reviewed = [(game, review) for (game, old), review in zip(task.known, reviews or (), strict=False) if not old]
    return Done(task._replace(pieces=[], reviewer=None), digest, tables, reviewed)


def _filling(task: Task) -> "Filling":
    from nardy_core.records.analysis.tables.parts import Filling

    size = sum(len(piece.text) for piece in task.pieces)
    return Filling(task.part, _rolls_in_a_share(task.reviewer) if task.reviewer else size // _BYTES_IN_A_TURN)


def _tallies(games: list[Transcript], reviews: list[Rated]) -> list[NamedTally]:
    tallies: dict[tuple[str, str], Tally] = {}
    for game, review in zip(games, reviews, strict=True):
        for rules, name, tally in review.named_tallies(game):
            add_tally(tallies.setdefault((rules, name), {}), tally)
    return [(*player, tally) for player, tally in tallies.items()]


def _reviews(games: list[Transcript], known: dict[int, Rated | None], reviewer: Reviewer) -> list[Rated]:
    unknown = [game for nth, game in enumerate(games) if not known.get(nth)]
    new = iter(reviewer.review(unknown, {}, is_brief=True) if unknown else ())
    return [known.get(nth) or rated(next(new), reviewer.weights_for(game)) for nth, game in enumerate(games)]
