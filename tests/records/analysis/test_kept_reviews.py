"""A folder's review outlives other input, other runs and signals."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bots.networks.samples import random_weights
from nardy_core import NardyError, Position, bots, records
from nardy_core.bots.internal import shipped_path
from nardy_core.position import Variant
from nardy_core.records.analysis import tasks
from nardy_core.records.reviewing.reviewer import Reviewer
from nardy_core.records.sources.outputs import TABLES

pq = pytest.importorskip("pyarrow.parquet")
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and named pipes")


@pytest.fixture(autouse=True)
def reviewed(tmp_path, monkeypatch):
    """Works in a folder with a review of `in/b.mat` and `in/d.mat`. Gives the file of each game reviewed since."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tasks, "_UNSEARCHED_ROLLS", 40)
    Path("in").mkdir()
    add("in/b.mat", 1), add("in/d.mat", 2)
    analyze("in")
    files, review = [], Reviewer.review

    def noting(self, games, names, **options):
        files.extend(game.file for game in games)
        return review(self, games, names, **options)

    monkeypatch.setattr(Reviewer, "review", noting)
    return files


def add(path, seed):
    players = [bots.Player(level, seed=1) for level in (1, 2)]
    records.write(records.selfplay(2, rules="short", bots=players, seed=seed, match_length=0), path)


def analyze(*paths, out="out", **options):
    return records.analyze(paths, out=out, **{"review": True, "depth": 0} | options).to_dict()


def tables(folder="out"):
    return [pq.read_table(Path(folder, name)) for name in TABLES]


def is_as_if_new(*paths):
    shutil.rmtree("new", ignore_errors=True)
    return (analyze(*paths), tables()) == (analyze(*paths, out="new"), tables("new"))


def test_moved_renamed_copied_and_converted_games_are_not_reviewed_again(reviewed):
    Path("in").rename("moved")
    Path("moved/d.mat").rename("moved/a.mat")
    shutil.copy("moved/a.mat", "moved/copy.mat")
    Path("moved/c.mat").write_text("\n\n" + Path("moved/b.mat").read_text().replace("left", "Anna"))
    records.write(records.read("moved/b.mat"), "moved/b.jsonl")
    Path("moved/b.mat").unlink()
    assert (analyze("moved")["games"], reviewed) == (8, [])
    assert is_as_if_new("moved")


def test_only_new_games_are_reviewed_wherever_they_stand(reviewed):
    add("in/a.mat", 3), add("in/c.mat", 4)
    analyze("in")
    assert [Path(file).name for file in reviewed] == ["a.mat", "a.mat", "c.mat", "c.mat"]
    assert is_as_if_new("in")


def test_a_game_under_other_terms_is_reviewed_again(reviewed):
    Path("in/b.mat").write_text(Path("in/b.mat").read_text().replace('Beaver "Off"', 'Beaver "On"'))
    analyze("in")
    assert len(reviewed) == 2
    assert is_as_if_new("in")


def test_a_run_without_some_reviewed_games_is_refused_before_any_work(reviewed):
    before = tables()
    add("other.mat", 3)
    with pytest.raises(records.RecordError, match=r"review of 2 games that this run does not read.*d\.mat:\d+"):
        analyze("in/b.mat", "other.mat")
    assert (tables(), reviewed) == (before, [])
    assert analyze("in/b.mat", "other.mat", force=True)["games"] == 4
    assert reviewed == ["other.mat"] * 2
    assert is_as_if_new("in/b.mat", "other.mat")


@pytest.mark.parametrize("change", [{"review": False}, {"depth": 1}])
def test_force_replaces_a_review_by_another_judge_or_by_none(change):
    assert analyze("in", force=True, **change) == analyze("in", **change) == analyze("in", out="new", **change)
    assert tables() == tables("new")


def test_deleting_the_tables_starts_again():
    for name in TABLES:
        shutil.rmtree(Path("out", name))
    assert analyze("in/b.mat", depth=1)["games"] == 2


