"""Keeps a folder's review: its games are never rated twice, and a run that would drop any is refused."""

import json
import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from nardy_core._printable import printable
from nardy_core.bots.internal import DIGEST_LETTERS
from nardy_core.records._errors import RecordError
from nardy_core.records.analysis.ledger import Ledger, StoredGame
from nardy_core.records.analysis.model import Digest
from nardy_core.records.analysis.store import DAMAGE, part_path, parts_in, whole_receipt
from nardy_core.records.analysis.tables.arrow import read_parquet
from nardy_core.records.analysis.tables.identity import Identity, identities, reviewed_in
from nardy_core.records.analysis.tasks import Gathered, games_in
from nardy_core.records.reviewing.reviewer import Reviewer
from nardy_core.records.sources.outputs import RECEIPTS, TABLES

_LEDGER = "reviewed.sqlite"
_WEIGHTS_OF_VERSION_2 = "nardy_core 0.1.0"  # The only release whose reviews do not name their weights.
_WITH_RATINGS = ("games", "plays", "cube_actions")
_WAYS_OUT = "write to another folder, or give --force to drop"


def open_ledger(stack: ExitStack, folder: Path, reviewer: Reviewer | None, force: bool) -> Ledger | None:
    """None where no review is wanted and none is held."""
    path = folder / RECEIPTS / _LEDGER
    if not any(parts_in(folder, name) for name in TABLES):  # The user has deleted them, to start again.
        path.unlink(missing_ok=True)
    if not (reviewer or path.exists() or _has_review(folder)):
        return None
    judge = json.dumps(reviewer.identity) if reviewer else None
    ledger = stack.enter_context(closing(Ledger(path, judge, _games_in_tables(folder))))
    if ledger.judges() - {judge} and not force:
        keep = "the same --depth, --rollout, --bot and --no-cube" if reviewer else "--review and its options"
        raise RecordError(
            f"{folder} holds a review, which this run would throw away: give {keep} to keep it, or {_WAYS_OUT} it"
        )
    return ledger


def surveyed(
    stack: ExitStack, ledger: Ledger, folder: Path, groups: Iterable[Gathered], rules: str | None, force: bool
) -> Iterator[Gathered]:
    """The same groups, once all have been held against the review. They wait in a file, as a pipe is read only once."""
    spool, count, has_game = stack.enter_context(tempfile.TemporaryFile(dir=folder / RECEIPTS)), 0, False  # noqa: SIM115

    def games() -> Iterator[Identity]:
        nonlocal count, has_game
        for group in groups:
            pickle.dump(group, spool)
            found = identities(games_in(group.pieces, rules))
            count, has_game = count + 1, has_game or bool(found)
            yield from found

    lost, place = ledger.survey(games())
    if lost and has_game and not force:
        raise RecordError(
            printable(
                f"{folder} holds a review of {lost:,} game{'s' * (lost != 1)} that this run does not read, such as the "
                f"one that was at {place}: give all the files to keep it whole, or {_WAYS_OUT} those games"
            )
        )
    spool.seek(0)
    return (pickle.load(spool) for _ in range(count))


def _has_review(folder: Path) -> bool:
    """One part with games in it speaks for them all."""
    for part in parts_in(folder, RECEIPTS):
        with suppress(*DAMAGE):
            if (digest := Digest(*whole_receipt(folder, part, _WITH_RATINGS)["digest"])).counts["games"]:
                return bool(digest.tallies)
    return False


def _games_in_tables(folder: Path) -> Iterator[StoredGame]:
    for part in parts_in(folder, RECEIPTS):
        with suppress(*DAMAGE):
            receipt = whole_receipt(folder, part, _WITH_RATINGS)
            if tallies := Digest(*receipt["digest"]).tallies:
                depth, cube, digest, *rollout = receipt["judge"]
                digest = digest and digest[:DIGEST_LETTERS]
                tables = {name: read_parquet(part_path(folder, name, part)) for name in _WITH_RATINGS}
                games = list(reviewed_in(tables, tallies, digest or _WEIGHTS_OF_VERSION_2))
                yield from (StoredGame(json.dumps([depth, cube, digest, *rollout]), *game, part) for game in games)
