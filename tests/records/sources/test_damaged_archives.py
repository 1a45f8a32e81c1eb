"""Tar headers that are damaged or lie, and .7z."""

import gzip
import io
import sys
import tarfile

import pytest

from nardy_core import records
from nardy_core.records.sources import seven_zip
from records.samples import MATCH, SGF, facts, unreadable
from xg_files import match_header, sample_match, xg_file


def header(name, size, kind=tarfile.REGTYPE):
    member = tarfile.TarInfo(name)
    member.size, member.type = size, kind
    return member.tobuf(tarfile.GNU_FORMAT)


GAMES = header("a.mat", len(MATCH)) + MATCH.encode().ljust(1024, b"\0")
END = bytes(1024)
LONG_NAME = header("././@LongLink", 1, tarfile.GNUTYPE_LONGNAME) + b"a".ljust(512, b"\0")
AFTER_A_MEMBER = {
    "damaged after 'a.mat'": b"X" + GAMES[1:] + GAMES + END,
    "is damaged after": bytes(512) + GAMES[512:] + END,
    "truncated after 'a.mat'": GAMES[:100],
    "is truncated after": b"",
    "claims 1,125,899,906,842,624 bytes": header("b.mat", 2**50) + END,
    "the archive is truncated": header(".hidden", 2**37) + END,
    "header upon header": LONG_NAME * 1000 + GAMES + END,
    "a header is longer": header("././@LongLink", 2**37, tarfile.GNUTYPE_LONGNAME) + END,
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("cause", AFTER_A_MEMBER)
def test_a_damaged_tar_is_reported_and_keeps_its_earlier_games(saved, cause, pack):
    [message], games = unreadable(saved(pack(GAMES + AFTER_A_MEMBER[cause])))
    assert (cause in message, games) == (True, 2)


def seven_zipped(members, **options):
    py7zr = pytest.importorskip("py7zr")
    with py7zr.SevenZipFile(content := io.BytesIO(), "w", **options) as archive:
        for name, data in members.items():
            archive.writestr(data, name)
    return content.getvalue()


MEMBERS = {"a/one.MAT": MATCH, "two.sgf": SGF, "three.xg": xg_file(match_header(), *sample_match()), "README": "Ours."}


@pytest.mark.parametrize("room", [2**20, 9500])
def test_7z(saved, read, monkeypatch, room):
    monkeypatch.setattr(seven_zip, "MAX_IN_MEMORY", room)
    for content in (seven_zipped(MEMBERS), gzip.compress(seven_zipped(MEMBERS))):
        games = list(records.read(saved(content, "games.7z")))
        assert facts(games) == facts(read(MATCH)) * 3
        assert games[0].file.endswith("games.7z!a/one.MAT")


def with_header_in_brotli(monkeypatch):
    py7zr = pytest.importorskip("py7zr")
    with monkeypatch.context() as patch:
        patch.setattr(
            py7zr.properties.DefaultFilters, "ENCODED_HEADER_FILTER", [{"id": py7zr.FILTER_BROTLI, "level": 1}]
        )
        return seven_zipped(MEMBERS)


def test_7z_keeps_to_the_limits(saved, monkeypatch):
    py7zr = pytest.importorskip("py7zr")
    whole = seven_zipped(MEMBERS)
    refused = {
        "400 times its size": seven_zipped({"a.mat": b"\n" * 2**23}),
        "it is encrypted": seven_zipped(MEMBERS, password="secret"),
        "is encrypted": seven_zipped(MEMBERS, password="secret", header_encryption=True),
        "other than LZMA": seven_zipped(MEMBERS, filters=[{"id": py7zr.FILTER_BZIP2}]),
        "method other than LZMA": seven_zipped(MEMBERS, filters=[{"id": py7zr.FILTER_BROTLI, "level": 1}]),
        "a method other than LZMA": with_header_in_brotli(monkeypatch),
        "holds no file": seven_zipped({}),
        "damaged or truncated": whole[:-20],
        "damaged or": whole[:60] + bytes(20) + whole[80:],
    }
    for cause, content in refused.items():
        [message], _ = unreadable(saved(content))
        assert cause in message
    monkeypatch.setattr(seven_zip, "MAX_IN_MEMORY", 5000)
    assert unreadable(saved(whole)) == (["a file in a .7z has at most 0 MiB"], 4)


def test_7z_without_its_extra_costs_no_other_file(saved, monkeypatch):
    monkeypatch.setitem(sys.modules, "py7zr", None)
    [message], games = unreadable(saved(seven_zip.SEVEN_ZIP_MAGIC + bytes(40), "a.7z"), saved(MATCH))
    assert ("'7z' extra" in message, games) == (True, 2)
