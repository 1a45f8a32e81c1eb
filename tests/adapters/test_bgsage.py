"""The stand-in for bgsage, against that package."""

import dataclasses
import inspect
from importlib import import_module

import numpy as np
import pytest

from gammonview_program import analysed
from nardy_core import NardyError, Position, batch, bots, records
from nardy_core.adapters import bgsage as ours
from nardy_core.adapters._backgammon import NotOffered
from nardy_core.adapters.bgsage._terms import board_at
from nardy_core.adapters.bgsage.analyzer import TUNING
from nardy_core.adapters.bgsage.text_export import compute_move_notation
from nardy_core.cli._workload import random_stages

START = ours.STARTING_BOARD
BLITZ = [1, 2, 0, 2, 0, 2, 3, 0, 2, 0, 0, 0, -5, 2, 0, 0, 0, -3, 0, -5, 0, 0, 0, -1, 2, 0]
RACE = [0, 0, 1, 2, 3, 3, 3, 2, 1, *[0] * 7, -1, -2, -3, -3, -3, -2, -1, 0, 0, 0]
STAKES = [
    {},
    {"jacoby": False, "beaver": False},
    {"cube_value": 2, "cube_owner": "player"},
    {"cube_value": 2, "cube_owner": "opponent"},
    {"away1": 5, "away2": 3},
    {"away1": 4, "away2": 7, "cube_value": 2, "cube_owner": "player"},
    {"away1": 1, "away2": 4, "is_crawford": True},
    {"away1": 3, "away2": 1},
]


@pytest.fixture(scope="module")
def theirs():
    return pytest.importorskip("bgsage")


@pytest.fixture(scope="module")
def analyzers(theirs):
    return [engine.BgBotAnalyzer(eval_level="2ply", parallel_threads=1) for engine in (ours, theirs)]


def assert_close(own, other, tolerance=0.07):
    """Two networks differ by this much, and a wrong point of view or scale by far more."""
    if dataclasses.is_dataclass(other):
        assert type(own).__name__ == type(other).__name__
        own, other = vars(own), vars(other)
    assert type(own) is type(other), (own, other)
    if isinstance(other, dict):
        assert [*own] == [*other]
        for name in other:
            assert_close(own[name], other[name], tolerance * (2 if name == "equity_dt" else 1))
    elif isinstance(other, list):
        for each, its in zip(own, other, strict=True):
            assert_close(each, its, tolerance)
    else:
        assert own == (pytest.approx(other, abs=tolerance) if isinstance(other, float) else other)


def parameters(function):
    found = inspect.signature(function).parameters.values()
    return [(each.name, each.kind, each.default) for each in found if each.name not in (*TUNING, "tuning")]


def test_every_name_is_there_with_the_same_arguments(theirs):
    assert sorted(ours.__all__) == sorted(theirs.__all__)
    pairs = [(getattr(ours, name), getattr(theirs, name)) for name in theirs.__all__ if name != "RolloutCancelled"]
    pairs = [(own, other) for own, other in pairs if callable(other) and not isinstance(own, NotOffered)]
    for own, other in [pair for pair in pairs if isinstance(pair[1], type)]:
        methods = [name for name in vars(other) if name[0] != "_" and callable(getattr(other, name))]
        pairs += [(getattr(own, name), getattr(other, name)) for name in methods]
    assert len(pairs) > 35
    for own, other in pairs:
        assert parameters(own) == parameters(other), other
    assert set(inspect.signature(theirs.BgBotAnalyzer).parameters) > TUNING


def test_boards(theirs):
    rows, rolls = random_stages("short", 12, seed=3)
    notation = import_module("bgsage.text_export").compute_move_notation
    assert START == theirs.STARTING_BOARD
    for position in batch.unpack(batch.playouts(rows[:40], seed=1)):
        board = board_at(position, position.turn)
        for view in (board, ours.flip_board(board)):
            assert ours.check_game_over(view) == theirs.check_game_over(view) != 0
    for position, roll in zip(batch.unpack(rows), rolls.tolist(), strict=True):
        board, white = board_at(position, position.turn), batch.unpack(batch.flip(batch.pack([position])))[0]
        for name in ("flip_board", "check_game_over", "is_race"):
            assert getattr(ours, name)(board) == getattr(theirs, name)(board), name
        own, other = (sorted(map(str, each.possible_single_die_moves(board, roll[0]))) for each in (ours, theirs))
        assert own == other
        after, start = ours.possible_moves(board, *roll)[-1], white if position.turn else position
        written = compute_move_notation(board, after, *roll)
        assert board_at(start.play(written or "pass", roll)) == after
        assert bool(written) == bool(notation(board, after, *roll))
    assert compute_move_notation(START, ours.possible_moves(START, 6, 5)[0], 2, 1) == notation(
        START, ours.possible_moves(START, 6, 5)[0], 6, 5
    )


