"""Runs a scenario in an interpreter of its own, where a crash or a hang fails one test only."""

import os
import subprocess
import sys
from textwrap import dedent

import pytest

SETTING = """
import os, signal, sys, threading, time
import numpy as np
import nardy_core as nardy
from nardy_core import batch, bots
from nardy_core.cli._workload import random_stages, starts

start = nardy.Position.start()
rows, rolls = random_stages("classic", 100)
wanted = batch.successors(rows, rolls)[0]

def is_right(threads):
    return np.array_equal(batch.successors(rows, rolls, threads=threads)[0], wanted)

def thread_count():
    return len(os.listdir("/proc/self/task"))
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, forks, or sets timers and limits")
unsanitized = pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="a sanitizer needs more address space and stack")
alone_in_its_process = pytest.mark.skipif(
    "NARDY_EMULATED" in os.environ or "TSAN_OPTIONS" in os.environ,
    reason="QEMU and ThreadSanitizer have threads and memory of their own, and cannot start threads after a fork",
)


def run_python(*arguments, **environment):
    # numpy's own threads would be counted with the pool's.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"} | environment
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=240, env=environment)


def printed_by(scenario, **environment):
    """The words that a scenario prints. It must end well, and with nothing on standard error."""
    run = run_python("-W", "ignore::DeprecationWarning", "-c", SETTING + dedent(scenario), **environment)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout.split()
