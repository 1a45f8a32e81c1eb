"""No command reads what it writes, or replaces anything after reading nothing."""

import os
import stat
import sys

import pytest

from nardy_core import records, table
from nardy_core._atomic import sole_writer, whole_file
from records.samples import MATCH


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


@pytest.mark.parametrize("command", [("selfplay", "--out"), ("convert", "record.txt")])
def test_a_command_replaces_a_record_only_by_force(nardy, saved, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    saved(MATCH), saved("precious", "a.mat")
    before, refused = contents(tmp_path), nardy(*command, "a.mat")
    assert (refused.exit_code, "--force" in refused.stderr, contents(tmp_path)) == (2, True, before)
    assert nardy(*command, "a.mat", "--force").exit_code == 0
    assert (len(list(records.read("a.mat"))) > 0, contents(tmp_path).keys()) == (True, before.keys())


@pytest.mark.parametrize("name", ["a.mat", "a.jsonl.gz"])
def test_no_games_leave_a_file_alone(saved, tmp_path, name):
    assert (records.write([], tmp_path / name), contents(tmp_path)) == (0, {})
    path = saved("precious", name)
    assert (records.write(iter([]), path), contents(tmp_path)) == (0, {path: b"precious"})


def test_one_run_at_a_time_writes_a_file_and_clears_what_a_killed_one_left(nardy, tmp_path):
    path, other = tmp_path / "a.mat", tmp_path / "b.mat"
    with sole_writer(path):
        assert "another run is writing" in nardy("selfplay", "--out", path).stderr
    cut_short = [whole_file(each) for each in (path, other)]
    killed, _ = (writing.__enter__() for writing in cut_short)
    killed.close()  # As the system does for a process that has ended.
    assert nardy("selfplay", "--out", path).exit_code == 0
    cut_short[1].__exit__(None, None, None)
    assert sorted(tmp_path.iterdir()) == [path, other]
