"""Folders, archives, limits and hostile bytes."""

import gzip
import io
import os
import random
import tarfile
import zipfile

import numpy as np
import pytest

from nardy_core import records
from nardy_core.records.formats import cutting
from nardy_core.records.sources.streams import CHUNK
from records.samples import MATCH, SGF, facts, unreadable

MEMBERS = {"a/one.mat": MATCH.encode(), "two": SGF.encode(), "README": b"Our games.", "__MACOSX/._one.mat": b"\0\5"}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def tarred(members, mode="w:gz"):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode=mode) as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


ARCHIVES = {
    "zip": zipped(MEMBERS),
    "tar.gz": tarred(MEMBERS),
    "tar": tarred(MEMBERS, "w"),
    "zip in tar.gz": tarred({"inner.zip": zipped(MEMBERS)}),
    "gz in zip": zipped({name: gzip.compress(data) for name, data in MEMBERS.items()}),
}


@pytest.mark.parametrize("kind", ARCHIVES)
def test_archives_are_told_by_content(saved, read, kind):
    path = saved(ARCHIVES[kind], "archive")
    games = list(records.read(path))
    assert facts(games) == facts(read(MATCH)) * 2
    assert games[0].file.endswith("!a/one.mat")
    assert [each.name for each in sorted(path.parent.iterdir())] == ["archive", "record.txt"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("tail", ["", "\x1a", "\0\0", "; Ω", " " * (CHUNK - len(MATCH))], ids=range(5))
def test_a_small_file_reads_as_it_does_from_an_archive(read, end, tail):
    content = (MATCH + tail).replace("\n", end).encode()
    assert facts(read(content)) == facts(read(gzip.compress(content))) == facts(read(MATCH))


def test_a_path_may_be_a_subclass_of_str(saved):
    paths = np.array([str(saved(MATCH)), str(saved(gzip.compress(MATCH.encode()), "packed"))])
    assert records.analyze(paths).games == len(list(records.read(paths))) == 4


def test_a_folder_is_read_in_order_and_each_file_once(saved, tmp_path):
    paths = [saved(data, name) for name, data in MEMBERS.items()]
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    summary = records.analyze([tmp_path, paths[0], paths[0]]).to_dict()
    assert (summary["files"], summary["games"], summary["unreadable"]) == (2, 4, 0)
    assert summary["skipped"]["files"] == [str(paths[2])]
    assert [game.file for game in records.read(tmp_path)] == [str(paths[0])] * 2 + [str(paths[1])] * 2


BAD_FILES = {
    "it is empty": b"",
    "holds no game": b"Dear north,\nthank you for the match.\n",
    "binary data": random.Random(1).randbytes(5000),
    "binary data, not": bytes(100),
    "longer than 65,536 bytes": b" Game 1\n" + b"x" * 70000,
    "a line is longer": b"x" * 2**22,
    "damaged or truncated": zipped(MEMBERS)[:-30],
    "the archive is truncated": gzip.compress(MATCH.encode())[:20],
    "the archive holds no file": zipped({}),
    "archive holds no file": tarred({".hidden": b"x"}),
    "other than deflate": zipped({"a.mat": MATCH}, zipfile.ZIP_BZIP2),
    "400 times its size": zipped({"a.mat": b"\n" * 2**23}),
    "more than 400 times": gzip.compress((b"Game 1\n" + b" " * 60000 + b"\n") * 300),
    "nested more than 4 deep": gzip.compress(gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"x"))))),
    "not JSON": b'{"format": "nardy-t',
    "version is 4": b'{"format": "nardy-table", "version": 4}',
    "at most 46,875 games": b'{"format":"nardy-table","version":1,"settings":{},"games":[%s{}]}' % (b"{}," * 10**6),
    "nested too deeply": b'{"a":' + b"[" * 100000,
    "20,000 entries": b"Game 1\n" + b"1) 11: 22:\n" * 20000,
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_reported_and_costs_no_other(saved, tmp_path, cause):
    saved(MATCH, "a.mat"), saved(BAD_FILES[cause], "b.mat"), saved(SGF, "c.sgf")
    summary = records.analyze(tmp_path)
    [finding] = [finding for finding in summary.findings if finding.kind == "unreadable"]
    assert cause in finding.message
    assert (summary.files, summary.unreadable) == (3, 1)
    assert [game.rolls for game in records.read(tmp_path, on_unreadable=id) if game.rolls] == [7, 3, 7, 3]
    with pytest.raises(records.RecordError, match=r"b\.mat"):
        list(records.read(tmp_path))


