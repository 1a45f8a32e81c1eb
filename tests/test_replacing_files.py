"""Windows refuses to replace some files that other systems would."""

import gzip
import stat
import sys

import pytest
from click.testing import CliRunner

from nardy_core import NardyError, Position, bots, records, table
from nardy_core.bots.internal import shipped_path
from nardy_core.cli import main
from nardy_core.position import Variant

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses")


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "old.jsonl").write_text("old")
    yield path
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@on_windows
@pytest.mark.parametrize(("language", "words"), [("en", "is open in another program"), ("ru", "открыт в другой")])
def test_a_file_that_is_open(old, language, words):
    with old.open():
        result = CliRunner().invoke(main, ["--lang", language, "selfplay", "--out", old, "--force"])
    assert (result.exit_code, f"{old} {words}" in result.stderr) == (2, True)


@on_windows
def test_a_file_that_is_read_only(old):
    old.chmod(stat.S_IREAD)
    with pytest.raises(PermissionError, match=r"old\.jsonl is read-only"):
        table.save(table.Game(), old)


@on_windows
@pytest.mark.parametrize("reader", ["read", "review", "analyze"])
def test_an_error_that_is_kept_holds_no_file_open(tmp_path, reader):
    path = tmp_path / "games.jsonl.gz"
    with gzip.open(path, "wb") as file:
        records.write(records.selfplay(2, rules="short", seed=1), file, format="jsonl")
        file.write(b"{}\n")
    judge = {"bot": bots.Network.load(shipped_path(Variant.of(Position.start("classic")))), "depth": 0}
    with pytest.raises(NardyError) as kept:
        {
            "read": lambda: list(records.read(path)),
            "review": lambda: records.review(path, **judge),
            "analyze": lambda: records.analyze(path, review=True, **judge),
        }[reader]()
    assert (records.write(records.selfplay(1), path), kept.tb is not None) == (1, True)
