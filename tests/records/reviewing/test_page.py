"""The page of a review, in headless Chromium."""

import re

import pytest

from browsers import DESK, PHONE, browser_or_skip, resize, wait
from nardy_core import Position, bots, records, table
from records.samples import MATCH, OPENING_ROW, game_text

HOSTILE = "</script><img src=x onerror=document.title=1>"


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def open(self, review, size=DESK):
        resize(self.browser, size)
        self.path.write_text(review.html(), encoding="utf-8")
        self.visit(self.path.as_uri())

    def visit(self, address):
        self.browser.get("about:blank")
        self.browser.get(address)

    def wait(self, condition):
        wait(self.browser, condition)

    def all(self, selector):
        """Once the game has been unpacked."""
        self.wait(lambda: self.browser.find_elements("css selector", "#stage[aria-busy=false]"))
        return self.browser.find_elements("css selector", selector)

    def shown(self, selector):
        script = "return arguments[0].filter((each) => each.checkVisibility())"
        return self.browser.execute_script(script, self.all(selector))

    def click(self, selector, place=0):
        part = self.all(selector)[place]
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", part)
        # A game is laid out a frame after it has come into sight.
        self.browser.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
        part.click()

    def board(self):
        """The places of the checkers and the arrows."""
        return re.findall(r' (?:cx|cy|d)="(.*?)"', self.all("#picture")[0].get_attribute("innerHTML"))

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
    page.click(".mistakes a", 1)
    page.press("SHIFT", "RIGHT")
    assert f"loses {mistakes[2].loss:.3f}" in page.text("#notes")
    assert page.text("#options button") == mistakes[2].best
    assert [each.is_displayed() for each in page.all("#options .made")].count(True) == 1

    page.click(".graph", 1)
    assert (page.text("#game")[:6], page.text("#near")) == ("Game 2", "north")
    page.press(*["RIGHT"] * 9)
    assert (page.text("#heading"), page.all("#next")[0].is_enabled()) == ("north wins 1 point (drop).", False)


def test_touch_on_a_phone_with_hostile_names_and_a_lost_board(page, saved):
    text = game_text(OPENING_ROW, ("41: 3/2 13/9", "21: 24/22 6/5"), header=f'; [Event "{HOSTILE}"]\n 0 point match')
    page.open(records.review(saved(text), depth=0, aliases={"north": HOSTILE, "south": "Ю" * 60}), PHONE)
    assert (page.text("#near"), page.text("header p"), page.all("img")) == (HOSTILE, HOSTILE, [])
    assert page.all("#whose option")[1].get_attribute("textContent") == HOSTILE
    page.swipe(-120)
    assert page.text("#heading").endswith("24/18 13/9")
    page.all("#next-mistake")[0].click()
    assert (page.text("#notes")[:18], page.arrows() != []) == ("illegal, not rated", True)
    assert page.browser.execute_script("return document.documentElement.scrollWidth") == PHONE[0]
    page.swipe(-120)
    assert page.text("#unknown") == "The board is not known here."
    page.swipe(120)
    assert page.text("#unknown") == ""


def test_the_board_comes_first_on_a_phone_and_fills_a_desktop(page, saved):
    review = records.review(saved(MATCH), depth=0)
    for size, least_width in ((PHONE, 290), (DESK, 750)):
        page.open(review, size)
        board, buttons = (page.all(selector)[0].rect for selector in ("#board", "nav"))
        assert board["width"] > least_width
        assert board["y"] < 100 < buttons["y"] + buttons["height"] <= size[1]
        assert page.browser.execute_script("return document.documentElement.scrollWidth") == size[0]


@pytest.mark.parametrize("rules", ["short", "classic"])
def test_a_flipped_board_is_the_other_sides_picture(page, rules):
    review = records.review(records.selfplay(1, rules=rules, players=("north", "south"), seed=1), depth=0, cube=False)
    decision = review.decisions[4]
    best = decision.position.find_play(decision.best, decision.roll)
    page.open(review)
    page.press(*["RIGHT"] * 4, *["UP"] * 4)
    for name in ("north", "south", "north"):
        viewer = decision.position.turn if name == decision.player else decision.position.turn.opponent
        picture = decision.position.svg(viewer=viewer, dice=decision.roll, play=best)
        assert sorted(page.board()) == sorted(re.findall(r' (?:cx|cy|d)="(.*?)"', picture))
        assert (page.text("#near"), bool(page.all("#near.white"))) == (name, viewer == 0)
        page.click("#flip")