def test_who_may_double(theirs):
    """In money play the original says no, against its own description."""
    assert [ours.can_double_match(0, 0, 2, owner) for owner in ("player", "opponent")] == [True, False]
    for away in [(1, 1), (1, 3), (3, 1), (2, 2), (2, 5), (5, 2), (7, 7)]:
        for cube in [(1, "centered"), (2, "player"), (2, "opponent"), (4, "player"), (4096, "player")]:
            for is_crawford in {False, 1 in away}:
                terms = *away, *cube, is_crawford
                assert ours.can_double_match(*terms) == theirs.can_double_match(*terms), terms


@pytest.mark.parametrize("stakes", STAKES, ids=str)
@pytest.mark.parametrize("board", [START, BLITZ, RACE], ids=["start", "blitz", "race"])
def test_values_have_the_same_view_and_scale(analyzers, board, stakes):
    own, other = (each.checker_play(board, 6, 1, **stakes) for each in analyzers)
    assert sorted(move.board for move in own.moves) == sorted(move.board for move in other.moves)
    best = next(move for move in other.moves if move.board == own.moves[0].board)
    assert_close(own.moves[0], dataclasses.replace(best, eval_level=other.eval_level), 0.12)
    assert [move.equity_diff for move in own.moves] == [move.equity - own.moves[0].equity for move in own.moves]
    after = analyzers[0].post_move_analytics(best.board, **{k: v for k, v in stakes.items() if k != "beaver"})
    assert after.cubeful_equity == pytest.approx(own.moves[0].equity, abs=0.01)
    assert after.probs.to_list() == pytest.approx(best.probs.to_list(), abs=0.03)
    own, other = (each.cube_action(board, **stakes, incl_2ply_details=True) for each in analyzers)
    assert_close(own.probs, other.probs, 0.03)
    assert own.equity_nd == pytest.approx(other.equity_nd, abs=0.12)
    if ours.can_double_match(
        stakes.get("away1", 0),
        stakes.get("away2", 0),
        stakes.get("cube_value", 1),
        stakes.get("cube_owner", "centered"),
    ):
        assert own.equity_dt == pytest.approx(other.equity_dt, abs=0.2)
        for name in ("nd", "dt"):
            assert [(*map(each.get, ("die1", "die2")), [*each]) for each in own.details[name]] == [
                (*map(each.get, ("die1", "die2")), [*each]) for each in other.details[name]
            ]
            gaps = [
                one["cubeful_equity"] - its["cubeful_equity"]
                for one, its in zip(own.details[name], other.details[name], strict=True)
            ]
            assert abs(np.mean(gaps)) < 0.2
    else:
        assert (own.should_double, own.optimal_action, own.optimal_equity) == (False, "No Double", own.equity_nd)


def test_whole_results_where_the_answer_is_clear(theirs, analyzers):
    won = [0, 0, 0, 2, 2, 2, *[0] * 13, -3, -3, -2, 0, 0, 0, 0]
    for board in (START, won):
        assert_close(*(each.cube_action(board) for each in analyzers))
        assert_close(*(each.roll_luck(board, 3, 1, is_opening_roll=True) for each in analyzers))
        assert_close(*(each.epc(board, 1) for each in analyzers), 0.01)
        asked = [{"board": board, "die1": 6, "die2": 5, "cube_value": 1, "cube_owner": "centered"}]
        for name in ("batch_cube_action", "batch_evaluate", "batch_post_move_evaluate"):
            assert_close(*(getattr(each, name)(asked) for each in (ours, theirs)))
        assert_close(*(each.batch_checker_play(asked)[0].moves[0] for each in (ours, theirs)))
    assert_close(*(each.create_analyzer(cubeful=False).checker_play(START, 3, 1).moves[0] for each in (ours, theirs)))
    odd = [0.5, 0.6, 0.7, 0.55, 0.1]
    assert_close(*([each.Probabilities.clamp_list(odd), each.invert_probs(odd)] for each in (ours, theirs)), 0)
    assert_close(*(each.Probabilities(*odd).equity for each in (ours, theirs)), 1e-9)


