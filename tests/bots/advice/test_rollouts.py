"""The Advisor's rollouts, and the commands and the player that use them."""

import json
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from bots.samples import RULES, nardy, pip_lead
from nardy_core import NardyError, Position, Side, batch, bots, records
from nardy_core.bots import Advisor
from nardy_core.bots.advice import rolling
from nardy_core.bots.internal import wager_of
from nardy_core.cli import main
from nardy_core.table import Cube, Game, GivenDice, Match, MatchState, SeededDice, Settings, dumps

START = Position.start("short")
RACE = Position.parse("classic 6:3,5:2,3,2/6:3,5:2,4,1 w")
TRUNCATED, FULL = Advisor(rollout="truncated"), Advisor(rollout="full")
MONEY = MatchState()


@pytest.fixture
def plan(monkeypatch):
    """Changes the plan of a kind of rollout."""
    return lambda kind, **fields: monkeypatch.setitem(rolling.PLANS, kind, rolling.PLANS[kind]._replace(**fields))


@pytest.mark.parametrize("rules", RULES)
def test_every_rule_set_is_rolled_out_alike_on_any_number_of_threads(rules, situations, plan):
    plan("truncated", rounds=(1, 2))
    own = [(position, roll) for position, roll in situations if position.rules == rules]
    for (position, roll), state in zip(own, [None, MONEY, MatchState(length=5, score=(1, 3))], strict=False):
        advice, sign = TRUNCATED.plays(position, roll, state), 1 - 2 * position.turn
        assert advice == replace(TRUNCATED, threads=3).plays(position, roll, state)
        assert sorted(str(one.play) for one in advice) == sorted(map(str, position.plays(roll)))
        losses = [one.loss for one in advice]
        assert losses == sorted(losses)
        assert losses == pytest.approx([sign * (advice[0].value - one.value) for one in advice], abs=1e-9)
        assert advice[0].error == 0
        assert all(one.error is not None for one in advice[:2])
        assert all(one.searched == (one.error is not None) for one in advice)
        assert sum(advice[0].chances) == pytest.approx(1, abs=1e-5)
    start = Position.start(rules)
    assert TRUNCATED.cube(start) == replace(TRUNCATED, threads=3).cube(start) != replace(TRUNCATED, seed=1).cube(start)


@pytest.mark.parametrize(
    "state",
    [
        MONEY,
        MatchState(cube=2, cube_owner=Side.WHITE),
        MatchState(jacoby=True, beavers=True),
        MatchState(cube_limit=2),
        MatchState(length=7, score=(2, 4)),
        MatchState(length=7, score=(0, 5), cube=2, cube_owner=Side.WHITE),
    ],
)
@pytest.mark.parametrize(
    ("text", "checkers"), [("classic 6:2,4,3,2/5:3,3,2 w", 2), ("tbilisi 6,4:2,3,2/5,4,3:2,2 w ending=draw", 3)]
)
def test_games_that_end_at_the_table_come_to_its_value(text, checkers, state, plan):
    """The search's exact answer is hidden, so that the games must find it again."""
    position = Position.parse(text)
    exact = Advisor().cube(position, state)
    plan("full", table_checkers=checkers)
    wager = wager_of(position, state)
    games = rolling.Rolling("network", "full", 1, 1, position, wager)
    cubes = wager, games.doubled(wager, Side.WHITE, is_beavered=exact.answer == "beaver")
    lines = [games.line(position, cube) for cube in cubes]
    for line in lines:
        line.firsts["is_settled"] = False
    games.play(lines, 20)
    for line, value in zip(lines, (exact.no_double, exact.take), strict=True):
        found = rolling.mean_of(line.values)
        # The cube is handled at depth 1 on the way, which gives a little away.
        assert found.mean == pytest.approx(value, abs=4 * found.error + 0.015)
        assert 0 < found.error < 0.02


def test_without_a_cube_a_full_rollout_agrees_with_plain_games(plan):
    plan("full", rounds=(6,), least_sets=6)
    best = FULL.plays(Position.parse("short 13:2,8:3,6:5,5:3,4:2/18:2,8:3,6:4,5:3,4:3 w"), "6-5")[0]
    plain = bots.rollout(best.play.position, games=20_000, seed=1)
    assert best.value == pytest.approx(plain.value.mean, abs=0.04)
    assert sum(best.chances[:3]) == pytest.approx(plain.white.win.mean, abs=0.02)


def test_the_errors_match_the_spread_between_seeds(plan):
    plan("truncated", rounds=(2,))
    cubes, gaps = [], []
    for seed in range(60):
        advisor = Advisor(rollout="truncated", depth=0, seed=seed)
        cube = advisor.cube(RACE)
        cubes.append((min(cube.take, 1) - cube.no_double, cube.error, cube.take, cube.take_error))
        best, second, *_ = advisor.plays(START, "3-1", MONEY)
        gaps.append((second.loss, second.error))
        assert str(best.play) == "8/5 6/5"
    columns = np.column_stack([cubes, gaps]).T
    for values, errors in zip(columns[::2], columns[1::2], strict=True):
        assert 0.75 < values.std(ddof=1) / np.sqrt(np.mean(errors**2)) < 1.3