def test_a_player_stays_at_the_bottom_against_any_opponent(page):
    pairs = ("first", "pupil"), ("pupil", "second"), ("first", "second")
    page.open(records.review([next(records.selfplay(1, players=pair, seed=1)) for pair in pairs], depth=0))
    page.all("body")[0].send_keys("f")
    for place, name in enumerate(["pupil", "pupil", "first"]):
        page.click("article h2 a", place)
        assert page.text("#near") == name


def test_a_link_leads_back_to_what_was_seen(page, saved):
    def seen():
        chosen = page.all("#whose")[0].get_attribute("value")
        return [page.text(part) for part in ("#game", "#heading", "#near")], chosen, page.board()

    page.open(records.review(saved(MATCH), depth=0))
    start, address = seen(), page.path.as_uri()
    page.click("article h2 a", 1)
    page.press("RIGHT")
    page.click("#flip")
    page.all("#whose option")[2].click()
    there, link = seen(), page.all("#link")[0].get_attribute("href")
    assert (there[0][1:], link) == (["north, 4-2: 8/4 6/4", "south"], f"{address}#game=2&step=2&bottom=2&player=2")
    page.wait(lambda: page.browser.current_url == link)
    page.visit(link)
    assert seen() == there
    page.browser.get(f"{address}#game=1&step=2")  # The page is not loaded anew.
    page.wait(lambda: page.text("#heading") == "south, 6-4: 24/18 13/9")
    for wrong in ("game=3", "game=1&step=99", "game=1&step=1.5&bottom=7", "game=length&player=%22]", "%"):
        page.visit(f"{address}#{wrong}")
        assert seen() == start


def test_one_players_mistakes_alone(page, saved):
    review = records.review(saved(MATCH), depth=1)
    mistakes = [decision for decision in review.decisions if decision.grade]
    souths = [decision for decision in mistakes if decision.player == "south"]
    assert 1 < len(souths) < len(mistakes)
    page.open(review)
    page.all("#whose option")[2].click()
    assert [len(page.shown(part)) for part in (".mistakes a", "#summary table")] == [len(souths), 1]
    dots = [dot for dot in page.all(".dot") if dot.value_of_css_property("display") != "none"]
    assert len(dots) == len(souths)
    for decision in souths:
        page.click("#next-mistake")
        assert (page.text("#heading")[:5], f"{decision.loss:.3f}" in page.text("#notes")) == ("south", True)
    assert not page.all("#next-mistake")[0].is_enabled()
    page.all("#whose option")[0].click()
    assert len(page.shown(".mistakes a")) == len(mistakes)


def test_chances_and_the_values_of_the_cube(page, saved):
    def percents(oin, mars, koks):
        return f"{100 * (oin + mars + koks):.1f} / {100 * (mars + koks):.1f} / {100 * koks:.1f}%"

    review = records.review(saved(MATCH), depth=1)
    page.open(review)
    options = review.decisions[0].options
    assert [cell.text for cell in page.all("#options .white")] == [percents(*one.chances[:3]) for one in options]
    assert [cell.text for cell in page.all("#options .black")] == [percents(*one.chances[3:6]) for one in options]
    assert (page.text("#legend"), page.text("#cube")) == ("Chances of each colour: win / gammon / backgammon", "")

    page.click("article h2 a", 1)
    page.press("LEFT", "LEFT")
    dropped = next(decision for decision in review.decisions if decision.made == "drop")
    assert (page.text("#heading"), page.text("#doubler")) == ("north, drop", "Value for south")
    assert page.text("#cube tbody").splitlines() == [
        f"{name} {value:+.3f}"
        for name, value in zip(("no double", "double, take", "double, drop"), dropped.cube_values, strict=True)
    ]
    assert page.text("#cube .black") == percents(*dropped.options[0].chances[3:6])


def test_the_chance_of_a_draw(page):
    position = Position.parse("classic 2,1/6,5 w ending=draw")
    game = table.Game(table.Settings(ending="draw"), position=position, white=0, dice=table.GivenDice(["2-1"]))
    game.roll()
    game.play("2/off 1/off")
    page.open(records.review(game, depth=1))
    assert page.text("#options .chances").splitlines() == ["83.3%", "0.0%", "draw 16.7%"]


def test_a_match_of_the_most_games_stays_small_and_names_no_other_place():
    games = list(records.selfplay(13, rules="classic", bots=(bots.Player(1, seed=1), "heuristic"), seed=1))
    html = records.review(games, depth=0).html()
    assert (len(html.encode()) < 1_000_000, sum(game.rolls for game in games) > 1100) == (True, True)
    assert not re.search(r'https?:|src=|url\(|href="(?!#)', re.sub(r"[A-Za-z0-9+/=]{1000,}", "", html))
