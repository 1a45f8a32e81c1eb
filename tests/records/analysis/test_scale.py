"""Parquet tables, resuming, processes and a cluster."""

import json
import os
import signal
import socket
import subprocess
import sys
import time

import numpy as np
import pytest

from nardy_core import Position, batch, bots, records
from nardy_core.bots.internal import shipped_path
from nardy_core.position import Variant
from nardy_core.records.analysis import cluster
from records.samples import MATCH

pq = pytest.importorskip("pyarrow.parquet")
TABLES = ("games", "plays", "findings", "matches", "cube_actions")
PIECE = 20000


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    records.write(records.selfplay(150, rules="short", seed=1), folder / "a.mat")
    records.write(records.selfplay(20, rules="crazy", seed=1), folder / "b.jsonl.gz")
    (folder / "c.mat").write_text(MATCH.replace("8/4 6/4", "8/4").replace("north", "007"))
    (folder / "d.mat").write_bytes(b"\0\1\2")
    return folder


def tables(folder):
    return [pq.read_table(folder / name) for name in TABLES]


@pytest.fixture
def expected(archive, tmp_path, small_pieces):
    """The summary and the tables of one process."""
    small_pieces(PIECE)
    return records.analyze(archive, out=tmp_path / "one").to_dict(), tables(tmp_path / "one")


def test_the_tables(archive, expected, tmp_path):
    summary, (games, plays, findings, _, _) = expected
    read = list(records.read(archive, on_unreadable=id))
    assert json.loads((tmp_path / "one" / "summary.json").read_text()) == summary
    assert len(set(games["game_id"].to_pylist())) == len(games) == 172
    assert games["winner"].to_pylist() == [game.winner for game in read]
    assert games["player0"][-1].as_py() == "007"
    assert findings.select(["game_id", "line", "kind"]).to_pylist() == [
        {"game_id": games["game_id"][-1].as_py(), "line": 21, "kind": "illegal_play"},
        {"game_id": None, "line": None, "kind": "unreadable"},
    ]
    turns = [(game, turn) for game in read for turn in game.turns()]
    assert plays["seat"].to_pylist() == [turn.seat for _, turn in turns]
    assert plays["points"].to_pylist() == [game.points for game, _ in turns]
    assert batch.unpack(records.positions(plays["after"])) == [turn.after for _, turn in turns]

    legal = plays.filter(plays["legal"]).slice(7)
    rolls = np.column_stack([legal["die1"], legal["die2"]])
    children, offsets = batch.successors(records.positions(legal["before"]), rolls)
    assert np.diff(offsets).tolist() == legal["choices"].to_pylist()
    assert np.count_nonzero(children == np.repeat(records.positions(legal["after"]), np.diff(offsets))) == len(legal)


def test_positions_from_duckdb(expected, tmp_path):
    duckdb = pytest.importorskip("duckdb")
    query = duckdb.sql(f"select before from '{tmp_path}/one/plays/*.parquet' order by game_id, play")
    rows = records.positions(query.fetchnumpy()["before"])
    assert np.array_equal(rows, records.positions(expected[1][1]["before"]))
    with pytest.raises(records.RecordError, match="packed positions"):
        records.positions([b"short"])


def test_processes_give_the_same(archive, expected, tmp_path):
    summary = records.analyze(archive, out=tmp_path / "two", jobs=2)
    assert (summary.to_dict(), tables(tmp_path / "two")) == expected