def test_a_play_that_is_clearly_behind_stops_and_a_close_one_goes_on(monkeypatch):
    counts, played = [], rolling.played
    monkeypatch.setattr(rolling, "played", lambda trials, *terms: counts.append(len(trials)) or played(trials, *terms))
    TRUNCATED.plays(START, "3-1")
    assert len(counts) == 1
    TRUNCATED.plays(START, "4-3")
    assert len(counts[1:]) > 1
    assert sum(counts[1:]) > 2 * counts[0]


def test_what_is_exact_needs_no_games():
    position = Position.parse("classic 5,2/1 w")
    assert FULL.cube(position) == replace(Advisor().cube(position), error=0, take_error=0)
    searched, rolled = (advisor.plays(position, "2-1", MONEY) for advisor in (Advisor(), FULL))
    assert [(one.play, one.value, 0) for one in searched] == [
        (one.play, pytest.approx(one.value), one.error) for one in rolled
    ]


def test_a_stake_per_checker_and_giveaway_are_rolled_out():
    game = Game(Settings(stake="checker"), position=RACE, white=0)
    searched, rolled = (advisor.plays(RACE, "6-5", game)[0] for advisor in (Advisor(), FULL))
    assert rolled.value == pytest.approx(searched.value, abs=0.5)
    assert rolled.value > 1
    assert abs(TRUNCATED.plays(Position.start("short", "giveaway"), "6-5")[0].value) < 1


def test_an_evaluator_of_your_own_is_rolled_out(plan):
    plan("truncated", rounds=(1,))
    best = Advisor(pip_lead, depth=0, rollout="truncated", threads=2).plays(Position.start("classic"), "6-5")[0]
    assert (best.chances, best.error) == (None, 0)


@pytest.mark.parametrize("options", [{"rollout": "quick"}, {"rollout": True}, {"seed": -1}])
def test_bad_settings_are_refused(options):
    with pytest.raises(NardyError, match=next(iter(options))):
        Advisor(**options)


def test_the_hint_prints_the_advisors_errors():
    record = json.loads(nardy("hint", "4-3", "--rules", "short", "--rollout", "truncated", "--seed", "2", "--json"))
    advice = replace(TRUNCATED, seed=2).plays(START, "4-3")[:5]
    assert record["rollout"] == "truncated"
    assert [(one["play"], one["error"]) for one in record["plays"]] == [(str(one.play), one.error) for one in advice]
    text = nardy("hint", "3-1", "--rules", "short", "--rollout", "truncated")
    assert text.count(" ± ") == 1
    assert "~ Not rolled out" in text
    assert "cannot tell" not in text
    assert "against not doubling" in nardy("hint", "--position", str(RACE), "--rollout", "truncated")


def test_the_hint_says_what_it_cannot_tell_apart(monkeypatch):
    mean_of = rolling.mean_of
    for module in ("rolling", "rolled"):
        noisy = f"nardy_core.bots.advice.{module}.mean_of"
        monkeypatch.setattr(noisy, lambda values: mean_of(values)._replace(error=1.0))
    plays = nardy("hint", "3-1", "--rules", "short", "--rollout", "truncated")
    assert "The rollout cannot tell these apart: 8/5 6/5, " in plays
    assert "cannot tell" in nardy("hint", "3-1", "--rules", "short", "--rollout", "truncated", "--top", "1")
    cube = nardy("hint", "--position", str(RACE), "--rollout", "truncated")
    assert "apart: double, no double." in cube
    assert "apart: take, drop." in cube


@pytest.mark.parametrize(("rounds", "shown"), [(0, "~ Not searched"), (1, " ± ")])
def test_ctrl_c_prints_what_is_known(monkeypatch, rounds, shown):
    calls, played = [], rolling.played

    def interrupted(*arguments):
        calls.append(None)
        if len(calls) > rounds:
            raise KeyboardInterrupt
        return played(*arguments)

    monkeypatch.setattr(rolling, "played", interrupted)
    result = CliRunner().invoke(main, ["hint", "3-1", "--rules", "short", "--rollout", "full"])
    assert (result.exit_code, result.stderr) == (130, "Interrupted.\n")
    assert "8/5 6/5" in result.stdout
    assert shown in result.stdout
    assert ("the search's answer" in result.stdout) == (not rounds)
    calls.clear()
    result = CliRunner().invoke(main, ["hint", "3-1", "--rules", "short", "--rollout", "full", "--json"])
    assert json.loads(result.stdout)["rollout"] == ("full" if rounds else None)


