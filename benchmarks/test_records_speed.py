"""Reading and fully checking .mat files on one core, beside GNU Backgammon's `import mat`, which checks less."""

from functools import partial
from itertools import islice
from timeit import timeit

import pytest

from gnubg_program import GNUBG, run_gnubg
from nardy_core import records

GAMES = 2000
# gnubg slows down in a long session, so it gets the files that suit it too.
GAMES_IN_A_FILE = (4, 50)


@pytest.fixture(scope="module", params=GAMES_IN_A_FILE, ids="{} games in a file".format)
def folder(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("mat")
    games = records.selfplay(GAMES, rules="short", bots=("heuristic", "heuristic"), seed=1)
    for number in range(GAMES // request.param):
        records.write(islice(games, request.param), path / f"{number:04}.mat")
    return path, request.param, records.analyze(path).rolls


def group_of(size):
    return f"reading .mat, {size} games in a file"


@pytest.mark.skipif(not GNUBG, reason="gnubg is not installed")
def test_gnubg_import(rate, folder):
    path, size, rolls = folder
    quiet = "set display off\nset confirm new off\n"
    commands = quiet + "".join(f'import mat "{file}"\n' for file in sorted(path.iterdir()))
    assert f"after {size} games" in run_gnubg(commands + "show score\n")

    def job():
        """Its start-up is no part of importing, so it is credited with what it could have read in that time."""
        start_up, whole = (timeit(partial(run_gnubg, script), number=1) for script in (quiet, commands))
        return rolls * (whole + start_up) / (whole - start_up)

    rate(job, unit="rolls", group=group_of(size), label="gnubg import mat", baseline=True)


def test_analyze(rate, folder):
    path, size, rolls = folder
    summary = rate(
        lambda: records.analyze(path), work=rolls, unit="rolls", group=group_of(size), label="records.analyze"
    )
    assert (summary.games, summary.findings) == (GAMES, [])


def test_analyze_to_parquet(rate, folder, tmp_path_factory):
    pytest.importorskip("pyarrow")
    path, size, rolls = folder
    summary = rate(
        lambda: records.analyze(path, out=tmp_path_factory.mktemp("out")),
        work=rolls,
        unit="rolls",
        group=group_of(size),
        label="records.analyze, with Parquet tables",
    )
    assert summary.games == GAMES
