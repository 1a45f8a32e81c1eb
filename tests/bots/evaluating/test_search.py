from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from bots.samples import ROLLS, RULES, STALEMATE, pip_lead, played, rows_of
from nardy_core import NardyError, Position, Side, batch, bots

START = Position.start("short")


def plain_value(position, depth):
    if outcome := position.outcome():
        return -outcome.points if outcome.winner == Side.BLACK else outcome.points
    if not depth:
        return (position.pips(Side.BLACK) - position.pips(Side.WHITE)) / 400
    pick = max if position.turn == Side.WHITE else min
    stages = {None: 1} if position.owed else {roll: len(set(roll)) / 36 for roll in ROLLS}
    return sum(
        weight * pick(plain_value(play.position, depth - 1) for play in position.plays(roll))
        for roll, weight in stages.items()
    )


@pytest.mark.parametrize("depth", [0, 1])
@pytest.mark.parametrize("rules", RULES)
def test_shallow_search_agrees_with_plain_recursion(rules, depth):
    rows = played(rules)[::-17]
    expected = [plain_value(position, depth) for position in batch.unpack(rows)]
    np.testing.assert_allclose(bots.search(rows, pip_lead, depth=depth), expected, atol=1e-12)


@pytest.mark.parametrize(
    ("text", "depth"),
    [
        ("short 8,2/22,4:2 w", 2),
        ("short 2/bar,24:14 b", 3),
        ("gulbar 14,9/8,3 b", 2),
        ("giul 16/9,7 w", 3),
        ("crazy-gulbar 7/2,1 w", 3),
        ("classic 4,3/5,2 w ending=draw", 3),
        ("classic 6,3/5,2 b ending=giveaway", 3),
        (STALEMATE, 2),
    ],
)
def test_deep_search_agrees_with_plain_recursion(text, depth):
    expected = plain_value(Position.parse(text), depth)
    for batch_size in (7, 100_000):
        assert bots.search(rows_of(text), pip_lead, depth=depth, batch_size=batch_size)[0] == pytest.approx(expected)


def test_batches_are_large_but_bounded():
    sizes = []
    bots.search(batch.pack([START] * 10), lambda rows: sizes.append(len(rows)) or np.zeros(len(rows)), depth=2)
    assert 16_000 < np.median(sizes) <= max(sizes) <= 16_384


def test_the_evaluator_gets_no_finished_game_and_no_empty_batch():
    def evaluator(rows):
        assert len(rows)
        assert not batch.outcomes(rows).finished.any()
        return pip_lead(rows)

    assert bots.search(rows_of("classic 6/6:15 w", "classic 1/6:15 w"), evaluator, depth=2)[1] == pytest.approx(2)


def test_threads_change_nothing():
    rows = played("fevga")
    expected = bots.search(rows)
    with ThreadPoolExecutor(4) as callers:
        for found in callers.map(lambda threads: bots.search(rows, threads=threads), [1, 2, 3, 4]):
            assert np.array_equal(found, expected)


@pytest.mark.parametrize("text", ["short 13,8/20,4 w", "short 20,4/13,8 b"])
def test_the_movers_best_play_comes_first(text):
    position = Position.parse(text)
    ranked = bots.rank_plays(position, "3-1", pip_lead, depth=1)
    assert {play for play, _ in ranked} == set(position.plays("3-1"))
    values = [value for _, value in ranked]
    assert values == pytest.approx([plain_value(play.position, 1) for play, _ in ranked])
    assert values == sorted(values, reverse=position.turn == Side.WHITE) != values[::-1]


def test_a_finished_game_has_no_plays_to_rank():
    assert bots.rank_plays(Position.parse(STALEMATE), "6-5") == []


CALLERS = [
    lambda bot: bots.search(batch.pack([START]), bot),
    lambda bot: bots.rank_plays(START, "6-5", bot),
    lambda bot: bots.Pool(START, 2).choose(bot),
    lambda bot: bots.rollout(START, bot),
    lambda bot: bots.duel(START, "random", bot),
]


@pytest.mark.parametrize("call", CALLERS)
@pytest.mark.parametrize(
    ("bot", "error", "message"),
    [
        (lambda rows: np.zeros((len(rows), 1)), bots.EvaluatorError, r"not of shape \(\d+, 1\)"),
        (lambda rows: np.zeros(len(rows) + 1), bots.EvaluatorError, "one number for each row"),
        (lambda rows: 0.5, bots.EvaluatorError, r"not of shape \(\)"),
        (lambda rows: None, bots.EvaluatorError, "not None"),
        (lambda rows: [[0], [0, 1]], bots.EvaluatorError, "cannot read its list"),
        (lambda rows: np.zeros(len(rows), complex), bots.EvaluatorError, "one number"),
        (lambda rows: np.where(np.arange(len(rows)) == 1, np.nan, 0), bots.EvaluatorError, "NaN for row 1, short "),
        (lambda rows: np.full(len(rows), np.inf), bots.EvaluatorError, "infinite"),
        (lambda rows: rows.fill(bytes(32)), ValueError, "read-only"),
        (lambda rows: 1 // 0, ZeroDivisionError, "by zero"),
        ("clever", NardyError, "unknown bot 'clever'"),
        (3, TypeError, "a bot is a function"),
    ],
)
def test_bad_evaluators(call, bot, error, message):
    with pytest.raises(error, match=message):
        call(bot)


@pytest.mark.parametrize(
    "options", [{"depth": -1}, {"depth": 10**6}, {"batch_size": 0}, {"threads": 0}, {"evaluator": "random"}]
)
def test_bad_options(options):
    with pytest.raises(NardyError, match=next(iter(options))):
        bots.search(batch.pack([START]), **options)