def test_level_6_follows_the_rollout():
    match = Match(Settings("short", cube=True), length=5, dice=SeededDice(4))
    player, plays = bots.Player(6), 0
    while plays < 8:
        game = match.game
        expected = TRUNCATED.plays(game.position, state=match)[0].play.position if game.to_play else None
        player.act(match)
        if expected:
            assert game.position == expected
            plays += 1
    assert player.advisor == TRUNCATED


def played_game(*turns):
    game = Game("short", dice=GivenDice())
    game.throw_lot(turns[0][0])
    for roll, play in turns:
        if not game.to_play:
            game.roll(roll)
        game.play(play)
    return game


def test_a_review_rolls_out_only_what_is_close_or_wrong():
    game = played_game(("3-1", "8/5 6/5"), ("6-1", "24/23 8/2"), ("4-2", "8/4 6/4"))
    review = records.review(game, rollout="truncated")
    right, wrong, _ = review.decisions
    assert (right.loss, right.error) == (0, None)
    assert wrong.loss > 0.1 > wrong.error > 0
    assert wrong.best == str(TRUNCATED.plays(wrong.position, wrong.roll, game)[0].play)
    assert review.to_dict()["rollout"] == "truncated"
    assert review.to_dict()["decisions"][1]["error"] == wrong.error
    assert "truncated rollouts" in review.html()


def test_a_review_rolls_out_a_wrong_double_and_its_answer():
    position = Position.parse("classic 6:4,5:3,4:2/6:4,5:3,4:2 w")
    match = Match(Settings(cube=True), position=position, white=0, cube=Cube(2, 0))
    match.game.double()
    match.game.drop()
    double, drop = records.review(match, rollout="truncated").decisions
    advised = TRUNCATED.cube(position, MatchState(cube=2, cube_owner=Side.WHITE, cube_limit=64))
    assert (double.loss, double.error) == pytest.approx((advised.no_double - advised.take, advised.error), abs=1e-5)
    assert (drop.loss, drop.error) == pytest.approx((1 - advised.take, advised.take_error), abs=1e-5)


@pytest.mark.parametrize(
    ("fours", "shares"), [(2, {"take": 0, "beaver": 1, "drop": 1}), (6, {"beaver": 0, "take": 0.5, "drop": 1})]
)
def test_each_answers_error_is_that_of_its_gap_to_the_best(fours, shares):
    position = Position.parse(f"short 6:4,5:3,4:{fours}/6:4,5:3,4:2 w")
    match = Match(Settings("short", cube=True, beavers=True), length=0, position=position, white=0, cube=Cube(2, 0))
    error = TRUNCATED.cube(position, match).take_error
    match.game.double()
    match.game.drop()
    options = records.review(match, rollout="truncated").decisions[1].options
    assert error > 0
    assert {option.choice: option.error / error for option in options} == pytest.approx(shares, abs=1e-3)


def test_an_archive_keeps_a_rolled_review_apart_from_a_searched_one(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    path, out = tmp_path / "game.json", str(tmp_path / "tables")
    game = played_game(("3-1", "24/20"))
    path.write_text(dumps(game))
    rolled = ["analyze", str(path), "--review", "--jobs", "1", "--out", out]
    for _ in range(2):
        assert "truncated rollouts" in nardy(*rolled, "--rollout", "truncated")
    assert "--rollout" in nardy(*rolled, status=2)
    (decision,) = records.review(game, rollout="truncated").decisions
    assert decision.error > 0
    assert parquet.read_table(f"{out}/plays")["error"].to_pylist() == pytest.approx([decision.error])
    assert " ± " in nardy("review", str(path), "--rollout", "truncated")


@pytest.mark.parametrize("depth", [0, 1])
def test_choose_plays_for_the_state_of_each_row(situations, depth):
    states = [
        MONEY,
        MatchState(length=3, score=(1, 2), crawford=True),
        MatchState(length=3, score=(2, 1), crawford=True),
    ]
    asked = [(*situation, states[nth % 3]) for nth, situation in enumerate(situations[:240])]
    rows, rolls = batch.pack(each[0] for each in asked), [each[1] or (0, 0) for each in asked]
    chosen = bots.choose(rows, rolls, depth=depth, state=[each[2] for each in asked])
    assert np.array_equal(chosen[1::3], bots.choose(rows[1::3], rolls[1::3], depth=depth, state=states[1]))
    assert not np.array_equal(chosen, bots.choose(rows, rolls, depth=depth))
    losses = [
        next(one.loss for one in advice if one.play.position == child)
        for advice, child in zip(Advisor(depth=depth).plays_of(asked), batch.unpack(chosen), strict=True)
    ]
    # At depth 0 the scout's shortlist may lack the best play.
    assert np.mean(losses) <= (0 if depth else 0.01)
    with pytest.raises(NardyError, match="one for each of the 240, not 3"):
        bots.choose(rows, rolls, state=states)
