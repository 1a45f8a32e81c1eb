"""Processes that are spawned, as on Windows and macOS, and how their failures are told apart."""

import subprocess
import sys
from textwrap import indent

import pytest

SCRIPT = """
import multiprocessing, os, time
from nardy_core.records.analysis.workers import run_in_order

multiprocessing.set_start_method("spawn", force=True)
"""


def run(folder, work: str, *, is_guarded: bool = True) -> subprocess.CompletedProcess[str]:
    script = folder / "script.py"
    script.write_text(SCRIPT + ('if __name__ == "__main__":\n' + indent(work, "    ") if is_guarded else work))
    return subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("size", [1, 1 << 22], ids=["small tasks", "tasks that fill the pipe"])
def test_a_script_without_a_guard_is_told_so(tmp_path, size):
    ended = run(tmp_path, f"list(run_in_order(len, iter([bytes({size})] * 9), 2))", is_guarded=False)
    assert 'under `if __name__ == "__main__":`' in ended.stderr.splitlines()[-1]
    assert "freeze_support" not in ended.stderr, "no worker went on to start a pool of its own"


def test_a_worker_that_dies_at_its_work(tmp_path):
    ended = run(tmp_path, "list(run_in_order(os._exit, iter([1, 1]), 2))")
    assert ended.stderr.splitlines()[-1].endswith("a worker process died, perhaps for lack of memory")


def test_a_long_task_is_stopped_when_its_result_is_no_longer_wanted(tmp_path):
    work = "results = run_in_order(time.sleep, iter([0.5, 600, 600, 600]), 3)\nnext(results)\nresults.close()"
    ended = run(tmp_path, work)
    assert (ended.returncode, ended.stderr) == (0, "")
