"""Rollouts with their luck taken off, cut short, of several plays, and from many positions."""

import numpy as np
import pytest

from bots.samples import STALEMATE, pip_lead
from nardy_core import IllegalPlayError, NardyError, Position, batch, bots

STARTS = [Position.start("short"), Position.start("gulbar", "draw"), Position.parse("classic 6/1 w")]


def means(result):
    return [rate.mean for rate in (*result.white, *result.black, result.draw, result.value)]


@pytest.mark.parametrize("bot", ["network", "heuristic", "random", pip_lead])
@pytest.mark.parametrize("start", STARTS, ids=str)
def test_a_judge_looks_on_at_the_same_games(start, bot):
    plain, watched = (bots.rollout(start, bot, games=30, seed=1, truncate=stages) for stages in (None, 10**6))
    assert means(watched) == pytest.approx(means(plain))
    assert watched.value.error == pytest.approx(plain.value.error)


def test_a_game_keeps_its_dice_among_thousands():
    plain, watched = (bots.rollout(STARTS[2], games=9000, seed=1, truncate=stages) for stages in (None, 9))
    assert watched.value == pytest.approx(plain.value)


def test_where_the_judge_is_exact_no_error_is_left():
    result = bots.rollout(STARTS[2], games=20, seed=1, cancel_luck=True)
    assert result.white.win == pytest.approx((0.75, 0), abs=1e-6)


@pytest.mark.parametrize("rules", ["short", "khachapuri"])
def test_without_luck_the_mean_stays_and_the_error_shrinks(rules):
    plain = bots.rollout(Position.start(rules), "network", games=4000, seed=2)
    lucky, calm = (
        bots.rollout(Position.start(rules), "network", games=150, seed=1, cancel_luck=cancel, threads=2)
        for cancel in (False, True)
    )
    assert abs(calm.value.mean - plain.value.mean) < 3 * np.hypot(calm.value.error, plain.value.error)
    assert calm.value.error < lucky.value.error / 2.5
    assert calm.white.win.mean + calm.black.win.mean + calm.draw.mean == pytest.approx(1, abs=1e-5)
    assert (calm.white.koks == (0, 0)) == (rules != "short")


def test_a_poor_judge_leaves_the_mean_right():
    position = Position.parse("short 6,5,2/6,4,3 w")
    truth = bots.rollout(position, games=100_000, seed=2).value
    result = bots.rollout(position, games=3000, seed=1, cancel_luck=True, judge=lambda rows: -20 * pip_lead(rows)).value
    assert abs(result.mean - truth.mean) < 3 * np.hypot(result.error, truth.error)


def test_the_dice_of_the_lot_have_no_doubles_to_miss():
    """After one stage, only the mean over the rolls is left, whatever was rolled."""
    rolls = [(large, small) for large in range(1, 7) for small in range(1, large)]
    wanted = bots.network(bots.choose(np.repeat(batch.pack(STARTS[:1]), 15), rolls)).mean()
    result = bots.rollout(STARTS[0], "network", games=20, seed=1, cancel_luck=True, truncate=1)
    assert result.value == pytest.approx((wanted, 0), abs=1e-6)


def test_truncation_counts_stages():
    pool = bots.Pool(STARTS[1], 50, seed=1)
    for stages in range(4):
        result = bots.rollout(STARTS[1], games=50, seed=1, truncate=stages)
        assert result.value.mean == pytest.approx(bots.network(pool.rows).mean(), abs=1e-6)
        pool.step(pool.choose("network"))


@pytest.mark.parametrize("options", [{}, {"cancel_luck": True, "truncate": 3}])
def test_many_positions_get_what_each_would_alone(options):
    positions = [*STARTS, Position.parse(STALEMATE)]
    wanted = [bots.rollout(position, games=20, seed=1, **options) for position in positions]
    for given in (positions, iter(positions), batch.pack(positions)):
        assert bots.rollout(given, games=20, seed=1, **options) == wanted
    assert bots.rollout([], **options) == []
    first, second = bots.rollout([STARTS[0]] * 2, games=50, **options)
    assert first == second


@pytest.mark.parametrize("turn", ["w", "b"])
@pytest.mark.parametrize("options", [{}, {"cancel_luck": True, "truncate": 4}])
def test_plays_are_compared_on_the_same_dice(turn, options):
    position = Position.parse(f"short 9,8,6:3,5:2,4:2/9,8,6:3,5:2,4:2 {turn}")
    plays = ["5/2 4/2", "9/6 8/6", position.plays("3-2")[0]]
    best, *others = bots.rollout_plays(position, "3-2", plays, games=300, seed=1, **options)
    assert (best.play.position, best.loss) == (position.play("9/6 8/6", "3-2"), (0, 0))
    worst = others[-1]
    alone = bots.rollout(worst.play.position, "network", games=300, seed=1, **options)
    assert means(worst.rollout) == pytest.approx(means(alone))
    assert worst.loss.mean == pytest.approx(abs(best.rollout.value.mean - worst.rollout.value.mean))
    on_other_dice = np.hypot(best.rollout.value.error, worst.rollout.value.error)
    # Once the luck is taken off, the same dice have nothing left to cancel.
    assert 0 < worst.loss.error < (1.2 if options else 0.9) * on_other_dice


def test_a_play_that_ends_the_game():
    best, other = bots.rollout_plays(Position.parse("classic 2,1/1 w"), "2-1", ["2/1 1/off", "2/off 1/off"], games=9)
    assert (best.rollout.value, other.loss) == ((1, 0), (2, 0))


def test_bad_options():
    start = STARTS[0]
    with pytest.raises(NardyError, match="truncate must be at least 0"):
        bots.rollout(start, truncate=-1)
    with pytest.raises(NardyError, match="the random bot has no values"):
        bots.rollout(start, cancel_luck=True, judge="random")
    with pytest.raises(TypeError, match="position must be a Position, not str"):
        bots.rollout([start, str(start)])
    with pytest.raises(NardyError, match="at least one play"):
        bots.rollout_plays(start, "3-1", [])
    with pytest.raises(TypeError, match="a list of plays"):
        bots.rollout_plays(start, "3-1", "8/5 6/5")
    with pytest.raises(IllegalPlayError, match="is not a play of this roll"):
        bots.rollout_plays(start, "3-1", start.plays("6-5"))


def test_a_pool_takes_its_starts_in_turn():
    pool, ends = bots.Pool(batch.pack(STARTS), 4, games=9, seed=1), {}
    assert batch.unpack(pool.rows) == [*STARTS, STARTS[0]]
    while pool:
        finished = pool.step(pool.choose("heuristic"))
        ends |= zip(finished.numbers.tolist(), batch.unpack(finished.rows), strict=True)
    assert [ends[number].rules for number in range(9)] == ["short", "gulbar", "classic"] * 3
    rolls = bots.Pool(STARTS, 600, seed=1).rolls
    assert [(dice[:, 0] == dice[:, 1]).any() for dice in (rolls[0::3], rolls[1::3])] == [False, True]


def test_a_pool_needs_games_to_play():
    with pytest.raises(NardyError, match="at least one starting position"):
        bots.Pool([], 4)
    with pytest.raises(NardyError, match="the game is over in crazy"):
        bots.Pool([STARTS[0], Position.parse(STALEMATE)], 4)
