"""The folder of `--out`: numbered parts of the tables, and a receipt for each part, from which a run resumes."""

import json
import re
from pathlib import Path
from typing import Any

from nardy_core._atomic import TEMPORARY, whole_file
from nardy_core.records._errors import RecordError
from nardy_core.records._model import Digest
from nardy_core.table.internal import parse_json

_TABLES = ("games", "plays", "findings")
RECEIPTS = ".receipts"
_SUMMARY = "summary.json"
OUTPUT_NAMES = (*_TABLES, _SUMMARY)
_PART = re.compile(r"part-([0-9]+)\.(?:parquet|json)")


class Store:
    """Parts are committed in order, each with its receipt last. So whatever has no receipt is made again."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._is_resuming = True
        if not (folder / RECEIPTS).is_dir():
            for name in OUTPUT_NAMES:
                if (folder / name).exists():
                    raise RecordError(f"{folder / name} is not from an analysis, and would be overwritten")
        for name in (RECEIPTS, *_TABLES):
            (folder / name).mkdir(parents=True, exist_ok=True)
        (folder / _SUMMARY).unlink(missing_ok=True)
        for leftover in [leftover for name in ("", RECEIPTS, *_TABLES) for leftover in (folder / name).glob(TEMPORARY)]:
            leftover.unlink()

    def _path(self, name: str, part: int) -> Path:
        return self._folder / name / f"part-{part:06}.{'json' if name == RECEIPTS else 'parquet'}"

    def recall(self, part: int, fingerprint: str) -> Digest | None:
        """The digest of a part that an earlier run made from the same input. From the first miss on, none is kept."""
        if not self._is_resuming:
            return None
        try:
            receipt = parse_json(self._path(RECEIPTS, part).read_bytes()).value
            sizes = {name: self._path(name, part).stat().st_size for name in _TABLES}
            if (receipt["fingerprint"], receipt["sizes"]) == (fingerprint, sizes):
                return Digest(*receipt["digest"])
        except (OSError, ValueError, LookupError, TypeError):
            pass
        self._discard_from(part)
        return None

    def _discard_from(self, part: int) -> None:
        self._is_resuming = False
        for name in (RECEIPTS, *_TABLES):
            for path in list((self._folder / name).iterdir()):
                if (found := _PART.fullmatch(path.name)) and int(found[1]) >= part:
                    path.unlink()

    def commit(self, part: int, fingerprint: str, digest: Digest, tables: dict[str, bytes]) -> None:
        sizes = {name: len(content) for name, content in tables.items()}
        receipt = json.dumps({"fingerprint": fingerprint, "sizes": sizes, "digest": digest}, separators=(",", ":"))
        for name, content in (*tables.items(), (RECEIPTS, receipt.encode())):
            with whole_file(self._path(name, part)) as file:
                file.write(content)

    def finish(self, parts: int, summary: dict[str, Any]) -> None:
        self._discard_from(parts)
        with whole_file(self._folder / _SUMMARY) as file:
            file.write(json.dumps(summary).encode() + b"\n")
