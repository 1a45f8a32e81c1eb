"""`nardy hint`, `nardy duel`, `nardy selfplay` of matches, and the training example."""

import json
import re
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from bots.samples import nardy
from nardy_core import Position, bots, ids, records
from nardy_core.bots.internal import shipped_path
from nardy_core.cli import main
from nardy_core.position import Variant

MY_BOT = """
from nardy_core import bots
print("loading")
limit = 3
def worst(rows):
    return -bots.heuristic(rows)
def wrong(rows):
    return [0]
"""


@pytest.fixture(autouse=True)
def _beside_a_users_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("my_bot.py").write_text(MY_BOT)
    yield
    sys.modules.pop("my_bot", None)


def test_duel_reports_what_the_function_finds():
    arguments = "duel", "heuristic", "random", "--rules", "tbilisi", "--games", "100", "--seed", "4"
    expected = bots.duel(Position.start("tbilisi"), "heuristic", "random", games=100, seed=4)
    record = json.loads(nardy(*arguments, "--json"))
    assert (record["win_rate"], record["games"], tuple(record["interval"])) == (
        expected.win_rate,
        100,
        expected.interval,
    )
    assert f"{expected.win_rate:.1%} (95%: {expected.interval[0]:.1%} to {expected.interval[1]:.1%})" in nardy(
        *arguments
    )


def test_a_duel_can_be_repeated_from_its_seed():
    arguments = "duel", "random", "heuristic", "--games", "20", "--json"
    output = nardy(*arguments)
    assert nardy(*arguments, "--seed", str(json.loads(output)["seed"])) == output


def test_a_duel_with_a_users_bot():
    assert (
        json.loads(nardy("duel", "my_bot:worst", "random", "--games", "100", "--seed", "1", "--json"))["win_rate"] < 0.4
    )


def test_a_duel_of_one_game_is_valid_json():
    assert json.loads(nardy("duel", "random", "random", "--games", "1", "--json"))["points_error"] is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("duel clever random", "unknown bot 'clever'"),
        ("duel random ./my_bot.py:worst", "module:name"),
        ("duel random absent:bot", "No module named 'absent'"),
        ("duel random my_bot:absent", "no attribute 'absent'"),
        ("duel random my_bot:limit", "must be a function"),
        ("duel random my_bot:wrong", "one number for each row"),
        ("duel random random --games 0", "not in the range"),
        (f"duel random random --games {10**400}", "not in the range"),
        ("duel random random --seed -1", "a seed must be"),
        ("hint --bot heuristic", "a roll is due"),
        ("hint --match 5 --score 4-1 --crawford", "no cube in the Crawford game"),
        ("hint 6-5 --match 5 --score 5-1", "already over"),
        ("hint 6-5 --score 2-1", "give --match"),
        ("hint 6-5 --match 5 --score two", "is no score"),
        ("hint --position aA8AAGQHAAAAAA:QRkAAAAAAAAA", "holds a beaver"),
        ("hint --position XGID=-b----E-C---eE---c-e----B-:2:1:1:R:0:0:3:0:10", "holds a raccoon"),
        ("hint --position aA8AAGQHAAAAAA:cCkAAAAAAAAE", "holds an offer to resign"),
        ("hint --position aA8AAGQHAAAAAA:cAwAAAAAAAAE", "holds a finished game"),
        ("duel level1 level7", "level6, an .npz"),
        ("hint --cube 3", "power of two"),
        ("duel level7 random", "unknown bot"),
        ("hint 7-1", "1 to 6"),
        ("hint 6-5 --depth -1", "not in the range"),
        ("hint 6-5 --bot random", "no values"),
    ],
    ids=lambda text: text[:40],
)
def test_mistakes_get_a_message(arguments, message):
    assert message in nardy(*arguments.split(), status=2)


def test_hint_makes_the_five_point():
    assert re.search(r"loses +White wins.*\n  8/5 6/5 +\+0\.\d{3} +5\d\.\d%", nardy("hint", "3-1", "--rules", "short"))
    record = json.loads(nardy("hint", "3-1", "--rules", "short", "--top", "2", "--json"))
    assert [play["play"] for play in record["plays"]][:1] == ["8/5 6/5"]
    assert len(record["plays"]) == 2


@pytest.mark.parametrize(("roll", "dice"), [("3-3", "3-3-3-3"), ("1-6", "6-1")])
def test_hint_shows_the_dice_as_moves_does(roll, dice):
    assert f"White to play {dice}\n" in nardy("hint", roll, "--depth", "0")


def test_hint_with_a_users_bot_and_owed_dice():
    position = Position.start("giul").plays("1-1")[0].position
    record = json.loads(nardy("hint", "--position", str(position), "--bot", "my_bot:worst", "--depth", "0", "--json"))
    assert record["plays"][0]["play"] == str(bots.rank_plays(position)[-1][0])


def test_hint_in_a_finished_game():
    assert "nothing to play" in nardy("hint", "6-5", "--position", "classic -/6 b", status=2)


def test_hint_gives_chances_and_losses():
    best, second = json.loads(nardy("hint", "6-5", "--top", "2", "--rules", "short", "--json"))["plays"]
    assert (best["loss"], second["loss"]) == (0, pytest.approx(best["value"] - second["value"]))
    assert sum(best["chances"]) == pytest.approx(1, abs=1e-4)


