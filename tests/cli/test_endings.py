"""How commands end when their streams fail or a signal comes. Each runs as a process, with Python's usual buffers."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from places import GOLDEN

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs sh, /dev/full and signals")

NARDY = [sys.executable, "-m", "nardy_core"]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
RECORD = str(GOLDEN / "records.mat")
COMMANDS = [["--help"], ["--version"], ["rules"], ["analyze", RECORD], ["convert", RECORD], ["selfplay"]]


def run(arguments, redirection="", **options):
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh"] if redirection else []
    command = [*shell, *NARDY, *arguments]
    return subprocess.run(command, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True, timeout=120, **options)


def run_unread(arguments, **options):
    """Into a pipe that nobody reads, as after `| head`."""
    reader, writer = os.pipe()
    os.close(reader)
    result = run(arguments, stdout=writer, **options)
    os.close(writer)
    return result.returncode, result.stderr


@on_linux
@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
def test_output_that_cannot_be_written(arguments):
    for redirection, cause in (("> /dev/full", "No space left"), (">&-", "Bad file descriptor")):
        result = run(arguments, redirection)
        assert (result.returncode, result.stderr.count("\n"), cause in result.stderr) == (2, 1, True), result.stderr


@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
def test_a_reader_that_has_gone_is_no_error(arguments):
    assert run_unread(arguments) == (141, "")


@pytest.mark.parametrize(
    ("arguments", "file", "extra"),
    [
        (["review", RECORD, "--depth", "1", "--html", "page.html"], "page.html", "jinja2"),
        (["analyze", RECORD, "--out", "tables"], "tables/summary.json", "pyarrow"),
        (["analyze", RECORD, "--plot", "plot.svg"], "plot.svg", "matplotlib"),
        (["train", "--out", "a.npz", "--layers", "8", "--minutes", "0.001", "--plot", "a.svg"], "a.svg", "matplotlib"),
    ],
)
def test_a_file_is_written_though_the_reader_has_gone(tmp_path, arguments, file, extra):
    pytest.importorskip(extra)
    assert run_unread(arguments, cwd=tmp_path)[0] == 141
    assert (tmp_path / file).stat().st_size


@on_linux
def test_the_other_streams(tmp_path):
    assert run(["moves", "nonsense"], "2> /dev/full").returncode == 2
    assert run(["convert", RECORD, tmp_path / "a.mat"], ">&- 2>&- <&-").returncode == 0
    result = run(["play"], "<&- > /dev/null", cwd=tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


@on_linux
def test_output_that_is_sent_into_the_input(tmp_path):
    (tmp_path / "a.mat").write_text(Path(RECORD).read_text() * 200)
    assert run(["convert", tmp_path], f"> {tmp_path}/z.jsonl").returncode == 0
    assert len((tmp_path / "z.jsonl").read_text().splitlines()) == 400
    assert run(["analyze", tmp_path, "--jobs", "1"], f"> {tmp_path}/report.txt").returncode == 1


@on_linux
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_leaves_the_old_file_and_no_other(tmp_path, name):
    number, target = getattr(signal, name), tmp_path / "games.jsonl"
    target.write_text("old")
    process = subprocess.Popen(
        [*NARDY, "selfplay", "--games", "100000000", "--out", target, "--force"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # A background job starts with some ignored.
    )
    while not list(tmp_path.glob("*.tmp")):
        assert process.poll() is None
        time.sleep(0.02)
    process.send_signal(number)
    assert (process.communicate(timeout=60)[1], process.returncode) == (b"Interrupted.\n", 128 + number)
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "old")


DEAF_AT_FIRST = """
import signal, sys, time
from nardy_core import cli, records

def swallowing(*arguments, **options):
    try:
        signal.raise_signal(signal.SIGINT)
    except BaseException:
        pass
    for _ in range(3000):
        time.sleep(0.01)

signal.signal(signal.SIGINT, signal.default_int_handler)
records.selfplay = swallowing
cli.main(["selfplay"])
"""


def test_ctrl_c_is_heard_even_if_a_library_swallows_it():
    ended = subprocess.run([sys.executable, "-c", DEAF_AT_FIRST], capture_output=True)
    assert (ended.stderr, ended.returncode) == (b"Interrupted.\n", 128 + signal.SIGINT)
