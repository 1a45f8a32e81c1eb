"""Backgammon is spoken of in its own words, and stored in the usual ones."""

import json
import re

import pytest
from click.testing import CliRunner

from nardy_core import Position, records, table
from nardy_core.cli import main


def run(*arguments, typed=()):
    lines = "".join(f"{line}\n" for line in typed)
    return CliRunner().invoke(main, list(map(str, arguments)), input=lines, catch_exceptions=False).stdout


def kinds_in(text):
    return set(re.findall(r"\b(?:oin|mars|koks|single|gammon|backgammon)\b", text))


def won_by_mars(rules, players=("north", "south")):
    game = table.Game(rules, position=Position.parse(f"{rules} 1/8:15 w"), white=0, players=players)
    game.roll()
    game.play("1/off")
    return game


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("rules", "word"), [("short", "gammon"), ("short+no-koks", "gammon"), ("classic", "mars")])
def test_a_result_is_said_in_the_words_of_its_game_and_stored_as_ever(rules, word):
    game = won_by_mars(rules)
    table.save(game, "game.json")
    review, analysis = ("review", "game.json", "--depth", 0), ("analyze", "game.json")
    said = [game.position.diagram(), table.svg(game), run(*review), run(*analysis)]
    said.append(records.review(game, depth=0).html().partition("<body>")[2].partition('type="module"')[0])
    assert [kinds_in(text.replace(rules, "")) for text in said] == [{word}] * 5
    stored = [run(*review, "--json"), run(*analysis, "--json"), json.dumps(table.view(game))]
    assert [kinds_in(text.replace(rules, "")) for text in stored] == [{"mars"}] * 3


def test_an_archive_of_both_games_is_counted_in_both_words():
    for rules in ("short", "classic"):
        table.save(won_by_mars(rules), f"{rules}.json")
    assert "Ended by     mars/gammon 2\n" in run("analyze", "short.json", "classic.json")


def test_a_player_may_be_called_mars():
    assert "mars wins 2 points (gammon)" in table.diagram(won_by_mars("short", ("mars", "oin")))


def test_a_hint_names_its_columns():
    for roll in (["31"], []):
        assert kinds_in(run("hint", *roll, "--rules", "short", "--depth", 0)) == {"gammon", "backgammon"}


@pytest.mark.parametrize(
    ("language", "typed", "said"),
    [
        ("en", "resign mars", "left offers to resign (gammon)."),
        ("ru", "сдаться Гаммон", "левый хочет сдаться (гаммон)."),
        ("uk", "здатися гамон", "(гамон)."),
    ],
)
def test_play_speaks_and_takes_the_words(language, typed, said):
    arguments = "--lang", language, "play", "--rules", "short", "--seed", 1, "--opponent", "person"
    output = run(*arguments, typed=["help", typed, "quit"])
    assert said in output
    assert not re.search("mars|koks|марс|кокс", output)
    assert table.load("nardy-game.json").resignation == "mars"
