import re

import pytest

from nardy_core import records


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
