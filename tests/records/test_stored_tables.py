"""Version 1 of the Parquet tables, against a golden file that spells them out as text."""

import json
import pickle
from pathlib import Path

import pytest

from nardy_core import records

pq = pytest.importorskip("pyarrow.parquet")
GOLDEN = Path(__file__).parents[1] / "golden"


def spelled_out(folder):
    table = pq.read_table(folder)
    columns = {
        field.name: [str(field.type), *(cell.hex() if isinstance(cell, bytes) else cell for cell in cells.to_pylist())]
        for field, cells in zip(table.schema, table.slice(0, 3).columns, strict=True)
    }
    return {"version": table.schema.metadata[b"nardy_tables"].decode(), "rows": len(table), "columns": columns}


def test_the_columns_types_and_first_rows_are_those_of_version_1(tmp_path, monkeypatch):
    monkeypatch.chdir(GOLDEN)
    records.analyze("records.mat", out=tmp_path)
    tables = {name: spelled_out(tmp_path / name) for name in ("games", "plays", "findings")}
    assert tables == json.loads((GOLDEN / "tables-v1.json").read_text())


def test_a_summary_that_the_first_release_pickled(monkeypatch):
    monkeypatch.chdir(GOLDEN)
    stored = pickle.loads(bytes.fromhex((GOLDEN / "summary-v1.pickle.hex").read_text()))
    assert stored.to_dict() == records.analyze("records.mat").to_dict()
