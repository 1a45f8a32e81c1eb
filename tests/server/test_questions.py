"""/v1/moves, /v1/hint and /v1/review, against the commands of those names."""

import base64
import doctest
import json
import os
import re
import shutil
import subprocess

import msgspec
import pytest
from click.testing import CliRunner

import xg_files
from nardy_core import Position, Side, bots, records
from nardy_core.cli import main
from nardy_core.server.reviews import ReviewAnswer
from places import DOCS, GOLDEN, ROOT, WEIGHTS
from records.samples import MATCH, SGF
from serving import serving

RACE = "short 6:2,5,2/4:2,3,1 w"
XG = xg_files.xg_file(xg_files.match_header(), *xg_files.sample_match())
HEAD = [0] * 23 + [15]


def printed(command, *arguments, roll=None, **options):
    for name, value in options.items():
        arguments += (f"--{name.replace('_', '-')}", *([] if value is True else [str(value)]))
    result = CliRunner().invoke(main, [command, *filter(None, [roll]), *arguments, "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("moves", {"roll": "6-5"}),
        ("moves", {"roll": "33", "rules": "gulbar+koks", "ending": "draw", "numbering": "ascending"}),
        ("moves", {"position": "short -/3 b"}),
        ("moves", {"position": "short 23,22,21,20,19,18,17,16,15,14/1:15 w", "roll": "33"}),
        ("moves", {"position": "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:3:0:10"}),
        ("hint", {"roll": "2-1", "rules": "short", "top": 2, "depth": 1, "numbering": "descending"}),
        ("hint", {"position": RACE, "match": 5, "score": "1-3", "cube": 2, "owner": "white"}),
        ("hint", {"position": RACE, "jacoby": True, "beavers": True, "cube_limit": 4}),
        ("hint", {"roll": "4-3", "rules": "short", "rollout": "truncated", "seed": 7, "depth": 0}),
    ],
)
def test_a_route_answers_as_its_command_does(server, route, fields):
    assert server.ask(route, **fields) == printed(route, **fields)


def test_every_option_of_the_commands_is_a_field_unless_it_is_the_operators(server):
    schemas = server.send("/openapi.json").body["components"]["schemas"]
    for command, request in (("moves", "Question"), ("hint", "HintRequest")):
        options = {one.opts[0].lstrip("-").replace("-", "_") for one in main.get_command(None, command).params}
        assert options - {"json", "svg", "bot", "threads"} == set(schemas[request]["properties"]) - {"language"}


@pytest.mark.parametrize("numbering", ["own", "descending", "ascending"])
def test_arrays_come_back_in_the_hosts_numbering(server, situations, numbering):
    def arrays(position):
        return [[position.checkers(side, numbering).get(point, 0) for point in range(26)] for side in Side]

    plain = [(one, roll) for one, roll in situations[:60] if len(str(one).split()) == 3 and not one.outcome()]
    assert len({position.rules for position, _ in plain}) > 5
    for position, roll in plain:
        (white, black), turn = arrays(position), position.turn.name.lower()
        board = {"white": white, "black": black, "turn": turn}
        answer = server.ask("moves", position=board, rules=position.rules, roll=roll, numbering=numbering)
        assert answer["position"] == str(position)
        for play in answer["plays"][:5]:
            numbered, draft = play["numbered"], position.begin(roll)
            for step in numbered["steps"]:
                draft = draft.step([*step.values()], numbering=numbering)
            after = position.play(numbered["play"], roll, numbering=numbering)
            assert draft.finish() == after == Position.parse(play["position"])
            assert [numbered["white"][1:], numbered["black"][1:]] == [side[1:] for side in arrays(after)]
            assert numbered["white"][0] == after.borne_off(Side.WHITE)


