"""What a page may cost."""

import gc
import os
import threading

import pytest

from nardy_core import records
from nardy_core.records.reviewing import page
from nardy_core.records.reviewing.decision import Decision
from nardy_core.records.reviewing.page import limit
from nardy_core.records.reviewing.reviewer import Reviewer
from records.samples import MATCH


def test_too_many_games_are_refused_before_any_is_reviewed(saved, nardy, tmp_path, monkeypatch):
    monkeypatch.setattr(Reviewer, "review", None)
    old = saved("<!doctype html>old", "page.html")
    result = nardy("review", saved(MATCH * (limit.MOST_GAMES // 2 + 1)), tmp_path / "unread.mat", "--html", old)
    assert (result.exit_code, result.stdout, old.read_text()) == (2, "", "<!doctype html>old")
    [error] = result.stderr.splitlines()
    assert "5,000 games and 250,000 turns" in error
    assert "nardy analyze --review" in error


@pytest.mark.parametrize(("name", "held"), [("MOST_GAMES", 2), ("MOST_TURNS", 18)])
def test_each_limit_holds_just_what_it_says(name, held, saved, nardy, tmp_path, monkeypatch):
    command = "review", saved(MATCH), "--depth", 0
    monkeypatch.setattr(limit, name, held)
    assert nardy(*command, "--html", tmp_path / "page.html").exit_code == 0
    monkeypatch.setattr(limit, name, held - 1)
    assert (nardy(*command, "--html", tmp_path / "page.html").exit_code, nardy(*command).exit_code) == (2, 0)
    with pytest.raises(records.RecordError, match="a page holds at most"):
        records.review(saved(MATCH), depth=0).html()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_gives_the_same_page_by_way_of_the_disk(saved, nardy, tmp_path, monkeypatch):
    text = MATCH.replace("north", "Аня")
    expected = records.review(saved(text), depth=0).html()
    monkeypatch.setattr(page, "_MOST_IN_MEMORY", 1)
    monkeypatch.setattr(page, "_CHUNK", 7)
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[text.encode()], daemon=True).start()
    assert nardy("review", pipe, "--depth", 0, "--html", tmp_path / "page.html").exit_code == 0
    assert (tmp_path / "page.html").read_bytes() == expected.encode()


def test_a_game_is_let_go_once_it_is_on_the_page(saved, nardy, tmp_path, monkeypatch):
    path, text, kept = saved(MATCH * 20), page.Page.text, []

    def counting(*arguments):
        gc.collect()
        kept.extend(each for each in gc.get_objects() if type(each) is Decision and each.file == str(path))
        return text(*arguments)

    monkeypatch.setattr(page.Page, "text", counting)
    assert nardy("review", path, "--depth", 0, "--html", tmp_path / "page.html").exit_code == 0
    assert 0 < len(kept) < 20  # The last game's.
