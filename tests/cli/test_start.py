"""What a command sets up before it runs."""

import os
import subprocess
import sys

import pytest

AFTER_A_HINT = """
import os
from threadpoolctl import threadpool_info
from nardy_core.cli import main

main(["hint", "6-5", "--depth", "0"], standalone_mode=False)
threads = [pool["num_threads"] for pool in threadpool_info() if pool["internal_api"] == "openblas"]
print(os.environ["OPENBLAS_NUM_THREADS"], max(threads, default=1))
"""


@pytest.mark.parametrize("own", [{}, {"OPENBLAS_NUM_THREADS": "2"}])
def test_numpy_starts_no_idle_threads_unless_the_user_asks(own):
    environment = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"} | own
    *_, setting, threads = subprocess.check_output([sys.executable, "-c", AFTER_A_HINT], env=environment).split()
    assert int(threads) <= int(setting) == (2 if own else 1)