# Dies by the given signal just before its n-th file would take its name.
DYING = f"""
import os, pathlib, signal, sys
from nardy_core import records
from nardy_core.records.formats import cutting
cutting.PIECE_BYTES = {PIECE}
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
archive, out, left, number = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
replace = pathlib.Path.replace
def replace_or_die(path, target):
    global left
    left -= 1
    if not left:
        os.kill(os.getpid(), number)
    return replace(path, target)
pathlib.Path.replace = replace_or_die
records.analyze(archive, out=out, jobs=2)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(("files", "name"), [(20, "SIGKILL"), (30, "SIGKILL"), (22, "SIGINT")])
def test_a_killed_run_resumes(archive, expected, tmp_path, files, name):
    out, number = tmp_path / "out", getattr(signal, name)
    # The output is piped, so this returns only once the workers have gone too.
    died = subprocess.run([sys.executable, "-c", DYING, archive, out, str(files), str(number)], capture_output=True)
    assert died.returncode == -number
    assert 0 < len(tables(out)[0]) < len(expected[1][0])
    assert not (out / "summary.json").exists()
    kept = (out / "plays" / "part-000002.parquet").stat()
    assert (records.analyze(archive, out=out).to_dict(), tables(out)) == expected
    assert (out / "plays" / "part-000002.parquet").stat().st_mtime_ns == kept.st_mtime_ns
    assert not list(out.rglob("*.tmp"))


def test_other_input_or_a_lost_part_is_worked_again(archive, expected, tmp_path):
    out = tmp_path / "one"
    (out / "games" / "part-000003.parquet").unlink()
    assert (records.analyze(archive, out=out).to_dict(), tables(out)) == expected
    records.analyze(archive / "c.mat", out=out)
    assert [len(table) for table in tables(out)] == [2, 10, 1, 1, 6]


def test_the_output_folder_is_neither_read_nor_trampled(saved, tmp_path):
    saved(MATCH)
    saved(b"\x89PNG\0\1", "analysis.png")
    assert [records.analyze(tmp_path, out=out).files for out in (tmp_path / "out", tmp_path, None)] == [1, 1, 1]
    saved("mine", "other/games/part-000000.parquet")
    with pytest.raises(records.RecordError, match="would be overwritten"):
        records.analyze(tmp_path, out=tmp_path / "other")


def test_no_scheduler_is_a_failure(nardy, saved, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = nardy("analyze", saved(MATCH), "--scheduler", f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert (result.exit_code, "cannot reach a Dask scheduler" in result.stderr) == (2, True)


@pytest.fixture
def dask(tmp_path):
    """Starts a scheduler or a worker, perhaps with a stand-in for this package, and gives its process."""
    pytest.importorskip("distributed")
    address_file, processes = tmp_path / "scheduler.json", []

    def start(role, package=None):
        own = ("--port", "0") if role == "scheduler" else ("--no-nanny", "--nthreads", "1")
        local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        code = f"import sys\n{package or ''}\nfrom dask.__main__ import main; main()"
        command = [sys.executable, "-c", code, role, *own, *local, "--scheduler-file", address_file]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
        processes.append(subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL))
        while not (address_file.exists() and address_file.read_text().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.05)
        start.address = json.loads(address_file.read_text())["address"]
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


def test_a_cluster_that_loses_a_worker_and_then_all(archive, expected, tmp_path, dask, monkeypatch):
    dask("scheduler")
    workers, parts = [dask("worker")], []

    def replace_the_worker(done):
        parts.append(done)
        if len(parts) == 3:  # It is the only one, so the tasks in flight and their results die with it.
            workers[0].kill()
            workers.append(dask("worker"))

    summary = records.analyze(archive, scheduler=dask.address, out=tmp_path / "out", on_progress=replace_the_worker)
    assert (len(workers), len(parts) > 10) == (2, True)
    assert (summary.to_dict(), tables(tmp_path / "out")) == expected

    judge = {"review": True, "depth": 0, "bot": bots.Network.load(shipped_path(Variant.of(Position.start("short"))))}
    reviews = [records.analyze(archive / "c.mat", scheduler=where, **judge) for where in (None, dask.address)]
    assert reviews[0].to_dict() == reviews[1].to_dict()

    monkeypatch.setattr(cluster, "_WORKER_SECONDS", 0.5)
    with pytest.raises(records.RecordError, match="lost all its workers"):
        records.analyze(archive, scheduler=dask.address, on_progress=lambda _: workers[1].kill())


NO_PACKAGE = """
class Absent:
    def find_spec(name, *_):
        if name == "nardy_core":
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Absent)
"""
OTHER_RELEASE = "import nardy_core; nardy_core.__version__ = '0.0.9'"


@pytest.mark.parametrize(
    ("scheduler", "worker", "message"),
    [
        (NO_PACKAGE, None, "scheduler at .* has no nardy_core"),
        (None, NO_PACKAGE, "worker at .* has no nardy_core"),
        (None, OTHER_RELEASE, "worker.* has another release .* '0.0.9"),
    ],
    ids=["bare scheduler", "bare worker", "old worker"],
)
def test_a_cluster_without_this_release(archive, dask, scheduler, worker, message):
    dask("scheduler", scheduler)
    if worker:
        dask("worker", worker)
    with pytest.raises(records.RecordError, match=message):
        records.analyze(archive, scheduler=dask.address)
