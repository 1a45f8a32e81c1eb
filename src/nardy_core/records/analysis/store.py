"""The folder of `--out`: numbered parts of the tables, and a receipt for each part, from which a run resumes."""

import json
import os
import re
from pathlib import Path
from typing import Any

from nardy_core._atomic import TEMPORARY, whole_file
from nardy_core.records._errors import RecordError
from nardy_core.records.analysis.model import Digest
from nardy_core.records.sources.outputs import OUTPUT_NAMES, RECEIPTS, SUMMARY, TABLES
from nardy_core.table.internal import parse_json

_PART = re.compile(r"part-([0-9]+)\.(?:parquet|json)")


class Store:
    """Parts are committed in order, each with its receipt last. So whatever has no receipt is made again.

    An earlier analysis is left as it is until this one has read a game.
    """

    def __init__(self, folder: Path, inputs: list[str]) -> None:
        self._folder = folder
        self._is_resuming = True
        self._is_writing = False
        self._held: list[tuple[int, dict[str, bytes]]] = []
        if not (folder / RECEIPTS).is_dir():
            for name in OUTPUT_NAMES:
                if (folder / name).exists():
                    raise RecordError(f"{folder / name} is not from an analysis, and would be overwritten")
        for path in inputs:
            for name in (RECEIPTS, *OUTPUT_NAMES):
                if Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder / name)):
                    raise RecordError(f"{path} is where the tables are written, so it cannot be read too")
        for name in (RECEIPTS, *TABLES):
            (folder / name).mkdir(parents=True, exist_ok=True)
        self._is_spared = any((folder / RECEIPTS).glob("part-*")) or (folder / SUMMARY).exists()
        for leftover in [leftover for name in ("", RECEIPTS, *TABLES) for leftover in (folder / name).glob(TEMPORARY)]:
            leftover.unlink()

    def _path(self, name: str, part: int) -> Path:
        return self._folder / name / f"part-{part:06}.{'json' if name == RECEIPTS else 'parquet'}"

    def recall(self, part: int, fingerprint: str) -> Digest | None:
        """The digest of a part that an earlier run made from the same input. From the first miss on, none is kept."""
        if not self._is_resuming:
            return None
        try:
            receipt = parse_json(self._path(RECEIPTS, part).read_bytes()).value
            sizes = {name: self._path(name, part).stat().st_size for name in TABLES}
            if (receipt["fingerprint"], receipt["sizes"]) == (fingerprint, sizes):
                digest = Digest(*receipt["digest"])
                self._is_spared &= not digest.counts["games"]
                return digest
        except (OSError, ValueError, LookupError, TypeError):
            pass
        self._is_resuming = False
        return None

    def _discard_from(self, part: int) -> None:
        for name in (RECEIPTS, *TABLES):
            for path in list((self._folder / name).iterdir()):
                if (found := _PART.fullmatch(path.name)) and int(found[1]) >= part:
                    (self._folder / SUMMARY).unlink(missing_ok=True)
                    path.unlink()

    def commit(self, part: int, fingerprint: str, digest: Digest, tables: dict[str, bytes]) -> None:
        sizes = {name: len(content) for name, content in tables.items()}
        receipt = json.dumps({"fingerprint": fingerprint, "sizes": sizes, "digest": digest}, separators=(",", ":"))
        self._held.append((part, {**tables, RECEIPTS: receipt.encode()}))
        self._is_spared &= not digest.counts["games"]
        if self._is_spared:
            return
        if not self._is_writing:
            (self._folder / SUMMARY).unlink(missing_ok=True)
            self._discard_from(self._held[0][0])
            self._is_writing = True
        while self._held:
            number, files = self._held.pop(0)
            for name, content in files.items():
                with whole_file(self._path(name, number)) as file:
                    file.write(content)

    def finish(self, parts: int, summary: dict[str, Any]) -> None:
        if not self._is_spared:
            self._discard_from(parts)
            with whole_file(self._folder / SUMMARY) as file:
                file.write(json.dumps(summary).encode() + b"\n")
