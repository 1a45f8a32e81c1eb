"""No command reads what it writes, or replaces anything after reading nothing."""

import os
import stat
import sys

import pytest
from record_samples import MATCH

from nardy_core import records, table


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("target", ["a/two.mat", "a/one.mat", "a/../a/one.mat", "link.mat"])
def test_convert_replaces_none_of_its_inputs(nardy, saved, tmp_path, target):
    saved(MATCH, "a/one.mat")
    os.link(saved("not a record", "a/two.mat"), tmp_path / "link.mat")
    before, result = contents(tmp_path), nardy("convert", tmp_path / "a", tmp_path / target)
    assert (result.exit_code, "one of its files" in result.stderr, contents(tmp_path)) == (2, True, before)


def test_an_open_output_is_not_read(saved, tmp_path):
    saved(MATCH * 100, "a.mat")
    with (tmp_path / "z.jsonl").open("wb", buffering=0) as out:
        assert records.write(records.read(tmp_path), out, format="jsonl") == 200
    with (tmp_path / "z.jsonl").open("ab") as out, pytest.raises(records.RecordError, match="also the output"):
        records.write(records.read(tmp_path), out, format="jsonl")


def test_an_analysis_of_nothing_replaces_nothing(nardy, saved, tmp_path):
    pytest.importorskip("pyarrow"), pytest.importorskip("matplotlib")
    outputs = "--out", tmp_path / "t", "--plot", tmp_path / "p.svg"
    assert nardy("analyze", saved(MATCH), *outputs).exit_code == 0
    (tmp_path / "empty").mkdir()
    mistakes = [["typo.mat"], ["empty"], ["t"], ["t/games"], ["record.txt", "t/summary.json"], ["record.txt", "p.svg"]]
    before = contents(tmp_path)
    for paths in mistakes:
        assert nardy("analyze", *(tmp_path / path for path in paths), *outputs).exit_code == 2
        assert contents(tmp_path) == before, paths
    assert nardy("analyze", tmp_path / "typo.mat", tmp_path, *outputs).exit_code == 2
    assert contents(tmp_path) != before


def test_no_output_replaces_a_bots_weights(nardy, tmp_path):
    pytest.importorskip("matplotlib")
    (weights := tmp_path / "w.svg").write_bytes(b"weights")
    for arguments in (
        ("selfplay", "--bot", weights, "--out", weights, "--format", "jsonl"),
        ("train", "--from", weights, "--plot", weights, "--out", tmp_path / "new.npz"),
    ):
        assert "cannot be written too" in nardy(*arguments).stderr
    assert weights.read_bytes() == b"weights"


@pytest.mark.skipif(sys.platform == "win32", reason="has no modes")
@pytest.mark.parametrize("mode", [0o600, 0o666, 0o440])
def test_a_replaced_file_keeps_its_mode(saved, mode):
    (path := saved("old", "games.jsonl")).chmod(mode)
    records.write(records.selfplay(1), path)
    assert stat.S_IMODE(path.stat().st_mode) == mode
    table.save(table.Game(), path)
    assert stat.S_IMODE(path.stat().st_mode) == mode & 0o700