@pytest.mark.parametrize(
    ("route", "fields", "code"),
    [
        ("moves", {}, "roll_due"),
        ("moves", {"roll": "7-1"}, "not_a_die"),
        ("moves", {"roll": [7, 1]}, "bad_field"),
        ("moves", {"roll": "65", "rules": "chess"}, "unknown_rule_set"),
        ("moves", {"roll": "65", "position": RACE, "rules": "classic"}, "nardy"),
        ("moves", {"position": {"white": [0, *HEAD], "black": HEAD, "turn": "white"}}, "invalid_position"),
        ("moves", {"position": {"white": [1, *HEAD, 0], "black": HEAD, "turn": "white"}}, "invalid_position"),
        ("moves", {"position": {"white": HEAD, "black": HEAD}}, "bad_field"),
        ("hint", {"score": [1, 2]}, "nardy"),
        ("hint", {"roll": "65", "depth": 4}, "depth_limit"),
        ("hint", {"roll": "65", "rollout": "full"}, "rollout_limit"),
        ("review", {"record": MATCH, "depth": 4}, "depth_limit"),
        ("review", {"record": MATCH, "rollout": "full"}, "rollout_limit"),
        ("review", {"record": MATCH * 1000}, "record_limit"),
        ("review", {"record": MATCH * 50, "rollout": "truncated"}, "record_limit"),
        ("review", {"record": ""}, "record"),
        ("review", {}, "nardy"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_refusals(server, route, fields, code):
    assert server.refusal(route, **fields) == (422, code)


@pytest.mark.parametrize(
    ("headers", "fields", "begins"),
    [
        ({}, {}, "a die shows"),
        ({"Accept-Language": "de, uk-UA;q=0.8, ru;q=0.5"}, {}, "uk"),
        ({"Accept-Language": "uk;q=0.1, ru;q=0.9"}, {}, "ru"),
        ({"Accept-Language": "uk"}, {"language": "ru"}, "ru"),
    ],
)
def test_an_error_is_in_the_language_asked_for(server, headers, fields, begins):
    with pytest.raises(ValueError, match="a die shows") as caught:
        Position.start().plays("7-1")
    wanted = caught.value.message(begins) if len(begins) == 2 else str(caught.value)
    assert server.send("/v1/moves", {"roll": "7-1", **fields}, headers).body["message"] == wanted


def test_so_is_one_about_a_field(server):
    assert server.send("/v1/moves", {"roll": 5, "language": "ru"}).body["message"].startswith("запрос не подходит")


def test_no_request_names_a_file_or_a_bot(server, tmp_path):
    (tmp_path / "a.mat").write_text(MATCH)
    (tmp_path / "a.xgp").write_bytes(XG)
    assert server.refusal("review", record=str(tmp_path / "a.mat")) == (422, "record")
    for name in ("a.xgp", "absent.xgp"):
        assert "is no ID" in server.send("/v1/hint", {"position": str(tmp_path / name)}).body["message"]
    for route in ("moves", "hint", "table", "review"):
        for field in ("bot", "threads", "aliases"):
            assert server.refusal(route, **{field: "os:getcwd"}) == (422, "bad_field")


@pytest.mark.parametrize(
    "content",
    [
        MATCH.encode(),
        MATCH.replace("north", "Аня").replace("\n", "\r\n").encode("cp1251"),
        MATCH.replace("8/5", "8/2", 1).encode("utf-16"),
        SGF.encode(),
        (GOLDEN / "records-v3.jsonl").read_bytes(),
        XG,
    ],
    ids=["mat", "cp1251", "illegal", "sgf", "jsonl", "xg"],
)
def test_a_review_is_the_commands_and_has_the_documented_type(server, content, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "record").write_bytes(content)
    answer = server.ask("review", record_base64=base64.b64encode(content).decode(), depth=0)
    assert answer == printed("review", "record", depth=0)
    assert json.loads(msgspec.json.encode(msgspec.convert(answer, ReviewAnswer))) == answer


def test_text_is_not_decoded_again_and_the_page_is_the_commands(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "record").write_text(text := MATCH.replace("north", "Аня"), encoding="utf-8")
    answer = server.ask("review", record="\ufeff" + text, depth=0, html=True, language="uk")
    assert answer["html"] == records.review("record", depth=0).html("uk")
    sgf = SGF.replace("FF[4]", "FF[4]CA[windows-1251]").replace("CA[UTF-8]", "").replace("north", "Аня")
    assert "Аня" in server.ask("review", record=sgf, depth=0)["games"][0]["players"]


def test_the_operators_weights_serve_their_own_game():
    weights = GOLDEN / "network-v2.npz"
    network = bots.Network.load(weights)
    with serving("--bot", WEIGHTS / "gulbar.npz", "--bot", weights, "--max-rollout", "none") as server:
        for rules, bot in (("classic", network), ("short", "network")):
            best = bots.Advisor(bot, depth=0).plays(Position.start(rules), "21")[0]
            assert server.ask("hint", rules=rules, roll="21", depth=0)["plays"][0]["value"] == best.value
        assert server.refusal("table", new={}, action="computer", level=6) == (422, "rollout_limit")
        assert "<option>5<" in server.send("/").body
        assert "<option>6<" not in server.send("/").body


def test_the_examples_of_the_manual(server):
    examples = re.findall(r"(?s)```http\nPOST (\S+)\n(.*?)\n\n(.*?)\n```", (DOCS / "server.md").read_text("utf-8"))
    assert len(examples) == 4
    for path, request, shown in examples:
        answer = json.dumps(server.send(path, request.encode()).body, ensure_ascii=False)
        assert doctest.OutputChecker().check_output(shown, answer, doctest.ELLIPSIS), answer


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_client_in_javascript():
    with serving(token="a-token-for-this-test") as server:
        command = ["node", ROOT / "python" / "examples" / "client.mjs", server.url]
        environment = os.environ | {"NARDY_TOKEN": "a-token-for-this-test"}
        lines = subprocess.check_output(command, text=True, env=environment, timeout=300).splitlines()
    assert lines[:3] == ["Black moves from 13 to 19.", "Black moves from 19 to 24.", "Refused with the code lot_due."]
    assert lines[3].startswith("the game is over: ")
    script, computer = (float(line.split()[-1].rstrip(".")) for line in lines[4:])
    assert computer < script
