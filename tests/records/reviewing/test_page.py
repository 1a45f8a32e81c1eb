"""The page of a review, in headless Chromium."""

import re
import shutil

import pytest

from nardy_core import bots, records
from records.samples import MATCH, OPENING_ROW, game_text

HOSTILE = "</script><img src=x onerror=document.title=1>"
PHONE, DESK = (320, 640), (1280, 800)


def browser_or_skip():
    webdriver = pytest.importorskip("selenium.webdriver")
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (program and driver):
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    for flag in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking"):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def open(self, review, size=DESK):
        from selenium.webdriver.support.wait import WebDriverWait

        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": size == PHONE}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.path.write_text(review.html(), encoding="utf-8")
        self.browser.get(self.path.as_uri())
        WebDriverWait(self.browser, 60, 0.05).until(lambda _: self.text("#heading"))

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def text(self, selector):
        return self.all(selector)[0].text

    def press(self, *keys):
        from selenium.webdriver import Keys

        self.all("body")[0].send_keys(*(getattr(Keys, key) for key in keys))

    def arrows(self):
        return [path.get_attribute("d") for path in self.all("#picture g path")][:1]

    def swipe(self, across):
        self.browser.execute_script("document.getElementById('board').scrollIntoView()")
        for kind, points in (("Start", [160]), ("Move", [160 + across // 2]), ("Move", [160 + across]), ("End", [])):
            event = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": 100} for x in points]}
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", event)


@pytest.fixture(scope="module")
def browser():
    with browser_or_skip() as started:
        yield started


@pytest.fixture
def page(browser, tmp_path):
    yield Page(browser, tmp_path / "page.html")
    assert browser.get_log("browser") == []  # A request to any other place would be refused, and logged.


def test_stepping_by_keyboard_and_mouse(page, saved):
    review = records.review(saved(MATCH), depth=1)
    page.open(review)
    assert (page.text("#heading"), len(page.all(".graph polyline"))) == ("north, 3-1: 8/5 6/5", 2)
    made = page.arrows()
    page.press("DOWN")
    assert made != page.arrows() != []
    assert page.text("#options [aria-current=true] button") == review.decisions[0].options[1].choice
    page.press("LEFT", "RIGHT")
    assert page.text("#heading") == "south, 6-4: 24/18 13/9"

    mistakes = [decision for decision in review.decisions if decision.grade]
    assert len(page.all(".mistakes a")) == len(mistakes) > 2
    page.all(".mistakes a")[1].click()
    page.press("SHIFT", "RIGHT")
    assert f"loses {mistakes[2].loss:.3f}" in page.text("#notes")
    assert page.text("#options button") == mistakes[2].best
    assert [each.is_displayed() for each in page.all("#options .made")].count(True) == 1

    page.all(".graph")[1].click()
    assert (page.text("#game")[:6], page.text("#near")) == ("Game 2", "north")
    page.press(*["RIGHT"] * 9)
    assert (page.text("#heading"), page.all("#next")[0].is_enabled()) == ("north wins 1 point (drop).", False)


def test_touch_on_a_phone_with_hostile_names_and_a_lost_board(page, saved):
    text = game_text(OPENING_ROW, ("41: 3/2 13/9", "21: 24/22 6/5"), header=f'; [Event "{HOSTILE}"]\n 0 point match')
    page.open(records.review(saved(text), depth=0, aliases={"north": HOSTILE, "south": "Ю" * 60}), PHONE)
    assert (page.text("#near"), page.text("header p"), page.all("img")) == (HOSTILE, HOSTILE, [])
    page.swipe(-120)
    assert page.text("#heading").endswith("24/18 13/9")
    page.all("#next-mistake")[0].click()
    assert (page.text("#notes")[:18], page.arrows() != []) == ("illegal, not rated", True)
    assert page.browser.execute_script("return document.documentElement.scrollWidth") == PHONE[0]
    page.swipe(-120)
    assert page.text("#unknown") == "The board is not known here."
    page.swipe(120)
    assert page.text("#unknown") == ""


def test_a_match_of_the_most_games_stays_small_and_names_no_other_place():
    games = list(records.selfplay(13, rules="classic", bots=(bots.Player(1, seed=1), "heuristic"), seed=1))
    html = records.review(games, depth=0).html()
    assert (len(html.encode()) < 1_000_000, sum(game.rolls for game in games) > 1100) == (True, True)
    assert not re.search(r'https?:|src=|url\(|href="(?!#)', re.sub(r"[A-Za-z0-9+/=]{1000,}", "", html))