def test_an_interrupted_run_leaves_the_tables_whole_and_keeps_its_own_work(reviewed):
    def interrupt(done):
        if reviewed:
            raise KeyboardInterrupt

    before = tables()
    add("in/a.mat", 3)
    with pytest.raises(KeyboardInterrupt):
        analyze("in", on_progress=interrupt)
    assert tables() == before
    analyze("in")
    assert len(reviewed) == 2
    assert is_as_if_new("in")


@pytest.mark.parametrize(("paths", "change"), [(["in"], {"cube": False}), (["other.mat"], {})])
def test_an_interrupted_run_with_force_is_not_in_the_way_of_the_earlier_command(reviewed, paths, change):
    def interrupt(done):
        raise KeyboardInterrupt

    before = analyze("in")
    add("other.mat", 3)
    with pytest.raises(KeyboardInterrupt):
        analyze(*paths, force=True, on_progress=interrupt, **change)
    assert (bool(reviewed), analyze("in")) == (True, before)


def test_the_games_of_an_interrupted_first_run_are_protected():
    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        analyze("in", out="cut", on_progress=interrupt)
    with pytest.raises(records.RecordError, match="that this run does not read"):
        analyze("in/d.mat", out="cut")


@pytest.mark.parametrize("match_length", [None, 0, 2])
def test_a_tables_games_are_the_same_in_a_mat_file(reviewed, match_length):
    records.write(records.selfplay(2, bots=("network", "network"), seed=1, match_length=match_length), "a.jsonl")
    records.write(records.read("a.jsonl"), "a.mat")
    analyze("a.jsonl", out="both"), analyze("a.mat", out="both")
    assert set(reviewed) == {"a.jsonl"}


def test_the_tables_stand_in_for_a_lost_ledger(reviewed):
    summary, ledger = analyze("in"), Path("out/.receipts/reviewed.sqlite")
    ledger.write_bytes(b"damaged" * 100)
    with pytest.raises(records.RecordError, match=r"reviewed\.sqlite.*Delete it"):
        analyze("in")
    ledger.unlink()
    Path("in").rename("moved")
    assert (analyze("moved")["players"], reviewed) == (summary["players"], [])


def test_each_game_names_its_weights_and_keeps_them_through_an_upgrade(monkeypatch):
    def weights(folder):
        return pq.read_table(Path(folder, "games"))["weights"].to_pylist()

    analyze("in", out="copy", bot=bots.Network.load(shipped_path(Variant.of(Position.start("short")))))
    analyze("in", out="other", bot=bots.Network(random_weights(8)))
    analyze("in", out="plain", review=False)
    [shipped], [other] = set(weights("out")), set(weights("other"))
    assert (weights("copy"), weights("plain"), other != shipped) == ([shipped] * 4, [None] * 4, True)
    monkeypatch.setattr(tasks, "__version__", "99")
    monkeypatch.setattr(Reviewer, "weights_for", lambda self, game: "later")
    add("in/c.mat", 3)
    analyze("in")
    assert weights("out") == [shipped, shipped, "later", "later", shipped, shipped]


def test_a_second_run_is_refused():
    def run_again(done):
        with pytest.raises(NardyError, match="another run is writing to out"):
            analyze("in")
        refused.append(done)

    refused = []
    analyze("in", on_progress=run_again)
    assert refused


@on_posix
def test_input_from_a_pipe_is_read_once(reviewed):
    os.mkfifo("pipe")
    with subprocess.Popen("cat in/b.mat in/d.mat > pipe", shell=True):
        assert (analyze("pipe")["games"], reviewed) == (4, [])


ENDLESS = """
import multiprocessing, os, time
from nardy_core.cli import main
from nardy_core.records.analysis import tasks
multiprocessing.set_start_method("fork")
tasks._SEARCHED_ROLLS = 1
tasks._reviews = lambda *arguments: (os.write(1, b"."), time.sleep(600))
main("analyze in --review --jobs 2 --out endless".split())
"""


@on_posix
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_signal_ends_the_workers_and_leaves_nothing_in_the_way(name, status):
    with subprocess.Popen([sys.executable, "-c", ENDLESS], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        assert run.stdout.read(2) == b".."
        run.send_signal(getattr(signal, name))
        run.communicate(timeout=60)  # The pipe closes only once the workers have gone too.
    assert run.returncode == status
    assert analyze("in", out="endless")["games"] == 4
