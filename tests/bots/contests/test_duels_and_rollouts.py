"""The heuristic, rollouts and duels."""

import subprocess
import sys
from math import inf

import numpy as np
import pytest

from bots.samples import RULES, STALEMATE, pip_lead, played, rows_of
from nardy_core import NardyError, Position, batch, bots


def test_the_heuristic_wins_nine_classic_games_in_ten():
    assert bots.duel(Position.start(), "heuristic", "random", games=10_000, seed=1).interval[0] > 0.9


@pytest.mark.parametrize("ending", ["normal", "giveaway"])
@pytest.mark.parametrize("rules", RULES)
def test_the_heuristic_beats_random_play_everywhere(rules, ending):
    assert bots.duel(Position.start(rules, ending), "heuristic", "random", games=256, seed=1).interval[0] > 0.6


@pytest.mark.parametrize("rules", ["classic", "short"])
def test_the_heuristic_treats_both_colours_alike(rules):
    rows = played(rules)
    mirrored = batch.from_boards(batch.boards(rows)[:, ::-1], rules=rules, turn=1 - batch.turns(rows))
    assert np.array_equal(bots.heuristic(mirrored), -bots.heuristic(rows))


def test_the_heuristic_knows_finished_games():
    rows = rows_of("short -/24:15 b", "classic 6:15/- w", "classic -/6 b ending=giveaway", "classic 1/6:15 w")
    assert bots.heuristic(rows).tolist() == [3, -2, -1, pytest.approx(0.95, abs=0.05)]


@pytest.mark.parametrize("bot", ["heuristic", "random", pip_lead])
def test_a_rollout_with_known_chances(bot):
    """White's checker comes off with 27 rolls of the 36, and otherwise Black finishes."""
    result = bots.rollout(Position.parse("classic 6/1 w"), bot, games=5000, seed=1)
    win = result.white.win
    assert abs(win.mean - 0.75) < 3 * win.error
    assert win.error == pytest.approx((win.mean * (1 - win.mean) / 4999) ** 0.5)
    assert result.black.win == pytest.approx((1 - win.mean, win.error))
    assert result.value == pytest.approx((2 * win.mean - 1, 2 * win.error))
    assert result.white.mars == result.black.koks == result.draw == (0, 0)


def test_wins_include_mars_and_koks():
    """Black finishes next. White, with one checker to move, leaves Black's home unless 2-1, and is off with 6-6."""
    result = bots.rollout(Position.parse("short 22,1:14/1 w"), games=4000, seed=1)
    assert result.black.win == (1, 0)
    assert abs(result.black.mars.mean - 35 / 36) < 3 * result.black.mars.error
    assert abs(result.black.koks.mean - 2 / 36) < 3 * result.black.koks.error
    assert result.value.mean == pytest.approx(-sum(rate.mean for rate in result.black))


def test_rollouts_of_finished_games_and_of_one_game():
    assert bots.rollout(Position.parse(STALEMATE)).draw == (1, 0)
    assert bots.rollout(Position.parse("classic -/6:15 b")).value == (2, 0)
    assert bots.rollout(Position.parse("classic 1/1 w"), games=1).value == (1, inf)


def test_rollouts_repeat_with_a_seed_on_any_threads():
    def rollout(**options):
        return bots.rollout(Position.start("khachapuri"), games=1500, **options)

    assert rollout(seed=1) == rollout(seed=1, threads=2) != rollout(seed=2)


@pytest.mark.parametrize("rules", ["short", "gulbar"])
def test_mirrored_dice_cancel_all_luck_between_equals(rules):
    result = bots.duel(Position.start(rules), "heuristic", "heuristic", games=300)
    assert (result.wins, result.losses, result.points) == (150, 150, (0, 0))
    assert result.interval[0] < 0.5 < result.interval[1]


def test_swapping_the_bots_swaps_the_result():
    start = Position.start("tbilisi", "draw")
    one, other = (bots.duel(start, *pair, games=200, seed=3) for pair in [(pip_lead, "random"), ("random", pip_lead)])
    assert (one.wins, one.losses, one.draws, one.points.mean) == (
        other.losses,
        other.wins,
        other.draws,
        -other.points.mean,
    )
    assert one.draws


@pytest.mark.parametrize("games", [1, 2, 7, 301])
def test_a_duel_plays_just_the_games_asked_for(games):
    reported = []
    result = bots.duel(
        Position.start("tbilisi"), "heuristic", "random", games=games, seed=1, on_progress=reported.append
    )
    assert result.games == sum(reported) == games
    assert 0 <= result.interval[0] <= result.win_rate <= result.interval[1] <= 1


def test_the_interval_covers_the_true_rate():
    position = Position.parse("classic 6,5,4,3/6,5,4,3 w")
    truth = bots.duel(position, "heuristic", "random", games=40_000, seed=1000).win_rate
    intervals = [bots.duel(position, "heuristic", "random", games=200, seed=seed).interval for seed in range(100)]
    assert sum(low <= truth <= high for low, high in intervals) >= 90
    assert max(high - low for low, high in intervals) < 0.14  # As wide as 200 unpaired games would leave it.


def test_no_games():
    with pytest.raises(NardyError, match="games must be at least 1"):
        bots.duel(Position.start(), "random", "random", games=0)
    with pytest.raises(NardyError, match="games must be at least 1"):
        bots.rollout(Position.start(), games=0)


ENDLESS = """
import _thread, signal, threading
from nardy_core import Position, batch, bots
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
start = Position.start("short")
bots.network(batch.pack([start]))
for call in (
    lambda: bots.search(batch.pack([start]), depth=9, threads=2),
    lambda: bots.choose(batch.pack([start]), [(2, 1)], depth=9, threads=2),
    lambda: bots.chances(batch.pack([start]), depth=9),
    lambda: bots.rollout(start, games=10**12, threads=2),
    lambda: bots.rollout(start, games=10**6, cancel_luck=True),
    lambda: bots.duel(start, "heuristic", "random", games=10**12),
):
    threading.Timer(0.1, _thread.interrupt_main).start()
    try:
        call()
    except KeyboardInterrupt:
        print("stopped")
"""


def test_ctrl_c_stops_endless_calls():
    run = subprocess.run([sys.executable, "-c", ENDLESS], capture_output=True, text=True, timeout=120, check=True)
    assert run.stdout.split() == ["stopped"] * 6
