"""The stored format: its golden file, edited files, and files that are no saved game at all."""

import json
import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nardy_core.table import Dice, Game, Match, SavedGameError, dumps, load, loads, save, view
from places import GOLDEN

GOLDEN_SAVE = GOLDEN / "table-v1.json"
TEXT = GOLDEN_SAVE.read_text(encoding="utf-8").strip().replace('"version":1', '"version":3')


def edited(path, value):
    document = parent = json.loads(TEXT)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    return json.dumps(document)


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key)
            yield from paths(item, (*path, key))


def test_the_golden_file_resumes_and_is_written_the_same():
    match = load(GOLDEN_SAVE)
    assert (match.players, match.score, match.game.is_crawford) == (("north", "Игрок 2"), (4, 1), True)
    assert len(match.game.draft.steps) == 1
    assert dumps(match) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_that_an_editor_has_saved_again(encoding):
    text = json.dumps(json.loads(TEXT), indent=2, ensure_ascii=False, sort_keys=True).replace("\n", "\r\n")
    assert dumps(loads(text.encode(encoding))) == dumps(loads("\ufeff" + text)) == TEXT


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["version"], 4, "version is 4"),
        (["version"], True, "version is True"),
        (["extra"], 1, "unknown field `extra`"),
        (["dice"], None, "dice: missing"),
        (["dice", "match_key"], "00" * 32, r"games\[1\].events\[0\].*differs"),
        (["settings", "ending"], "giveaway", "settings: giveaway"),
        (["settings", "cube"], False, "match: the Crawford rule needs a cube"),
        (["match", "length"], 4, r"games\[2\]: cannot start the next game"),
        (["players", 0], "\ud800", "control characters"),
        (["games"], [], "games: expected one game"),
        (["games", 0, "events", 2], "0 6-3: 24/13", r"games\[0\].events\[2\]"),
        (["games", 0, "events", 2], "0 6-5: 24/13", "turn:1"),
        (["games", 0, "events", 3], "1 6-6: 24/18(2) 13/7(2)", "turn:2"),
        (["games", 0, "events", 3], "0 double", "the opponent's turn"),
        (["games", 0, "events", 3], "0 undo", "not an event"),
        (["games", 0, "result", "points"], 3, r"games\[0\].result"),
        (["games", 0, "white"], 1, r"games\[0\].white"),
        (["games", 1, "score"], [3, 0], r"games\[1\].score"),
        (["games", 1, "position"], "short 1/1 w", r"games\[1\].position"),
        (["games", 1, "cube"], {"value": 2, "owner": 0}, r"games\[1\].cube"),
        (["games", 2, "crawford"], False, r"games\[2\].crawford"),
        (["games", 2, "steps", 0], [2**53 - 1, 1, 1], r"games\[2\].steps\[0\]"),
        (["games", 0, "illegal_plays"], [{"event": 2}], r"games\[0\].illegal_plays: a record"),
        (["games", 1, "written_result"], {"winner": 0, "points": 0}, r"games\[1\].written_result: a record"),
    ],
)
def test_an_edited_file_is_refused_at_its_place(path, value, message):
    with pytest.raises(SavedGameError, match=message):
        loads(edited(path, value))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(b"", "not JSON", id="empty"),
        pytest.param(TEXT[:-9], "not JSON at line 1", id="cut short"),
        pytest.param(TEXT.encode("cp1251"), "save it as UTF-8", id="cp1251"),
        pytest.param("[" * 1_000_000, "nested too deeply", id="deep"),
        pytest.param("9" * 1_000_000, "far too long", id="long number"),
        pytest.param("[]", "not a saved game", id="list"),
        pytest.param(TEXT + " " * 2**23, "at most 8 MiB", id="huge"),
        pytest.param(edited(["games"], [{}] * 10_001), "at most 10,000 games", id="many games"),
        pytest.param('{"a": 1, "a": 2}', "given twice", id="twice"),
    ],
)
def test_what_is_no_saved_game(content, message):
    with pytest.raises(SavedGameError, match=message):
        loads(content)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from([0, 1, 10**400, "\udc00"]),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.text(), values, max_size=2),
    max_leaves=4,
)


@settings(max_examples=400, deadline=None)
@given(st.sampled_from(list(paths(json.loads(TEXT)))), JSON)
def test_any_value_anywhere_is_refused_or_gives_a_table_that_saves_again(path, value):
    match = None
    with suppress(SavedGameError):
        match = loads(edited(path, value))
    assert match is None or view(loads(dumps(match).encode())) == view(match)


def test_a_whole_number_may_be_written_with_a_point():
    assert dumps(loads(edited(["match", "length"], 5.0))) == TEXT


def test_dice_of_ones_own_are_passed_again():
    class Counting(Dice):
        def throw(self, throw):
            return throw.serial % 6 + 1, 6

    game = Game(dice=Counting())
    game.throw_lot()
    assert loads(dumps(game), dice=Counting()).roll() == (2, 6)


def test_a_game_of_a_match_is_saved_with_its_match():
    with pytest.raises(SavedGameError, match="save the match"):
        dumps(Match().game)


def test_a_save_that_fails_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError("no space left")

    path = tmp_path / "game.json"
    save(loads(TEXT), path)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        save(Game(), path)
    assert (list(tmp_path.iterdir()), path.read_text(encoding="utf-8")) == ([path], TEXT + "\n")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")
def test_a_save_is_private_and_follows_a_link(tmp_path):
    (tmp_path / "link").symlink_to("game.json")
    save(Game(), tmp_path / "link")
    assert (tmp_path / "game.json").stat().st_mode & 0o077 == 0
