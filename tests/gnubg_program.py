"""Runs GNU Backgammon, where it is installed."""

import os
import shutil
import subprocess
from tempfile import TemporaryDirectory

GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")


def run_gnubg(script, timeout=120):
    """What it prints for these commands."""
    with TemporaryDirectory() as home:
        # With a sanitizer's runtime preloaded, it hangs.
        environment = os.environ | {"HOME": home, "LC_ALL": "C", "LD_PRELOAD": ""}
        command = [GNUBG, "--tty", "--quiet", "--no-rc"]
        return subprocess.check_output(command, input=script, encoding="utf-8", env=environment, timeout=timeout)