def test_rollouts(theirs):
    own, other = (each.BgBotAnalyzer(eval_level="truncated1", parallel_threads=1) for each in (ours, theirs))
    assert_close(own.checker_play(START, 3, 1).moves[0], other.checker_play(START, 3, 1).moves[0])
    assert_close(own.cube_action(START), other.cube_action(START))
    assert_close(own.post_move_analytics(START), other.post_move_analytics(START))


def test_it_is_the_advisor():
    advice = bots.Advisor(depth=2).plays(Position.start("short"), "43")
    worst = board_at(advice[-1].play.position)
    analyzer = ours.BgBotAnalyzer(eval_level="3ply", cubeful=False)
    assert [move.equity for move in analyzer.checker_play(START, 4, 3).moves] == [each.value for each in advice]
    [forced] = [move for move in analyzer.checker_play(START, 4, 3, force_boards=[worst]).moves if move.board == worst]
    assert (advice[-1].searched, forced.eval_level) == (False, "3-ply")
    assert forced.equity == analyzer.post_move_analytics(worst).cubeful_equity


def test_an_error_is_the_spread_between_seeds():
    found = [ours.BgBotAnalyzer(eval_level="truncated1", seed=seed).post_move_analytics(BLITZ) for seed in range(12)]
    spread = np.std([each.cubeful_equity for each in found], ddof=1)
    assert 0.4 < spread / np.mean([each.cubeful_se for each in found]) < 2


def test_a_rollout_tells_its_progress_and_can_be_cancelled():
    analyzer, told = ours.BgBotAnalyzer(eval_level="rollout", n_trials=5), []
    with pytest.raises(ours.RolloutCancelled):
        analyzer.checker_play(START, 4, 3, progress_callback=lambda *done: (told.append(done), analyzer.cancel()))
    assert told == [(1, 26, [])]
    analyzer.reset_cancel()
    assert analyzer.checker_play([0, 1, *[0] * 22, -15, 0], 6, 6, jacoby=False).moves[0].equity == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ours.GnuBgAnalyzer(), "cannot stand in for GnuBgAnalyzer"),
        (lambda: [*ours.MODELS], "cannot stand in for MODELS"),
        (lambda: ours.BgBotAnalyzer("stage9"), "bgsage's weights"),
        (lambda: ours.BgBotAnalyzer(eval_level="9ply"), "unknown eval_level"),
        (lambda: ours.BgBotAnalyzer().checker_play(START, 2, 1, include_game_plans=True), "classify_game_plans"),
        (lambda: ours.BgBotAnalyzer().checker_play(START[1:], 2, 1), "sequence of 26"),
        (lambda: ours.BgBotAnalyzer().cube_action(START, 3), "power of two"),
        (lambda: ours.BgBotAnalyzer().cube_action(START, 2, "me"), "owner is 'centered'"),
        (lambda: ours.BgBotAnalyzer().cube_action(START, away1=3), "both sides of a match"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(NardyError, match=message):
        call()


def test_a_real_client_analyses_a_match_with_only_its_imports_redirected(theirs, tmp_path):
    pytest.importorskip("gvanalysis")
    match, players = tmp_path / "match.mat", (bots.Player(1, seed=1), bots.Player(3))
    records.write(records.selfplay(1, rules="short", bots=players, match_length=3, seed=2), match)
    own, other = (analysed(match, tmp_path, is_ours=is_ours, preset="very_quick") for is_ours in (True, False))
    losses = [
        [ply["analysis"].get("equity_loss", 0) for game in each["games"] for ply in game["plies"] if "analysis" in ply]
        for each in (own, other)
    ]
    assert len(losses[0]) == len(losses[1]) > 50
    assert np.corrcoef(losses)[0, 1] > 0.95
    assert sum(losses[0]) == pytest.approx(sum(losses[1]), rel=0.15)
