"""/v1/table."""

import json
from xml.etree import ElementTree

import msgspec
import pytest

from nardy_core import RULE_SETS, Position, bots, table
from nardy_core.server.host import Host
from nardy_core.server.tables import TableAnswer, TableRequest, table_answer
from nardy_core.table import Action, Game, GivenDice, Match, Settings


def answered(**fields):
    """Without a server, and checked against the documented type, which would drop a key that it does not know."""
    request = msgspec.convert(fields, TableRequest)
    answer = json.loads(msgspec.json.encode(table_answer(request, Host(), request.language or "en")))
    assert json.loads(msgspec.json.encode(msgspec.convert(answer, TableAnswer))) == answer
    return answer


def after(answer, action, **fields):
    return answered(save=answer["save"], action=action, **fields)


@pytest.mark.parametrize("rules", [rules.name for rules in RULE_SETS])
def test_the_computer_plays_as_it_does_at_a_table_in_python(rules):
    match, player = Match(Settings(rules, cube=True), length=1, dice=table.SeededDice(3)), bots.Player(3)
    answer = answered(save=table.dumps(match))
    while not match.is_over:
        player.act(match)
        answer = after(answer, "computer", level=3)
    assert (answer["save"], answer["view"]) == (table.dumps(match), table.view(match))


def test_every_action_of_a_table_can_be_asked_for(server):
    request = server.send("/openapi.json").body["components"]["schemas"]["TableRequest"]["properties"]
    others = {"undo", "next_game", "forfeit_match", "computer", "hint"}
    assert set(request["action"]["anyOf"][0]["enum"]) == {*Action, *others}


def test_a_host_with_its_own_dice_and_numbering():
    now = answered(new={"cube": True, "length": 5, "dice": "given", "players": ["Аня", "Борис"]})
    now = after(after(now, "throw_lot", roll=[2, 5]), "roll", roll="6-5", seat=1, numbering="ascending")
    assert now["view"]["destinations"][1] == [6, 7, 12]
    now = after(after(now, "step", step=[1, 7], numbering="ascending"), "take_back")
    now = after(now, "play", play="1/12", numbering="ascending", language="ru")
    assert now["screen"]["events"][-1] == "Борис играет 1/12."
    now = after(after(after(now, "double", seat=0), "drop", seat=1), "next_game")
    now = after(after(now, "resign", kind="mars", seat=0), "accept")
    assert now["view"]["match"] == {"length": 5, "score": [1, 2], "winner": None}
    assert after(now, "forfeit_match", seat=1)["view"]["match"]["winner"] == 0


def test_the_save_holds_no_secret_so_its_holder_can_roll_again(server):
    save = server.ask("table", new={"white": 0})["save"]
    assert json.loads(save)["dice"] == {"kind": "fair"}
    assert len({tuple(server.ask("table", save=save, action="roll")["view"]["to_play"]) for _ in range(20)}) > 1


def test_undo_goes_back_to_the_seats_last_decision_and_the_rolls_come_again():
    now = before = after(answered(new={"white": 0}), "roll")
    assert now["screen"]["can_undo"] == [False, False]
    for _ in range(4):
        now = after(now, "computer", level=3)
    history = now["view"]["history"]
    assert now["screen"]["can_undo"] == [True, True]
    now = after(now, "undo", seat=0)
    assert now["view"] == before["view"]
    for _ in range(4):
        now = after(now, "computer", level=3)
    assert now["view"]["history"] == history


def test_hints_for_a_play_the_cube_and_a_resignation():
    position = Position.parse("short 2,1/6:4 w")
    game = Game(Settings("short", cube=True, opens_with_lot=False), position=position, white=1, dice=GivenDice())
    now = answered(save=table.dumps(game))
    hint = after(now, "hint")["hint"]
    assert (hint["action"], hint["verdict"]) == ("double", "White should double, and Black should drop.")
    assert after(after(now, "double"), "hint")["hint"]["action"] == "drop"
    assert after(after(now, "resign", seat=0), "hint")["hint"]["action"] == "accept"
    rolled = after(now, "roll", roll="21")
    hinted = after(rolled, "hint", picture=1)
    assert (hinted["save"], hinted["hint"]["plays"][0]["play"]) == (rolled["save"], "2/off 1/off")
    assert hinted["picture"]["svg"] != answered(save=rolled["save"], picture=1)["picture"]["svg"]


