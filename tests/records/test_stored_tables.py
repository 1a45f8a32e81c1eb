"""The Parquet tables, against golden files that spell them out as text."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

from nardy_core import records
from nardy_core.records.sources.outputs import TABLES

pq = pytest.importorskip("pyarrow.parquet")
GOLDEN = Path(__file__).parents[1] / "golden"


def spelled(cell):
    return cell.hex() if isinstance(cell, bytes) else cell.isoformat() if hasattr(cell, "isoformat") else cell


def spelled_out(folder):
    table = pq.read_table(folder)
    columns = {
        field.name: [str(field.type), *(spelled(cell) for cell in cells.to_pylist())]
        for field, cells in zip(table.schema, table.slice(0, 3).columns, strict=True)
    }
    return {"version": table.schema.metadata[b"nardy_tables"].decode(), "rows": len(table), "columns": columns}


def golden(version):
    return json.loads((GOLDEN / f"tables-v{version}.json").read_text())


def test_the_columns_types_and_first_rows_are_those_of_version_2(tmp_path, monkeypatch):
    monkeypatch.chdir(GOLDEN)
    records.analyze("records.mat", out=tmp_path)
    assert {name: spelled_out(tmp_path / name) for name in TABLES} == golden(2)


def test_version_2_only_adds_columns_after_those_of_version_1():
    for name, old in golden(1).items():
        new = golden(2)[name]
        assert (new["rows"], [*new["columns"].items()][: len(old["columns"])]) == (
            old["rows"],
            [*old["columns"].items()],
        )


def test_a_folder_of_version_1_resumes(tmp_path, monkeypatch):
    monkeypatch.chdir(GOLDEN)
    shutil.copytree("tables-v1", tmp_path, dirs_exist_ok=True)
    assert {name: spelled_out(tmp_path / name) for name in golden(1)} == golden(1)
    records.analyze("records.mat", out=tmp_path)
    assert {name: spelled_out(tmp_path / name) for name in TABLES} == golden(2)


def test_a_summary_that_the_first_release_pickled(monkeypatch):
    monkeypatch.chdir(GOLDEN)
    stored = pickle.loads(bytes.fromhex((GOLDEN / "summary-v1.pickle.hex").read_text()))
    assert stored.to_dict() == records.analyze("records.mat").to_dict()
