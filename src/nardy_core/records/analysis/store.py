"""The folder of `--out`: numbered parts of the tables, and a receipt for each part, from which a run resumes."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from nardy_core._atomic import TEMPORARY, locked, whole_file
from nardy_core.records._errors import RecordError
from nardy_core.records.analysis.model import Digest
from nardy_core.records.analysis.tables.matches import Stretch
from nardy_core.records.analysis.tables.parts import NAMING_TABLES, Part, completed, renamed
from nardy_core.records.sources.outputs import OUTPUT_NAMES, PART, RECEIPTS, SHARED_TABLES, SUMMARY, TABLES

DAMAGE = (OSError, ValueError, LookupError, TypeError, RecursionError)
"""What reading a damaged part can raise."""


def part_path(folder: Path, name: str, part: int) -> Path:
    return folder / name / f"part-{part:06}.{'json' if name == RECEIPTS else 'parquet'}"


def parts_in(folder: Path, name: str) -> list[int]:
    return sorted({int(found[1]) for path in (folder / name).glob("*") if (found := PART.fullmatch(path.name))})


def whole_receipt(folder: Path, part: int, names: Sequence[str] = TABLES) -> dict[str, Any]:
    """Raises DAMAGE unless these files of the part are those that it was written for."""
    receipt: dict[str, Any] = json.loads(part_path(folder, RECEIPTS, part).read_bytes())
    if any(receipt["sizes"][name] != part_path(folder, name, part).stat().st_size for name in names):
        raise ValueError("the part has changed")
    return receipt


@contextmanager
def claimed(folder: Path, inputs: list[str]) -> Iterator[None]:
    """Keeps other runs out of a folder that an analysis may write to, and clears what a killed one has left."""
    if not (folder / RECEIPTS).is_dir():
        parts = [part_path(folder, name, part) for name in SHARED_TABLES for part in parts_in(folder, name)]
        taken = next((path for path in (*(folder / name for name in OUTPUT_NAMES), *parts) if path.exists()), None)
        if taken and not (folder / RECEIPTS).is_dir():  # Else another run has just begun.
            raise RecordError(f"{taken} is not from an analysis, and would be overwritten")
    for path in inputs:
        for name in (RECEIPTS, *OUTPUT_NAMES):
            if Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder / name)):
                raise RecordError(f"{path} is where the tables are written, so it cannot be read too")
    for name in (RECEIPTS, *TABLES):
        (folder / name).mkdir(parents=True, exist_ok=True)
    with locked(folder / RECEIPTS / "lock", folder):
        for leftover in [leftover for name in ("", RECEIPTS, *TABLES) for leftover in (folder / name).glob(TEMPORARY)]:
            leftover.unlink()
        shutil.rmtree(_waiting_room(folder), ignore_errors=True)
        try:
            yield
        finally:
            shutil.rmtree(_waiting_room(folder), ignore_errors=True)


def _waiting_room(folder: Path) -> Path:
    return folder / RECEIPTS / "waiting"


class Store:
    """Parts are committed in order, each with its receipt last. So whatever has no receipt is made again.

    New parts wait apart from an earlier analysis until this one has read a game, and from a review until the end.
    """

    def __init__(self, folder: Path, aliases: Mapping[str, str], judge: object, holds_review: bool) -> None:
        self._folder, self._aliases, self._judge, self._holds_review = folder, aliases, judge, holds_review
        self._naming = hashlib.sha256(ascii(sorted(aliases.items())).encode()).hexdigest()
        self._open_match: Stretch | None = None
        self._is_resuming = True
        self._is_writing = False
        self._waiting: list[int] = []
        self._earlier = parts_in(folder, RECEIPTS)
        self._keeps_earlier = bool(self._earlier) or (folder / SUMMARY).exists()

    def recall(self, part: int, fingerprint: str) -> Digest | None:
        """The digest of a part that an earlier run made from the same input. From the first miss on, none is kept."""
        if not self._is_resuming:
            return None
        try:
            receipt = whole_receipt(self._folder, part)
            self._is_resuming = receipt["fingerprint"] == fingerprint
            digest, open_match = Digest(*receipt["digest"]), receipt["open_match"] and Stretch(*receipt["open_match"])
            outdated = NAMING_TABLES if self._is_resuming and receipt["naming"] != self._naming else ()
            tables = {name: renamed(part_path(self._folder, name, part), self._aliases) for name in outdated}
        except DAMAGE:
            self._is_resuming = False
        if not self._is_resuming:
            return None
        self._open_match = open_match
        self._keeps_earlier &= not digest.counts["games"]
        if tables and not self._keeps_earlier:
            (self._folder / SUMMARY).unlink(missing_ok=True)
            self._write(self._folder, part, tables, receipt)
        return digest

    def commit(self, part: int, fingerprint: str, digest: Digest, made: Part) -> bool:
        """Tells whether the part is in the tables now. If not, it waits."""
        tables, self._open_match = completed(made, self._open_match, self._aliases)
        receipt = {"fingerprint": fingerprint, "digest": digest, "open_match": self._open_match, "judge": self._judge}
        self._keeps_earlier &= not digest.counts["games"]
        if not self._is_writing:
            first = min(self._waiting, default=part)
            if self._keeps_earlier or (self._holds_review and max(self._earlier, default=-1) >= first):
                self._write(_waiting_room(self._folder), part, tables, receipt)
                self._waiting.append(part)
                return False
            self._replace_earlier(part)
        self._write(self._folder, part, tables, receipt)
        return True

    def finish(self, parts: int, summary: dict[str, Any]) -> bool:
        """Tells whether the tables are now this run's."""
        if not self._keeps_earlier:
            self._replace_earlier(parts)
            with whole_file(self._folder / SUMMARY) as file:
                file.write(json.dumps(summary).encode() + b"\n")
        return not self._keeps_earlier

    def _write(self, folder: Path, part: int, tables: dict[str, Any], receipt: dict[str, Any]) -> None:
        sizes = receipt.get("sizes", {}) | {name: len(content) for name, content in tables.items()}
        text = msgspec.json.encode(receipt | {"sizes": sizes, "naming": self._naming})
        for name, content in {**tables, RECEIPTS: text}.items():
            (folder / name).mkdir(parents=True, exist_ok=True)
            with whole_file(part_path(folder, name, part)) as file:
                file.write(content)

    def _replace_earlier(self, next_part: int) -> None:
        """Moves in the parts that wait, and discards those from `next_part` on."""
        (self._folder / SUMMARY).unlink(missing_ok=True)
        self._discard(RECEIPTS, min(self._waiting, default=next_part))
        for name in (*TABLES, RECEIPTS):
            for part in self._waiting:
                shutil.move(part_path(_waiting_room(self._folder), name, part), part_path(self._folder, name, part))
            self._discard(name, next_part)
        self._waiting, self._is_writing = [], True

    def _discard(self, name: str, first: int) -> None:
        for part in parts_in(self._folder, name):
            if part >= first:
                part_path(self._folder, name, part).unlink(missing_ok=True)
