import re
from random import Random

import pytest

from nardy_core import Position, records


@pytest.fixture(scope="module")
def fair(tmp_path_factory):
    path = tmp_path_factory.mktemp("dice") / "fair.mat"
    records.write(records.selfplay(400, rules="short", bots=("heuristic",) * 2, seed=1), path)
    return path


def test_fair_dice_are_all_tested(fair):
    dice = records.analyze(fair).to_dict()["dice"]
    assert (dice["p_value"] > 0.001, dice["excess"], dice["tested_rolls"]) == (True, None, dice["rolls"])


def test_passes_written_as_double_sixes_are_not_unfair_dice(fair, saved, nardy):
    turns = (turn for game in records.read(fair) for turn in game.turns())
    changed = 0

    def transcribe(roll):
        nonlocal changed
        turn = next(turns)
        is_guessed = turn.play == "pass" and turn.roll != (6, 6) and not turn.before.plays((6, 6))[0].steps
        changed += is_guessed
        return "66:" if is_guessed else roll[0]

    path = saved(re.sub(r"\b[1-6][1-6]:", transcribe, fair.read_text()))
    dice = records.analyze(path).to_dict()["dice"]
    assert dice["p_value"] > 0.001
    assert dice["excess"] == {"where": "passed turns", "roll": "6-6", "times": pytest.approx(changed, rel=0.15)}
    report = nardy("analyze", path).stdout
    assert ("as fair dice might give" in report, "too often in passed turns" in report) == (True, True)


def test_dice_that_are_loaded_in_every_turn_are_unfair(saved):
    text = " Game 1\n a : 0    b : 0\n  1) 21: 13/10      55: 13/3 13/3\n      Wins 1 point\n"
    dice = records.analyze(saved(f"0 point match\n{text}" * 200)).to_dict()["dice"]
    assert (dice["p_value"] < 1e-9, dice["excess"]) == (True, {"where": "all turns", "roll": "5-5", "times": 194})


def test_one_players_loaded_dice_are_found_among_many(saved, nardy):
    random, games = Random(1), []
    for number in range(40):
        for _ in range(300):
            roll = (3, 3) if number == 7 and random.random() < 0.2 else random.choices(range(1, 7), k=2)
            play = Position.start("short").play("24/21", "21").plays(roll)[0]
            row = f"  1) 21: 24/21      {roll[0]}{roll[1]}: {play}"
            games.append(f" Game 1\n a : 0    p{number} : 0\n{row}\n      Wins 1 point\n")
    path = saved("".join(f" 0 point match\n{game}" for game in games))
    players = {player["name"]: player["dice"] for player in records.analyze(path).to_dict()["players"]}
    assert players.pop("a") == {"rolls": 0, "doubles": 0, "p_value": None, "adjusted_p_value": None}
    assert [name for name, dice in players.items() if dice["adjusted_p_value"] < 0.001] == ["p7"]
    assert all(dice["adjusted_p_value"] == min(1, 40 * dice["p_value"]) for dice in players.values())
    assert (players["p7"]["rolls"], players["p7"]["doubles"] > 80) == (300, True)
    assert re.search(r"40 players tested, of whom 1 threw.*\n +p7: ", nardy("analyze", path).stdout)
    merged = records.analyze(path, aliases={"p1": "p0"}).to_dict()["players"]
    assert [player["dice"]["rolls"] for player in merged if player["name"] == "p0"] == [600]
