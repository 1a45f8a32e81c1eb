"""The board at /, in headless Chromium."""

import json
import os
import re
from pathlib import Path

import pytest

from browsers import DESK, PHONE, browser_or_skip, resize, wait
from nardy_core import RULE_SETS, Position, table
from nardy_core.table import Game, Match, SeededDice, Settings
from serving import serving

HOSTILE = "</svg><img src=x onerror=document.title=1>"


class Board:
    def __init__(self, browser, server):
        self.browser, self.url = browser, server.url

    def open(self, saved=None, size=DESK, language="en"):
        resize(self.browser, size)
        self.browser.get(f"{self.url}/board.css")
        stored = saved and json.dumps({"save": table.dumps(saved), "level": 3})
        self.browser.execute_script("localStorage.setItem('nardy-table', arguments[0])", stored)
        self.browser.get_log("browser")
        self.browser.get(f"{self.url}/?language={language}")

    def shown(self, selector):
        """Once the page has done all that it was asked to."""
        script = """return document.body.ariaBusy === "false"
            && [[...document.querySelectorAll(arguments[0])].filter((each) => each.checkVisibility())]"""
        return wait(self.browser, lambda: self.browser.execute_script(script, selector))[0]

    def click(self, selector):
        self.shown(selector)[0].click()

    def text(self, selector):
        return self.shown(selector)[0].text

    def table(self):
        self.shown("body")
        return table.loads(json.loads(self.browser.execute_script("return localStorage['nardy-table']"))["save"])

    def fits(self):
        return self.browser.execute_script("return document.documentElement.scrollWidth") <= PHONE[0]

    def picture(self, name):
        if folder := os.environ.get("NARDY_SCREENSHOTS"):
            self.shown("body")
            self.browser.save_screenshot(Path(folder, f"{name}.png"))

    def play_to_the_end(self):
        wanted = (
            ".destination",
            ".source",
            "[data-action=finish], [data-action=roll], [data-action=take], [data-action=accept]",
        )
        script = "return arguments[0].flatMap((one) => [...document.querySelectorAll(one)]).find((one) => !one.hidden)"
        while not self.shown("#ask-review"):
            self.browser.execute_script(script, wanted).click()


@pytest.fixture(scope="module")
def browser():
    with browser_or_skip() as started:
        features = [{"name": "prefers-reduced-motion", "value": "reduce"}]  # The computer then makes no pauses.
        started.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        yield started


@pytest.fixture
def board(browser, server):
    yield Board(browser, server)
    # The page's policy would refuse a request to any other place, and that would be logged.
    assert [
        entry for entry in browser.get_log("browser") if not re.search("status of 4(01|22)", entry["message"])
    ] == []


def rolled(rules="classic", seed=1, **terms):
    game = Game(Settings(rules, opens_with_lot=False, **terms), white=0, dice=SeededDice(seed), players=("Anna", "Bot"))
    game.roll()
    return game


def test_a_whole_game_by_clicking_and_its_review(board):
    game = Game(Settings("classic", cube=True), dice=SeededDice(4), players=("Anna", "computer"))
    board.open(game)
    board.play_to_the_end()
    game = board.table()
    assert game.result
    assert sum(event.action == "play" and event.seat == 0 for event in game.history) > 30
    assert board.text("#status").lower() == game.status.lower()
    board.picture("end")
    board.click("#ask-review")
    board.browser.switch_to.frame(board.shown("#review iframe")[0])
    wait(board.browser, lambda: board.browser.find_elements("css selector", "#stage[aria-busy=false] svg"))
    assert "Anna" in board.browser.find_element("id", "summary").text
    board.browser.find_element("id", "next-mistake").click()
    wait(board.browser, lambda: "loses" in board.browser.find_element("id", "details").text)
    board.browser.switch_to.default_content()
    board.picture("review")
    board.click("#review [data-closes]")
    assert not board.shown("#review")


@pytest.mark.parametrize("rules", ["short", "crazy-gulbar"])
def test_a_match_on_a_phone(board, rules):
    position = Position.parse(f"{rules} {'bar' if rules == 'short' else 11},8,3/9,5:2,2 w")
    terms = Settings(rules, cube=True, opens_with_lot=False)
    board.open(Match(terms, length=11, position=position, white=0, dice=SeededDice(2)), PHONE, "uk")
    board.click("[data-action=roll]")
    board.click("#ask-hint")
    board.picture(f"phone-{rules}")
    assert board.fits()
    board.play_to_the_end()
    board.click("#next-game")
    assert len(board.table().games) == 2


