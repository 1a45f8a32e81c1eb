"""Runs GNU Backgammon, where it is installed."""

import os
import shutil
import subprocess
from tempfile import TemporaryDirectory

GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")


def matches_against(port, seat, *, length, count, folder, plies=0, seed=1, settings=""):
    """Has it play the external player at a port, and gives the record of each match. Of length 0, `count` is games."""
    own, files = 1 - seat, [folder / f"{seat}-{nth}.mat" for nth in range(count if length else 1)]
    script = [
        f"set confirm new off\nset display off\nset threads 1\nset rng mersenne\nset seed {seed}\n{settings}",
        f"set player {own} gnubg",
        *(f"set player {own} {part} evaluation plies {plies}" for part in ("chequerplay", "cubedecision")),
        f"set player {seat} external 127.0.0.1:{port}",
    ]
    start = f"new match {length}" if length else "set automatic game off\nnew session" + "\nnew game" * (count - 1)
    run_gnubg("\n".join([*script, *(f'{start}\nexport match mat "{file}"' for file in files), ""]), timeout=60 * count)
    return files


def run_gnubg(script, timeout=120):
    """What it prints for these commands."""
    with TemporaryDirectory() as home:
        # With a sanitizer's runtime preloaded, it hangs.
        environment = os.environ | {"HOME": home, "LC_ALL": "C", "LD_PRELOAD": ""}
        command = [GNUBG, "--tty", "--quiet", "--no-rc"]
        return subprocess.check_output(command, input=script, encoding="utf-8", env=environment, timeout=timeout)
