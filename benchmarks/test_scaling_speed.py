"""Time grows in step with the batch, and memory beyond input and output does not grow at all."""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from nardy_core import batch
from nardy_core.cli._workload import random_stages

ROWS = {"successors": 100_000, "count": 100_000, "playouts": 2000}
ALLOWANCE = 2**20
"""Bytes: under one for each row that the larger batch adds, or four in the slower playouts."""


def prepare(function, size):
    """A job over `size` rows, and the bytes of the new array that it returns."""
    rows, rolls = (np.resize(column, (size, *column.shape[1:])) for column in random_stages("classic", 100))
    if function == "count":
        return lambda threads=1: batch.count(rows, rolls), 8 * size
    if function == "playouts":
        return lambda threads=1: batch.playouts(rows, seed=1, threads=threads), rows.nbytes
    out = np.ones(4 * batch.count(rows, rolls).sum(), np.uint64).view(batch.POSITION)
    return lambda threads=1: batch.successors(rows, rolls, out=out, threads=threads), 8 * size


def cpu_seconds(job):
    began = time.process_time()
    job()
    return time.process_time() - began


@pytest.mark.parametrize("function", ROWS)
def test_ten_times_the_rows_take_ten_times_as_long(benchmark, function):
    jobs = [prepare(function, times * ROWS[function])[0] for times in (1, 10)]
    small, large = np.min([[cpu_seconds(job) for job in jobs] for _ in range(7)], axis=0)
    benchmark.group, benchmark.extra_info["times_as_long"] = "ten times the rows", large / small
    benchmark(jobs[1])
    assert 7 < large / small < 14


def resident(field):
    status = Path("/proc/self/status").read_text().splitlines()
    return next(1024 * int(line.split()[1]) for line in status if line.startswith(field))


def working_memory(function, size, threads):
    """The peak that one call adds to the process, less its result. It sees C allocations too."""
    job, result_bytes = prepare(function, size)
    Path("/proc/self/clear_refs").write_text("5")  # Start the peak again from here.
    before = resident("VmRSS")
    result = job(threads)
    peak = resident("VmHWM")
    del result
    return peak - before - result_bytes


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize(("function", "threads"), [("successors", 1), ("successors", 2), ("count", 1), ("playouts", 2)])
def test_memory_beyond_input_and_output_stays_flat(function, threads):
    def measure(size):
        # A fresh process that maps each large block anew has no freed memory in which an allocation could hide.
        environment = os.environ | {"MALLOC_MMAP_THRESHOLD_": "65536", "NUMPY_MADVISE_HUGEPAGE": "0"}
        return int(
            subprocess.check_output([sys.executable, __file__, function, str(size), str(threads)], env=environment)
        )

    size = 30_000 if function == "playouts" else 150_000
    assert abs(measure(10 * size) - measure(size)) < ALLOWANCE


if __name__ == "__main__":
    print(working_memory(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