def test_a_hint_takes_back_the_steps_that_it_does_not_show():
    rolled = after(answered(new={"white": 0, "dice": "given"}), "roll", roll="65")
    assert after(after(rolled, "step", step=[24, 18]), "hint")["view"] == rolled["view"]


def test_a_pass_is_explained():
    terms, position = Settings("short", opens_with_lot=False), Position.parse("short bar/6:2,5:2 w")
    now = answered(save=table.dumps(Game(terms, position=position, white=0, dice=GivenDice(["65"]))), action="roll")
    assert now["screen"]["status"] == "seat 0 must play 6-5, but no checker can move"


def test_backgammon_is_spoken_of_in_its_own_words():
    now = after(answered(new={"rules": "short", "dice": "given"}), "throw_lot", roll="21")
    assert [kind["label"] for kind in now["screen"]["concessions"][0]] == ["single", "gammon", "backgammon"]
    assert "gammon" in after(now, "resign", kind="mars")["screen"]["status"]


@pytest.mark.parametrize("rules", ["classic", "short"])
@pytest.mark.parametrize("numbering", ["own", "ascending"])
@pytest.mark.parametrize("viewer", [0, 1])
def test_a_target_lies_over_the_checker_of_its_point(rules, numbering, viewer):
    position = Position.parse(f"{rules} 3/20 b")
    game = Game(Settings(rules, opens_with_lot=False), position=position, white=0)
    picture = answered(save=table.dumps(game), picture=viewer, numbering=numbering)["picture"]
    svg = ElementTree.fromstring(picture["svg"])
    _, top, width, height = map(float, svg.get("viewBox").split())
    [checker] = [part for part in svg if part.get("r") == "17.5" and part.get("fill") == "#26262c"]
    x, y = float(checker.get("cx")) / width, (float(checker.get("cy")) - top) / height
    boxes = {target["point"]: target["box"] for target in picture["targets"]}
    over = [point for point, (left, up, wide, high) in boxes.items() if 0 < x - left < wide and 0 < y - up < high]
    assert over == [position.renumber(20, numbering)]
    assert sorted(boxes) == [*range(26 if rules == "short" else 25)]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({}, "nardy"),
        ({"new": {}, "save": "{}"}, "nardy"),
        ({"save": "{}"}, "saved_game"),
        ({"save": "[" * 10_000}, "saved_game"),
        ({"new": {"seed": 1}}, "bad_field"),
        ({"new": {"beavers": True}}, "needs_cube"),
        ({"new": {"players": ["\n", ""]}}, "bad_name"),
        ({"new": {}, "action": "__init__"}, "bad_field"),
        ({"new": {}, "action": "next_game"}, "match_only"),
        ({"new": {}, "action": "undo"}, "nothing_to_undo"),
        ({"new": {}, "action": "play"}, "nardy"),
        ({"new": {}, "action": "double", "kind": "mars"}, "nardy"),
        ({"new": {"length": 3}, "action": "forfeit_match"}, "nardy"),
        ({"new": {"white": 0}, "action": "roll", "seat": 1}, "opponents_turn"),
        ({"new": {"white": 0, "cube": True}, "action": "hint", "seat": 1}, "illegal_action"),
        ({"new": {"white": 0}, "action": "computer", "seat": 1}, "opponents_turn"),
        ({"new": {"white": 0, "dice": "given"}, "action": "computer"}, "throw_needed"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_refusals(server, fields, code):
    assert server.refusal("table", **fields) == (422, code)
