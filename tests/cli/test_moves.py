import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from nardy_core import Position
from nardy_core.cli import main

XGID = "XGID=-B-CBBB---a---A---ABcbbbd-:1:-1:1:21:3:6:0:7:10"
START = "classic 24:15/24:15 w"


def moves(*arguments, stdin=None):
    return CliRunner().invoke(main, ["moves", *arguments], input=stdin, catch_exceptions=False)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def owing():
    return str(Position.start("giul").play("24/20", "1-1"))


def test_the_board_and_the_plays():
    result = moves("6-5")
    (play,) = Position.start().plays("65")
    assert (result.exit_code, result.stdout) == (0, f"{Position.start().begin('65').diagram()}\n\n1 play\n  {play}\n")


def test_plays_are_listed_from_the_rearmost_checker():
    listed = [line.strip() for line in moves("65", "--rules", "short").stdout.splitlines()[-7:]]
    assert sorted(listed) == sorted(map(str, Position.start("short").plays("65")))
    assert [play.split("/")[0] for play in listed] == ["24", "24", "24", "13", "13", "13", "8"]


def test_json():
    (record,) = records(moves("65", "--json"))
    (play,) = record.pop("plays")
    assert record == {"position": START, "turn": "white", "roll": [6, 5], "owed": [], "outcome": None}
    assert play["position"] == "classic 24:14,13/24:15 b" == str(Position.start().play(play["play"], "65"))
    assert play["steps"][0] == {"source": 24, "target": 18, "die": 6, "hit": False}


def test_rules_and_ending():
    (record,) = records(moves("31", "--rules", "Backgammon", "--ending", "draw", "--json"))
    assert record["position"] == str(Position.start("short", "draw"))
    assert len(record["plays"]) == 16


@pytest.mark.parametrize(
    "text",
    [
        XGID,
        XGID[5:],
        "b9sBCIC5bYDQAA : QQnlAGAAGAAE",
        "b9sBCIC5bYDQAA:QQnlAGAAGAAE",
        "Position ID: b9sBCIC5bYDQAA Match ID: QQnlAGAAGAAE",
    ],
)
def test_an_id_brings_its_dice(text):
    assert records(moves("--position", text, "--json"))[0]["roll"] == [2, 1]
    assert records(moves("64", "--position", text, "--json"))[0]["roll"] == [6, 4]
    assert [record["roll"] for record in records(moves("--json", stdin=f"{text}\n{text} 64"))] == [[2, 1], [6, 4]]


def test_what_is_owed_is_shown():
    assert "then White owes 2-2-2-2" in moves("11", "--rules", "giul").stdout
    assert "White owes 2-2-2-2" in moves("--position", owing()).stdout
    assert records(moves("--position", owing(), "--json"))[0]["owed"] == [2, 2, 2, 2]


@pytest.mark.parametrize("roll", [[], ["65"]])
def test_a_finished_game_has_a_result_and_no_plays(roll):
    arguments = *roll, "--position", "classic -/24:15 b"
    assert moves(*arguments).stdout.endswith("White wins: mars, 2 points\n\n0 plays\n")
    assert records(moves(*arguments, "--json"))[0]["outcome"] == {"winner": "white", "kind": "mars", "points": 2}


@pytest.mark.parametrize(
    ("numbering", "play"), [("own", "24/18(2)"), ("descending", "12/6(2)"), ("ascending", "13/19(2)")]
)
def test_plays_are_numbered_like_the_board(numbering, play):
    result = moves("66", "--position", "classic 24:15/24:15 b", "--numbering", numbering)
    assert result.stdout.splitlines()[-1].strip() == play


def test_svg_needs_no_roll():
    assert moves("--svg").stdout == Position.start().svg() + "\n"
    assert ElementTree.fromstring(moves("65", "--svg").stdout)[0].text == "classic: White to play 6-5"


@pytest.mark.parametrize("arguments", [[], ["-"], ["--position", "-"]])
def test_standard_input_a_line_each(arguments):
    lines = f"\ufeff{START} 6-5\r\n\n# a comment\n21\n4HPwATDgc/ABMA\t31\n{owing()}"
    result = moves(*arguments, "--json", stdin=lines.encode())
    assert result.exit_code == 0
    assert [(record["position"].split()[0], record["roll"]) for record in records(result)] == [
        ("classic", [6, 5]),
        ("classic", [2, 1]),
        ("short", [3, 1]),
        ("giul", None),
    ]


def test_options_fill_in_what_a_line_leaves_out():
    by_position = records(moves("43", "--position", "-", "--json", stdin=f"{START}\n{START} 21\n{owing()}"))
    assert [record["roll"] for record in by_position] == [[4, 3], [2, 1], None]
    (by_roll,) = records(moves("-", "--position", XGID, "--json", stdin="66"))
    assert (by_roll["position"].split()[0], by_roll["roll"]) == ("short", [6, 6])


def test_a_bad_line_names_its_number_and_loses_nothing():
    lines = b"65\n\n7-1\n\xff\xfe\x00\n" + START.encode() + b"\n21\n"
    result = moves("--json", stdin=lines)
    assert result.exit_code == 2
    assert [record.get("line") for record in records(result)] == [None, 3, 4, 5, None]
    assert [line.split(":")[1] for line in result.stderr.splitlines()] == [" line 3", " line 4", " line 5"]
    assert moves(stdin=lines).stdout == f"{moves('65').stdout}\n{moves('21').stdout}\n"


def test_no_lines_get_no_answers():
    result = moves("-", stdin="")
    assert (result.exit_code, result.output) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "a roll is due: give White's, such as 6-5"),
        (["7-1"], "1 to 6, not 7"),
        (["65", "--rules", "chess"], "unknown rule set"),
        (["65", "--rules", ""], "unknown rule set"),
        (["65", "--position", "fevga"], "or give rules"),
        (["65", "--position", "24:15/24:15"], "is no position"),
        (["65", "--position", "backgammon 24:2/24:2"], "is not position text"),
        (["65", "--position", "4HPwATDgc/ABMA cAkA"], "12 characters, not 4"),
        (["65", "--position", "classic 24:16/24:15 w"], "at most 15"),
        (["65", "--position", "4HPwATDgc/ABM"], "14 characters, not 13"),
        (["--position", "QYkqASAAIAAA"], "holds no checkers"),
        (["65", "--position", START, "--rules", "short"], "carries its own rules"),
        (["65", "--svg", "--json"], "--svg draws one board"),
    ],
)
def test_bad_input_gets_a_message(arguments, complaint):
    result = moves(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr


def test_a_roll_while_dice_are_owed_is_refused():
    result = moves("65", "--position", owing())
    assert result.exit_code == 2
    assert "owe" in result.stderr


def test_a_program_can_ask_through_an_open_pipe():
    command = [sys.executable, "-m", "nardy_core", "moves", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for roll in ([6, 5], [2, 1]):
            print(*roll, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["roll"] == roll
    assert process.returncode == 0
