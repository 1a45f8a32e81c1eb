from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np
import pytest

import nardy_reference as reference
from bots.samples import RULES, rows_of
from nardy_core import InvalidPositionError, Position, batch, bots
from nardy_core.bots import bearoff

COVERED = ["classic", "sport", "tbilisi", "fevga", "short"]


def counts_of(points):
    return {point: points.count(point) for point in points}


@cache
def plain_rolls(points, goal):
    """The distribution of rolls until at most `goal` checkers are left, by the reference's plays."""
    chances = np.zeros(32)
    if len(points) <= goal:
        return np.eye(32)[0]
    state = reference.build("classic", points, [1])
    for roll in reference.ROLLS:
        options = (plain_rolls(after.sides[0], goal) for after in reference.successors(state, roll))
        chances[1:] += min(options, key=lambda option: option @ np.arange(32))[:-1] * len(set(roll)) / 36
    return chances


@pytest.mark.parametrize(
    ("checkers", "mean"),
    [
        ({6: 15}, 12.2663),
        ({6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}, 8.1389),
        ({6: 5, 5: 5, 4: 5}, 10.0738),
        ({1: 15}, 6.9795),
        ({6: 1}, 1.25),
        ({}, 0),
    ],
)
def test_gnu_backgammons_means(checkers, mean):
    for rules in COVERED:
        assert bearoff.mean_rolls(checkers, rules=rules) == pytest.approx(mean, abs=0.001)


def test_small_boards_agree_with_plain_recursion():
    for points in combinations_with_replacement(range(1, 7), 4):
        found = bearoff.rolls_to_finish(counts_of(points))
        np.testing.assert_allclose(found, np.trim_zeros(plain_rolls(points, 0), "b"), atol=1e-12)
        assert bearoff.rolls_to_first_off(counts_of(points)).tolist() == [1]


@pytest.mark.parametrize("points", [(1,) * 15, (2,) * 15, (3,) * 15, (2,) + (4,) * 14])
def test_the_first_checker_agrees_with_plain_recursion(points):
    found = bearoff.rolls_to_first_off(counts_of(points))
    assert found @ np.arange(len(found)) == pytest.approx(plain_rolls(points, 14) @ np.arange(32))


def test_boards_have_places_of_their_own_and_whole_distributions():
    boards, means = list(combinations_with_replacement(range(7), 15))[::5], set()
    for points in boards:
        checkers = counts_of([point for point in points if point])
        chances = bearoff.rolls_to_finish(checkers)
        assert abs(chances.sum() - 1) + abs(bearoff.rolls_to_first_off(checkers).sum() - 1) < 1e-9
        # No roll takes off more than 6-6 does, which is four checkers.
        assert np.flatnonzero(chances)[0] == -(-sum(checkers.values()) // 4)
        means.add(chances @ np.arange(len(chances)))
    # A few boards, such as one checker on 1 or on 2, need exactly the same rolls.
    assert len(means) > 0.99 * len(boards)


def test_a_result_is_the_callers_own():
    bearoff.rolls_to_finish({6: 1})[:] = 0
    assert bearoff.rolls_to_finish({6: 1}).tolist() == pytest.approx([0, 0.75, 0.25])


@pytest.mark.parametrize("ending", ["normal", "draw"])
@pytest.mark.parametrize("rules", ["classic", "short"])
def test_races_agree_with_a_search_to_the_end(rules, ending):
    """With so few plays to choose from, one-sided play is the best."""
    pairs = [*product(["1", "6", "1:3"], repeat=2), *product(["-", "1"], ["6", "1:15", "2:15"])]
    boards = {f"{white}/{black}" for pair in pairs for white, black in (pair, pair[::-1])}
    rows = rows_of(*(f"{rules} {board} {turn} ending={ending}" for board in sorted(boards) for turn in "wb"))
    exact = bots.search(rows, lambda leaves: np.full(len(leaves), np.nan), depth=4)
    np.testing.assert_allclose(bearoff.values(rows), exact, atol=1e-12)
    for position, value in zip(batch.unpack(rows), bearoff.values(rows), strict=True):
        race = bearoff.race(position)
        assert race.white_win + race.black_win + race.draw == pytest.approx(1)
        assert race.value == pytest.approx(value)


def test_mars_in_a_race():
    first_off_at_once = bearoff.rolls_to_first_off({6: 15})[1]
    assert first_off_at_once == pytest.approx(17 / 36)
    assert bearoff.race(Position.parse("short 1/6:15 b")) == pytest.approx((1, 19 / 36, 0, 0, 0))
    assert bearoff.race(Position.parse("short 6:15/1:3 b")).black_mars == pytest.approx(1 / 6 + 5 / 6 * 19 / 36)


def test_a_long_race_agrees_with_a_rollout():
    position = Position.parse("classic 6:3,5:3,4:3,3:2,2:2,1:2/6:2,5:3,4:3,3:3,2:2,1:2 w ending=draw")
    race, rolled = bearoff.race(position), bots.rollout(position, bearoff.values, games=1000, seed=1)
    for chance, (mean, error) in [(race.white_win, rolled.white.win), (race.draw, rolled.draw)]:
        assert abs(chance - mean) < 3 * error


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("short 6/24,3 w", "contact"),
        ("classic 13/6 w", "contact"),
        ("classic 6/7 w", "outside its home"),
        ("classic 6/6 w ending=giveaway", "giveaway"),
        *((f"{rules} 6/6 w", f"{rules} .*(double|exact)") for rules in RULES if rules not in COVERED),
    ],
)
def test_refusals(text, reason):
    rows = rows_of("classic 6/6 w", text)
    assert bearoff.covers(rows).tolist() == [True, False]
    with pytest.raises(bearoff.NotCoveredError, match=reason):
        bearoff.race(Position.parse(text))
    with pytest.raises(bearoff.NotCoveredError, match=f"row 1: .*{reason}"):
        bearoff.values(rows)


@pytest.mark.parametrize(
    ("checkers", "rules", "error"),
    [
        ({7: 1}, "classic", bearoff.NotCoveredError),
        ({6: 1}, "gulbar", bearoff.NotCoveredError),
        ({6: 16}, "classic", InvalidPositionError),
        ({0: 1}, "classic", InvalidPositionError),
        ([6, 6], "classic", InvalidPositionError),
        (6, "classic", TypeError),
    ],
)
def test_bad_checkers(checkers, rules, error):
    with pytest.raises(error):
        bearoff.mean_rolls(checkers, rules=rules)
