"""The Parquet tables, against golden files that spell them out as text."""

import json
import shutil

import pytest

from nardy_core import records
from nardy_core.records.reviewing.reviewer import Reviewer
from nardy_core.records.sources.outputs import TABLES
from places import GOLDEN

pq = pytest.importorskip("pyarrow.parquet")


def spelled(cell):
    if isinstance(cell, list):
        return dict(cell)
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


def test_the_columns_types_and_first_rows_are_those_of_version_3(tmp_path, monkeypatch):
    monkeypatch.chdir(GOLDEN)
    records.analyze("records.mat", out=tmp_path)
    assert {name: spelled_out(tmp_path / name) for name in TABLES} == golden(3)


@pytest.mark.parametrize("version", [2, 3])
def test_a_version_only_adds_columns_after_those_of_the_one_before(version):
    for name, old in golden(version - 1).items():
        new = golden(version)[name]
        assert (new["rows"], [*new["columns"].items()][: len(old["columns"])]) == (
            old["rows"],
            [*old["columns"].items()],
        )


def test_a_folder_of_version_1_resumes(tmp_path, monkeypatch):
    monkeypatch.chdir(GOLDEN)
    shutil.copytree("tables-v1", tmp_path, dirs_exist_ok=True)
    assert {name: spelled_out(tmp_path / name) for name in golden(1)} == golden(1)
    records.analyze("records.mat", out=tmp_path)
    assert {name: spelled_out(tmp_path / name) for name in TABLES} == golden(3)


@pytest.mark.parametrize("version", [2, 3])
def test_a_stored_review_is_kept_and_not_made_again(tmp_path, monkeypatch, version):
    def ratings():
        plays, cubes = (pq.read_table(out / name) for name in ("plays", "cube_actions"))
        players = json.loads((out / "summary.json").read_text())["players"]
        reviews = [(player["name"], player["review"]) for player in players]
        return plays.select(["line", "best", "loss", "luck"]), cubes.select(range(1, 12)), reviews

    out, moved = shutil.copytree(GOLDEN / f"review-v{version}", tmp_path / "out"), tmp_path / "moved.mat"
    stored = ratings()
    assert len(stored[0]["loss"].drop_null()) > 5
    monkeypatch.setattr(Reviewer, "review", None)
    for _ in range(2):
        records.analyze(shutil.copy(GOLDEN / "records.mat", moved), out=out, review=True, depth=0)
        assert ratings() == stored
        assert set(pq.read_table(out / "games")["file"].to_pylist()) == {str(moved)}
        moved = tmp_path / "moved again.mat"
    if version == 2:
        assert not pq.read_table(out / "plays")["value"].drop_null()
    [weights] = set(pq.read_table(out / "games")["weights"].to_pylist())
    assert (weights == "nardy_core 0.1.0") == (version == 2)


def test_games_from_tables_of_version_2_count_once_for_each_copy(tmp_path):
    out, copies = shutil.copytree(GOLDEN / "review-v2", tmp_path / "out"), [tmp_path / "a.mat", tmp_path / "b.mat"]
    once = json.loads((out / "summary.json").read_text())["players"]
    for copy in copies:
        shutil.copy(GOLDEN / "records.mat", copy)
    twice = records.analyze(copies, out=out, review=True, depth=0).to_dict()["players"]
    assert [each["review"]["luck"]["rolls"] for each in twice] == [2 * each["review"]["luck"]["rolls"] for each in once]


def test_what_is_left_of_a_part_of_version_2_is_reviewed_again(tmp_path):
    out, first = shutil.copytree(GOLDEN / "review-v2", tmp_path / "out"), tmp_path / "first.mat"
    first.write_text((GOLDEN / "records.mat").read_text().partition(" Game 2")[0])
    kept = records.analyze(first, out=out, review=True, depth=0, force=True).to_dict()
    assert kept == records.analyze(first, review=True, depth=0).to_dict()