def test_hint_without_a_roll_is_the_cube_decision():
    assert "White should double, and Black should take." in nardy("hint", "--position", "classic 6/6 w")
    assert "too good to double" in nardy("hint", "--position", "classic 1:2/6:15 w")
    assert "should double" in nardy("hint", "--position", "classic 1:2/6:15 w", "--jacoby")


def test_a_cube_set_back_to_1_is_centred():
    xgid = "XGID=-b----E-C---eE---c-e----B-:1:1:1:31:1:2:0:5:10"
    assert "cube at 1, centred" in nardy("hint", "--cube", "1", "--depth", "0", "--position", xgid)


def test_hint_takes_the_stakes_from_an_id_or_from_options():
    position = Position.parse("short 6:9/6:8 b")
    state = ids.MatchState(turn=position.turn, length=7, score=(1, 3), cube=2, cube_owner=position.turn)
    options = "--match", "7", "--score", "1-3", "--cube", "2", "--owner", "black"
    pasted = json.loads(nardy("hint", "--position", ids.xgid(position, state), "--json"))["cube"]
    assert pasted == json.loads(nardy("hint", "--position", str(position), *options, "--json"))["cube"]
    assert pasted["take"] == bots.cube_decision(position, state).take != bots.cube_decision(position).take


def test_a_duel_of_matches():
    output = nardy("duel", "level3", "random", "--rules", "hypergammon", "--match", "3", "--games", "4", "--seed", "1")
    assert "in matches to 3" in output
    assert "matches:  4 (won" in output


def test_selfplay_of_matches():
    arguments = "--games", "2", "--match", "3", "--rules", "short", "--bot", "level2", "--seed", "1", "--format", "mat"
    output = nardy("selfplay", *arguments)
    assert output.count("3 point match") == 2
    assert output == nardy("selfplay", *arguments)


def test_a_short_training_run_learns_and_plots(monkeypatch, capsys):
    pytest.importorskip("matplotlib").use("svg")
    from examples import train_td

    monkeypatch.setattr(train_td, "HIDDEN", 32)
    monkeypatch.setattr(train_td, "POOL_SIZE", 64)
    monkeypatch.setattr(train_td, "LEARNING_RATE", 0.005)
    monkeypatch.setattr(sys, "argv", ["train_td.py", "--games", "2000", "--test-games", "400"])
    train_td.main()
    rates = [float(rate) for rate in re.findall(r"it wins ([\d.]+)%", capsys.readouterr().out)]
    assert rates[0] < 20 < 30 < rates[-1]
    assert "<svg" in Path("learning_curve.svg").read_text()


def judged_by_mine(command, rules, ending="normal", **other_arrays):
    """With weights for classic in mine.npz. Gives the exit status and the complaint."""
    with np.load(shipped_path(Variant.of(Position.start("classic")))) as arrays:
        np.savez("mine.npz", **{**arrays, **other_arrays})
    records.write(records.selfplay(2, rules=rules, ending=ending, seed=1), "a.jsonl")
    game = [] if "a.jsonl" in command else ["--rules", rules, "--ending", ending]
    result = CliRunner().invoke(main, [*command.split(), *game])
    return result.exit_code, result.stderr.strip()


@pytest.mark.parametrize(
    "command",
    [
        "hint 65 --depth 0 --bot mine.npz",
        "duel mine.npz mine.npz --games 2",
        "selfplay --bot mine.npz --against random --seed 1",
        "review a.jsonl --depth 0 --bot mine.npz",
        "analyze a.jsonl --review --depth 0 --jobs 1 --bot mine.npz",
    ],
)
def test_weights_for_another_game_are_refused(command):
    assert judged_by_mine(command, "short") == (2, "Error: mine.npz was trained for classic, so it cannot judge short")
    assert judged_by_mine(command, "classic", "giveaway")[0] == 2
    assert judged_by_mine(command, "classic+koks", "draw") == (0, "")


def test_weights_whose_history_cannot_be_read_still_serve():
    assert judged_by_mine("hint 65 --depth 0 --bot mine.npz", "short", training=np.array("my notes")) == (0, "")


@pytest.mark.parametrize("command", ["hint 65", "review a.mat", "analyze a.mat --review"])
def test_a_depth_that_would_take_hours_is_refused(command):
    assert "0<=x<=5" in nardy(*command.split(), "--depth", "6", status=2)


def test_a_hint_for_each_line_of_standard_input():
    lines = ["short 6/1 w 2-1", "# a note", "nonsense 21", "classic 5,2/1 w"]
    lines.append(ids.xgid(Position.parse("short 6/1 w"), ids.MatchState(cube=2, cube_owner=0, roll=(3, 1))))
    result = CliRunner().invoke(main, ["hint", "--json"], input="\n".join(lines))
    play, bad, cube, pasted = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, bad["line"], cube["cube"]["doubles"], pasted["roll"]) == (2, 3, True, [3, 1])
    assert play == json.loads(nardy("hint", "2-1", "--position", "short 6/1 w", "--json"))
    rolls = CliRunner().invoke(main, ["hint", "-", "--rules", "short", "--depth", "0", "--json"], input="31\n42\n")
    assert [json.loads(line)["plays"][0]["play"] for line in rolls.stdout.splitlines()] == ["8/5 6/5", "8/4 6/4"]
