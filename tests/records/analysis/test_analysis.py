"""The summary, the ratings, the command line, and the real files."""

import csv
import json
import os
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from nardy_core import records
from nardy_core.records.analysis import workers
from nardy_core.records.analysis.glicko import Ladder, Rating
from places import ROOT
from records.samples import MATCH, facts, game_text

REAL = Path(os.environ.get("NARDY_RECORDS") or ROOT.parent / "shared" / "records")
needs_real_files = pytest.mark.skipif(not REAL.is_dir(), reason="the collection of real records is absent")


def expected_of_real_files():
    with (REAL / "expected.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    return rows


@needs_real_files
def test_the_real_files():
    for row in expected_of_real_files():
        games = list(records.read(REAL / row["file"]))
        illegal = [finding.line for game in games for finding in game.findings if finding.kind == "illegal_play"]
        assert row == {
            "file": row["file"],
            "games": str(len(games)),
            "rolls": str(sum(game.rolls for game in games)),
            "points_written": str(sum(game.written_result.points for game in games if game.written_result)),
            "first_illegal_line": str(illegal[0]) if illegal else "",
        }


@needs_real_files
@pytest.mark.parametrize("name", ["all.mat", "all.jsonl"])
def test_the_real_files_survive_conversion(tmp_path, name):
    games = list(records.read([REAL / row["file"] for row in expected_of_real_files()]))
    records.write(games, tmp_path / name)
    assert facts(records.read(tmp_path / name)) == facts(games)


def test_the_example_in_glickmans_paper():
    ladder = Ladder(enumerate([Rating(1500, 200, 0.06), Rating(1400, 30), Rating(1550, 100), Rating(1700, 300)]))
    for opponent, score in ((1, 1), (2, 0), (3, 0)):
        ladder.add(0, opponent, score)
    rating, deviation, volatility = ladder.ratings()[0]
    assert (rating, deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_period_is_a_hundred_games_and_absence_widens_a_rating():
    ladder = Ladder()
    for game in range(100):
        ladder.add("a", "b", game < 60)
    after_one = ladder.ratings()["a"]
    assert after_one == pytest.approx((1601.62, 51.37, 0.06), abs=0.01)  # All 100 games against 1500 ± 350.
    for _ in range(200):
        ladder.add("b", "c", 0.5)
    widened = (after_one.deviation**2 + 2 * (173.7178 * after_one.volatility) ** 2) ** 0.5
    assert ladder.ratings()["a"] == pytest.approx(after_one._replace(deviation=widened))


def test_a_summary_can_be_pickled(saved):
    summary = records.analyze(saved(MATCH))
    assert pickle.loads(pickle.dumps(summary)).to_dict() == summary.to_dict()


def test_ratings_stay_finite_when_fortunes_swing():
    ladder = Ladder()
    for game in range(60000):
        ladder.add("a", "b", game // 3000 % 2)
    assert all(abs(rating.rating - 1500) < 5000 and rating.volatility < 1 for rating in ladder.ratings().values())


def test_the_summary_against_a_plain_count(tmp_path):
    for rules in ("short", "crazy"):
        records.write(records.selfplay(20, rules=rules, seed=2), tmp_path / f"{rules}.jsonl")
    games, summary = list(records.read(tmp_path)), records.analyze(tmp_path).to_dict()
    turns = [turn for game in games for turn in game.turns()]
    plays = [turn.before.plays(turn.roll) for turn in turns]
    passed = sum(not each[0].steps for each in plays)
    assert summary["turns"] == {
        "legal": len(turns),
        "forced": sum(len(each) == 1 for each in plays) - passed,
        "passed": passed,
    }
    assert summary["rolls"] == sum(turn.roll is not None for turn in turns) < len(turns)
    assert summary["length"]["mean"] == summary["rolls"] / 40
    assert summary["kinds"] == Counter(game.result.kind for game in games)
    assert summary["first_mover"]["wins"] == sum(game.winner == next(game.turns()).seat for game in games)
    later = [turn.roll for game in games for turn in list(game.turns())[1:] if turn.roll]
    assert summary["dice"]["counts"] == Counter(f"{max(roll)}-{min(roll)}" for roll in later)
    for player in summary["players"]:
        won = [game for game in games if (game.rules, game.players[game.winner]) == (player["rules"], player["name"])]
        assert (player["games"], player["wins"]) == (20, len(won))
        assert player["points_won"] == sum(game.points for game in won)
        ladder = Ladder()
        for game in range(20):
            ladder.add("he", "other", game < len(won))
        assert player["rating"] == pytest.approx(ladder.ratings()["he"].rating)

    stats = pytest.importorskip("scipy.stats")
    counts = summary["dice"]["counts"]
    test = stats.chisquare([*counts.values()], [len(later) / (36 if roll[0] == roll[2] else 18) for roll in counts])
    assert (summary["dice"]["chi_square"], summary["dice"]["p_value"]) == pytest.approx(tuple(test))


def test_loaded_dice_fail_the_test(nardy, saved):
    assert "unlikely from fair dice" in nardy("analyze", saved(MATCH * 30)).stdout


def test_the_exit_status(nardy, saved, tmp_path):
    clean, faulty = saved(MATCH, "clean.mat"), saved(MATCH.replace("8/4 6/4", "8/4"), "faulty.mat")
    assert nardy("analyze", clean).exit_code == 0
    result = nardy("analyze", clean, faulty)
    assert result.exit_code == 1
    assert f"{faulty}:21: game 2: illegal play: 8/4 with 4-2: as many dice as possible" in result.stdout
    result = nardy("analyze", clean, faulty, tmp_path / "none", "--json", "--jobs", 2)
    counts = [json.loads(result.stdout)[key] for key in ("files", "unreadable", "games", "rolls", "illegal_plays")]
    assert (result.exit_code, counts) == (2, [3, 1, 4, 20, 1])
    assert nardy("analyze", clean, "--rules", "chess").exit_code == 2
    (tmp_path / "empty").mkdir()
    assert nardy("analyze", tmp_path / "empty").exit_code == 2


def test_names_stay_text(nardy, saved):
    name = "\x1b]0;x\x07\u202e007"
    # Windows has no Escape in the name of a file, but allows this one character that stands for Escape and "[".
    path = saved(MATCH.replace("north", name).replace("Wins 1 point", "Wins 2 points"), "\x9b2J.mat")
    output = nardy("analyze", path).stdout
    assert output.replace("\n", "").isprintable()
    assert output.count(r"\x1b]0;x\x07\u202e007") == 3
    assert name in [player["name"] for player in json.loads(nardy("analyze", path, "--json").stdout)["players"]]


def test_the_plot(nardy, saved, tmp_path):
    pytest.importorskip("matplotlib")
    assert nardy("analyze", saved(MATCH), "--plot", tmp_path / "plot.svg").exit_code == 0
    assert "2 games, 10 rolls" in (tmp_path / "plot.svg").read_text()
    assert nardy("analyze", saved(game_text()), "--plot", tmp_path / "bare.svg").exit_code == 1
    assert ".png" in nardy("analyze", saved(MATCH), "--plot", tmp_path / "plot.doc").stderr


def test_selfplay_and_convert(nardy, saved, tmp_path):
    mat, jsonl = tmp_path / "games.mat", tmp_path / "games.jsonl"
    assert nardy("selfplay", "--games", 3, "--bot", "heuristic", "--against", "random", "--out", mat).exit_code == 0
    assert nardy("convert", mat, jsonl).exit_code == 0
    assert [game.players for game in records.read(jsonl)] == [("heuristic", "random")] * 3
    assert nardy("convert", jsonl, "--format", "mat").stdout == mat.read_text()
    assert len(nardy("selfplay", "--games", 2, "--rules", "giul").stdout.splitlines()) == 2

    before = jsonl.read_text()
    for arguments in ((saved("no record"), jsonl), (jsonl, jsonl), (mat, tmp_path / "games.sgf")):
        assert nardy("convert", *arguments).exit_code == 2
    assert jsonl.read_text() == before


def test_a_record_cannot_be_unpickled_over():
    """Another thread may be reading its fields."""
    [game] = records.selfplay(1, seed=1)
    for filled in (game, pickle.loads(pickle.dumps(game))):
        with pytest.raises(TypeError, match="cannot be changed"):
            filled.__setstate__(game.__reduce__()[2])


@pytest.mark.parametrize(("platform", "size"), [("win32", 61), ("linux", 64)])
def test_windows_gets_no_more_processes_than_it_allows(monkeypatch, platform, size):
    sizes = []
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda jobs, **_: sizes.append(jobs) or ThreadPoolExecutor(1))
    assert list(workers.run_in_order(abs, iter(range(200)), 64)) == list(range(200))
    assert sizes == [size]