@pytest.mark.parametrize("size", [PHONE, PHONE[::-1], (960, 740), (800, 650), DESK])
def test_the_whole_board_and_the_buttons_are_in_sight(board, size):
    board.open(rolled(), size)
    for part in (*board.shown("#board"), *board.shown("#ask-hint")):
        place = part.rect
        assert (place["x"] + place["width"] <= size[0], place["y"] + place["height"] <= size[1]) == (True, True)
    assert board.shown("#board")[0].rect["width"] >= 308


def test_a_new_game_of_any_rules_and_level(board):
    board.open(size=PHONE, language="ru")
    offered = board.browser.execute_script("return [...document.forms[0].rules].map((one) => one.value)")
    assert offered == [rules.name for rules in RULE_SETS]
    board.click("summary")
    board.picture("setup")
    for choice in ("[value=fevga]", "[name=level] :last-child", "[name=length] [value='5']", "[value=giveaway]"):
        board.browser.find_element("css selector", choice).click()
    assert not board.shown("[value=nackgammon]")
    board.click("[value=koks]")
    board.click("[name=cube]")
    board.click("#start")
    assert board.text("#setup-trouble") == "в поддавки играют без куба"
    board.browser.find_element("css selector", "[value=draw]").click()
    board.click("#start")
    match = board.table()
    assert (match.settings, match.length) == (Settings("fevga+koks", ending="draw", cube=True), 5)
    assert (match.players, match.game.actor) == (("игрок", "компьютер"), 0)
    assert json.loads(board.browser.execute_script("return localStorage['nardy-table']"))["level"] == 6


def test_steps_undo_a_hint_and_a_reload(board):
    game = rolled("short")
    board.open(game)
    board.click(".source[aria-label='13']")
    assert {int(one.accessible_name) for one in board.shown(".destination")} == {*game.draft.destinations(13)}
    board.click(".destination")
    assert not board.shown("[data-action=roll]")
    before = board.shown("#picture")[0].get_attribute("innerHTML")
    board.browser.refresh()
    assert board.shown("#picture")[0].get_attribute("innerHTML") == before
    while board.table().draft.steps:
        board.click("#undo")
    assert not board.shown("#undo")
    board.click("#ask-hint")
    best = board.text("#plays button")
    board.click("#plays button")
    assert board.table().history[1].play == best
    assert (len(board.table().history), board.shown("#hint")) == (4, [])
    board.click("#undo")
    assert board.table().history == game.history


def test_the_cube_and_resigning(board):
    position, terms = Position.parse("short 2,1/6:4 w"), Settings("short", cube=True, opens_with_lot=False)
    board.open(Game(terms, position=position, white=0))
    board.click("#ask-hint")
    assert (board.text(".advised"), board.text("#verdict")) == ("double", "White should double, and Black should drop.")
    board.click(".advised")
    assert board.table().result.reason == "drop"
    board.open(Game(terms, position=position, white=1))
    board.click("[data-action=take]")
    assert board.table().result.points == 2
    board.open(rolled())
    board.click("#ask-resign")
    board.click("#concessions :last-child")
    assert board.table().result[:3] == (1, "mars", 2)


@pytest.mark.parametrize("language", ["ru", "uk"])
def test_all_is_translated(server, language):
    page = server.send("/", headers={"Accept-Language": language}).body
    words = re.sub(r"(?s)<label title=.*?</label>|<nav>.*?</nav>|<.*?>", " ", page)
    assert (re.findall("[A-Za-z]+", words), f'<html lang="{language}">' in page) == ([], True)


def test_a_name_stays_text(board):
    board.open(Game(players=(HOSTILE, "Bot"), dice=SeededDice(1)))
    assert HOSTILE in board.text("#events")
    assert (board.shown("img"), board.browser.title) == ([], "Nardy")


def test_a_damaged_save_is_kept_until_a_new_game_is_started(board):
    board.open(rolled())
    board.shown("body")
    board.browser.execute_script("localStorage['nardy-table'] = JSON.stringify({save: '{}', level: 3})")
    board.browser.refresh()
    assert "ot a saved game" in board.text("#trouble")
    board.click("#open-setup")
    board.click("#start")
    assert (board.table().actor, board.shown("#trouble")) == (0, [])


def test_the_token_is_asked_for(browser):
    with serving(token="a-token-for-this-test") as server:
        board = Board(browser, server)
        board.open(rolled())
        board.shown("[name=token]")[0].send_keys("a-token-for-this-test\n")
        wait(browser, lambda: board.shown(".source"))
    board.click("#ask-hint")
    assert board.text("#trouble span") == "The server does not answer."
    assert board.shown("#retry")
