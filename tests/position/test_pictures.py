import re
from xml.etree import ElementTree

import pytest

from nardy_core import RULE_SETS, NotationError, Position, Side
from places import DOCS

SVG = "{http://www.w3.org/2000/svg}"
README_PICTURE = DOCS / "board.svg"
CROWDED_BAR = "short bar:8,13:5,6:2/bar:2,6:5,5:2,1 w"


def columns(diagram):
    """Read a text picture back as {label: (mark, count)}."""
    lines = [line.ljust(50) for line in diagram.splitlines()]
    stacks = {}
    for labels, rows in ((lines[0], lines[2:7]), (lines[14], lines[12:7:-1])):
        for label in re.finditer(r"\d+", labels):
            cells = [row[label.end() - 2 : label.end()].strip() for row in rows]
            if cells[0] != ".":
                stacks[int(label[0])] = (cells[0], int(cells[-1]) if cells[-1].isdigit() else cells.count(cells[0]))
    return stacks


def words(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def shapes(svg, name, **attributes):
    found = ElementTree.fromstring(svg).iter(SVG + name)
    return [shape for shape in found if attributes.items() <= shape.attrib.items()]


@pytest.mark.parametrize(
    ("text", "numbering", "expected"),
    [
        ("classic 24:14,13/24:12,20:3 w", "own", {24: ("O", 14), 13: ("O", 1), 12: ("X", 12), 8: ("X", 3)}),
        ("classic 24:14,13/24:12,20:3 b", "own", {12: ("O", 14), 1: ("O", 1), 24: ("X", 12), 20: ("X", 3)}),
        ("classic 24:14,13/24:12,20:3 b", "descending", {24: ("O", 14), 13: ("O", 1), 12: ("X", 12), 8: ("X", 3)}),
        ("classic 24:14,13/24:12,20:3 b", "ascending", {1: ("O", 14), 12: ("O", 1), 13: ("X", 12), 17: ("X", 3)}),
        ("short 24:5,6:6/20:2 w", "own", {24: ("O", 5), 6: ("O", 6), 5: ("X", 2)}),
        ("short 24:5,6:6/20:2 b", "own", {1: ("O", 5), 19: ("O", 6), 20: ("X", 2)}),
        ("short 24:5,6:6/20:2 b", "descending", {24: ("O", 5), 6: ("O", 6), 5: ("X", 2)}),
        ("short 24:5,6:6/20:2 w", "ascending", {1: ("O", 5), 19: ("O", 6), 20: ("X", 2)}),
    ],
)
def test_checkers_stand_under_their_numbers(text, numbering, expected):
    position = Position.parse(text)
    diagram = position.diagram(numbering)
    assert columns(diagram) == expected
    lines = diagram.splitlines()
    labels = shapes(position.svg(numbering), "text", **{"font-size": "13"})[:24]
    assert [label.text for label in labels] == lines[0].split() + lines[14].split()


@pytest.mark.parametrize("rules", [rules.name for rules in RULE_SETS])
def test_every_stage_of_a_game_is_drawn(rules):
    position, stage = Position.start(rules), 0
    while not position.outcome():
        diagram = position.diagram()
        mark = "OX"[position.turn]
        own = {point: count for point, (owner, count) in columns(diagram).items() if owner == mark}
        assert own == {point: count for point, count in position.checkers(position.turn).items() if point != 25}
        assert diagram.isascii()
        for side in Side:
            assert f"{side.name.title()}: pips {position.pips(side)}, off {position.borne_off(side)}" in diagram
        plays = position.plays(None if position.owed else (stage % 6 + 1, stage * stage % 7 % 6 + 1))
        position, stage = plays[stage % len(plays)].position, stage + 1
    assert re.search("wins|Draw", position.diagram())


def test_the_bar_and_the_trays_are_drawn():
    position = Position.parse(CROWDED_BAR)
    diagram, svg = position.diagram(), position.svg()
    assert "".join(line[21] for line in diagram.splitlines()[2:13]) == "OOOO8A   XX"
    assert "off 0, bar 8" in diagram
    assert "off 5, bar 2" in diagram
    assert len(shapes(svg, "circle", r="17.5", cx="314")) == 5 + 2
    assert [count.text for count in shapes(svg, "text", **{"font-size": "17"})] == ["8"]
    assert len(shapes(svg, "rect", height="10")) == 5


def test_a_tall_stack_shows_its_count():
    svg = Position.start().svg()
    assert [count.text for count in shapes(svg, "text", **{"font-size": "17"})] == ["15", "15"]


def after(text, play, roll):
    return Position.parse(text).play(play, roll)


@pytest.mark.parametrize(
    ("make", "status"),
    [
        (lambda: Position.start(), "White to roll"),
        (lambda: Position.start().begin("65"), "White to play 6-5"),
        (lambda: Position.start().begin("65").step("24/18"), "White to play 5"),
        (lambda: Position.start().begin("65").step("24/18").step("18/13"), "White has played"),
        (lambda: after("gulbar 24:15/24:15 w", "24/20", "11"), "White to roll (re-roll)"),
        (lambda: after("giul 24:15/24:15 w", "24/20", "11"), "White owes 2-2-2-2"),
        (lambda: after("giul 24:15/24:15 w", "24/20", "11").begin().step("20/18"), "White owes 2-2-2"),
        (lambda: after("gulbar 24:15/24:15 w", "24/18(2)", "66"), "Black owes 6-6, left over by White"),
        (lambda: after("classic 1/1 w ending=draw", "1/off", "21"), "Black to roll (last roll)"),
        (lambda: after("classic 1/1 w ending=draw", "1/off", "21").play("1/off", "21"), "Draw"),
        (lambda: after("classic 1/1 b", "1/off", "21"), "Black wins: oin, 1 point"),
        (lambda: after("short 1/bar,6:14 w", "1/off", "21"), "White wins: backgammon, 3 points"),
        (lambda: Position.parse("crazy 19:9,6,5,4,3,2,1/19:9,6,5,4,3,2,1 w"), "Draw by stalemate"),
    ],
)
def test_the_caption_says_what_is_due(make, status):
    pictured = make()
    assert pictured.diagram().endswith(f": {status}")
    svg = pictured.svg()
    assert status in words(svg)
    assert len(shapes(svg, "circle", r="3.2")) == (0 if "wins" in status else sum(map(int, re.findall(r"\d", status))))


def test_a_draft_shows_its_steps():
    draft = Position.parse("short 13:2/18 w").begin("61").step("13/7")
    assert columns(draft.diagram()) == {13: ("O", 1), 7: ("O", 1)}
    assert "bar 1" in draft.diagram()


def test_a_notebook_can_show_many_pictures():
    position = Position.parse(CROWDED_BAR)
    assert position._repr_svg_() == position.svg()
    assert not re.search(r"<style|\bid=|\bclass=", position.svg())


@pytest.mark.parametrize("draw", [Position.diagram, Position.svg])
def test_an_unknown_numbering_is_refused(draw):
    with pytest.raises(NotationError, match="unknown numbering 'white': choose from own, descending, ascending"):
        draw(Position.start(), "white")
    with pytest.raises(TypeError):
        draw(Position.start(), 1)


def test_the_picture_in_the_docs_is_current():
    """docs/positions.md has the command that draws it anew."""
    position = Position.parse("classic 24:7,20,19:2,18:2,17,6:2/24:8,22,21,16:2,15,14,4 w")
    assert README_PICTURE.read_text(encoding="ascii") == position.begin("6-5").svg() + "\n"
