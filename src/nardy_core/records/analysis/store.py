"""The folder of `--out`: numbered parts of the tables, and a receipt for each part, from which a run resumes."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nardy_core._atomic import TEMPORARY, whole_file
from nardy_core.records._errors import RecordError
from nardy_core.records.analysis.model import Digest
from nardy_core.records.analysis.review.reviewer import Reviewer
from nardy_core.records.analysis.tables.matches import Stretch
from nardy_core.records.analysis.tables.parts import NAMING_TABLES, Part, completed, renamed
from nardy_core.records.sources.outputs import OUTPUT_NAMES, PART, RECEIPTS, SHARED_TABLES, SUMMARY, TABLES
from nardy_core.table.internal import parse_json


class Store:
    """Parts are committed in order, each with its receipt last. So whatever has no receipt is made again.

    An earlier analysis is left as it is until this one has read a game.
    """

    def __init__(self, folder: Path, inputs: list[str], aliases: Mapping[str, str], reviewer: Reviewer | None) -> None:
        self._folder, self._aliases = folder, aliases
        self._judge = reviewer and list(reviewer.identity)
        self._naming = hashlib.sha256(ascii(sorted(aliases.items())).encode()).hexdigest()
        self._open_match: Stretch | None = None
        self._is_resuming = True
        self._is_writing = False
        self._held: list[tuple[int, dict[str, bytes]]] = []  # Parts that wait to be written.
        if not (folder / RECEIPTS).is_dir():
            parts = [path for name in SHARED_TABLES for path in (folder / name).glob("*") if PART.fullmatch(path.name)]
            for taken in (*(folder / name for name in OUTPUT_NAMES), *parts):
                if taken.exists():
                    raise RecordError(f"{taken} is not from an analysis, and would be overwritten")
        for path in inputs:
            for name in (RECEIPTS, *OUTPUT_NAMES):
                if Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder / name)):
                    raise RecordError(f"{path} is where the tables are written, so it cannot be read too")
        self._protect_review()
        for name in (RECEIPTS, *TABLES):
            (folder / name).mkdir(parents=True, exist_ok=True)
        self._keeps_earlier = any((folder / RECEIPTS).glob("part-*")) or (folder / SUMMARY).exists()
        for leftover in [leftover for name in ("", RECEIPTS, *TABLES) for leftover in (folder / name).glob(TEMPORARY)]:
            leftover.unlink()

    def _protect_review(self) -> None:
        """It may have taken hours, even if it was interrupted. One part with games in it speaks for them all."""
        for path in sorted((self._folder / RECEIPTS).glob("part-*.json")):
            try:
                receipt = parse_json(path.read_bytes()).value
                digest = Digest(*receipt["digest"])
                if not digest.counts["games"]:
                    continue
            except (OSError, ValueError, LookupError, TypeError):
                continue
            if digest.tallies and not (self._judge and receipt.get("judge", self._judge) == self._judge):
                keep = "the same --depth, --bot and --no-cube" if self._judge else "--review and its options"
                raise RecordError(
                    f"{self._folder} holds a review, which this run would throw away: "
                    f"give {keep} to keep it, or write to another folder, or delete these tables first"
                )
            return

    def _path(self, name: str, part: int) -> Path:
        return self._folder / name / f"part-{part:06}.{'json' if name == RECEIPTS else 'parquet'}"

    def recall(self, part: int, fingerprint: str) -> Digest | None:
        """The digest of a part that an earlier run made from the same input. From the first miss on, none is kept."""
        if not self._is_resuming:
            return None
        try:
            receipt = parse_json(self._path(RECEIPTS, part).read_bytes()).value
            sizes = {name: self._path(name, part).stat().st_size for name in TABLES}
            self._is_resuming = (receipt["fingerprint"], receipt["sizes"]) == (fingerprint, sizes)
            digest, open_match = Digest(*receipt["digest"]), receipt["open_match"] and Stretch(*receipt["open_match"])
            # New aliases should not cost a review that took hours.
            outdated = NAMING_TABLES if self._is_resuming and receipt["naming"] != self._naming else ()
            tables = {name: renamed(self._path(name, part), self._aliases) for name in outdated}
        except (OSError, ValueError, LookupError, TypeError):
            self._is_resuming = False
        if not self._is_resuming:
            return None
        self._open_match = open_match
        self._keeps_earlier &= not digest.counts["games"]
        if tables and not self._keeps_earlier:
            (self._folder / SUMMARY).unlink(missing_ok=True)
            self._write(part, self._with_receipt(tables, receipt))
        return digest

    def _with_receipt(self, tables: dict[str, bytes], receipt: dict[str, Any]) -> dict[str, bytes]:
        sizes = receipt.get("sizes", {}) | {name: len(content) for name, content in tables.items()}
        text = json.dumps(receipt | {"sizes": sizes, "naming": self._naming}, separators=(",", ":"))
        return {**tables, RECEIPTS: text.encode()}

    def _write(self, part: int, files: dict[str, bytes]) -> None:
        for name, content in files.items():
            with whole_file(self._path(name, part)) as file:
                file.write(content)

    def _discard_from(self, part: int) -> None:
        for name in (RECEIPTS, *TABLES):
            for path in list((self._folder / name).iterdir()):
                if (found := PART.fullmatch(path.name)) and int(found[1]) >= part:
                    (self._folder / SUMMARY).unlink(missing_ok=True)
                    path.unlink()

    def commit(self, part: int, fingerprint: str, digest: Digest, made: Part) -> None:
        tables, self._open_match = completed(made, self._open_match, self._aliases)
        receipt = {"fingerprint": fingerprint, "digest": digest, "open_match": self._open_match, "judge": self._judge}
        self._held.append((part, self._with_receipt(tables, receipt)))
        self._keeps_earlier &= not digest.counts["games"]
        if self._keeps_earlier:
            return
        if not self._is_writing:
            (self._folder / SUMMARY).unlink(missing_ok=True)
            self._discard_from(self._held[0][0])
            self._is_writing = True
        while self._held:
            self._write(*self._held.pop(0))

    def finish(self, parts: int, summary: dict[str, Any]) -> None:
        if not self._keeps_earlier:
            self._discard_from(parts)
            with whole_file(self._folder / SUMMARY) as file:
                file.write(json.dumps(summary).encode() + b"\n")