def test_a_game_may_not_be_endless(saved, monkeypatch, small_pieces):
    small_pieces(1000)
    monkeypatch.setattr(cutting, "MAX_GAME_BYTES", 2**20)
    assert unreadable(saved(MATCH * 3 + "\n" * 2**21)) == (["a game is longer than 1 MiB"], 5)


def test_a_missing_file_and_a_pipe(tmp_path):
    assert unreadable(tmp_path / "none.mat") == (["no such file or directory"], 0)
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        assert unreadable(tmp_path) == (["it is not a regular file"], 0)


def test_a_truncated_archive_gives_the_games_before_the_cut(saved, tmp_path):
    records.write(records.selfplay(100, seed=1), tmp_path / "games.mat.gz")
    content = (tmp_path / "games.mat.gz").read_bytes()
    summary = records.analyze(saved(content[: len(content) // 2]))
    assert (40 < summary.games < 60, summary.unreadable, summary.illegal_plays) == (True, 1, 0)


def test_a_bad_line_of_json_costs_no_other(saved, tmp_path):
    records.write(records.selfplay(2, seed=1), tmp_path / "games.jsonl")
    first, second = (tmp_path / "games.jsonl").read_text().splitlines()
    summary = records.analyze(saved(f"{first}\n{first[:99]}\n\n{second}\n"))
    assert (summary.games, [finding.line for finding in summary.findings]) == (2, [2])


def samples(tmp_path):
    records.write(records.selfplay(1, rules="crazy", seed=1), tmp_path / "crazy.jsonl")
    (tmp_path / "match.mat").write_text(MATCH)
    records.write(records.read(tmp_path / "match.mat"), tmp_path / "match.jsonl")
    return [MATCH.encode(), SGF.encode(), *((tmp_path / name).read_bytes() for name in ("crazy.jsonl", "match.jsonl"))]


@pytest.mark.parametrize("size", [300, 700, 1500])
def test_where_a_file_is_cut_changes_nothing(saved, tmp_path, small_pieces, size):
    crawford = MATCH.replace("5 point", "3 point")
    refused = MATCH.replace("Backgammon", "Plakoto")
    wrong = MATCH.replace("south : 2", "south : 1").replace("Site", "Event")
    texts = [((crawford + refused + wrong) * 3).encode(), *(sample * 5 for sample in samples(tmp_path)[1:])]
    paths = [saved(text, f"{number}.txt") for number, text in enumerate([*texts, texts[1].replace(b"\n", b"")])]

    def everything():
        games = list(records.read(paths, on_unreadable=id))
        return facts(games), [(game.line, game.tags) for game in games], records.analyze(paths).to_dict()

    whole = everything()
    small_pieces(size)
    assert everything() == whole


def test_damaged_bytes_raise_nothing(saved, tmp_path):
    chance = random.Random(1)
    originals = [*samples(tmp_path), *ARCHIVES.values()]
    words = [b"Doubles", b"Beavers", b"Wins 99999999", b"Illegal play (", b"66:", b"0/25", b";AE[a:y]", b"\n", b"(9)"]
    for _ in range(1500):
        data = bytearray(chance.choice(originals))
        for _ in range(chance.randint(1, 4)):
            at, other = chance.randrange(len(data)), chance.randrange(len(data))
            patch = chance.choice(
                [chance.randbytes(1), chance.choice(words), data[other : other + 20], b"%d" % (at % 7)]
            )
            data[at : at + chance.randint(0, 3)] = patch
        summary = records.analyze(saved(bytes(data)))
        assert summary.games or summary.unreadable or not summary.files
