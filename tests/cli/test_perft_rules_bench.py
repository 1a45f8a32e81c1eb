import json

import pytest
from click.testing import CliRunner

from nardy_core import RULE_SETS, Position, perft
from nardy_core.cli import main
from nardy_core.cli._workload import random_stages
from nardy_core.engine.cpu import PATH


def nardy(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    ("arguments", "leaves"),
    [(["0"], 1), (["3"], 35387), (["1", "--rules", "short"], 447), (["1", "--position", "4HPwATDgc/ABMA"], 447)],
)
def test_perft(arguments, leaves):
    assert nardy("perft", *arguments).stdout == f"{leaves}\n"
    assert json.loads(nardy("perft", *arguments, "--json").stdout)["leaves"] == leaves


def test_perft_split_by_play():
    *branches, total = nardy("perft", "2", "--split").stdout.splitlines()
    assert (len(branches), total) == (22, "484")
    record = json.loads(nardy("perft", "2", "--split", "--json").stdout)
    for line, branch in zip(branches, record["plays"], strict=True):
        assert line == "{}-{} {play}: {leaves}".format(*branch["roll"], **branch)
        assert branch["leaves"] == perft(Position.start().play(branch["play"], branch["roll"]), 1)


def test_perft_split_names_owed_dice():
    owing = Position.start("giul").play("24/20", "1-1")
    assert nardy("perft", "1", "--split", "--position", str(owing)).stdout.startswith("2-2-2-2 ")


@pytest.mark.parametrize("arguments", [["--", "-1"], ["deep"], ["0", "--split"], ["9" * 30], ["1", "--position", "?"]])
def test_perft_refuses_bad_input(arguments):
    result = nardy("perft", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_rules_lists_every_name():
    listing = nardy("rules").stdout
    for rules in RULE_SETS:
        assert all(name in listing for name in (rules.name, rules.russian, rules.ukrainian, *rules.aliases))
    assert [row["name"] for row in json.loads(nardy("rules", "--json").stdout)] == [rules.name for rules in RULE_SETS]


def test_rules_shows_one_with_its_board():
    assert nardy("rules", "Хачапури").stdout.endswith(Position.start("khachapuri").diagram() + "\n")
    assert json.loads(nardy("rules", "backgammon", "--json").stdout)["name"] == "short"
    assert nardy("rules", "chess").exit_code == 2


def test_bench_gives_each_rate():
    record = json.loads(nardy("bench", "--rules", "giul", "--rounds", "1", "--threads", "2", "--json").stdout)
    assert (record["rules"], record["threads"]) == ("giul", 2)
    rates = [value for key, value in record.items() if key.endswith("_per_s")]
    assert len(rates) == 7
    assert record["cpu_path"] == PATH
    assert min(rates) > 0
    printed = nardy("bench", "--rounds", "1").stdout
    assert printed.count("/s\n") == 7
    assert f"CPU path: {PATH}\n" in printed


def test_the_timed_stages_are_whole_games_in_order():
    calls = random_stages("gulbar", 3).calls()
    followers = [position for position, _ in calls[1:]] + [Position.start("gulbar")]
    endings = 0
    for (position, roll), follower in zip(calls, followers, strict=True):
        children = [play.position for play in position.plays(roll)]
        if follower not in children:
            assert follower == Position.start("gulbar")
            assert any(child.outcome() for child in children)
            endings += 1
    assert endings == 3
