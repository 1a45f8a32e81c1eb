"""Self-play beside the same loop on gnubg-nn, the built-in bots, and this package's share of the training example."""

import random
from collections import Counter
from itertools import islice
from time import perf_counter

import numpy as np
import pytest

from nardy_core import Position, batch, bots
from nardy_core.bots._judging import rates_of
from nardy_core.engine.bearoff import BearOffTable

GAMES = 128
BACKGAMMON = Position.start("short")
WEIGHTS = np.random.default_rng(1).normal(size=198).astype(np.float32)


def our_self_play():
    """Yields the number of positions that each step has judged."""
    pool = bots.Pool(BACKGAMMON, GAMES, seed=1)
    inputs = np.empty((GAMES * 200, 198), np.float32)
    while True:
        children, offsets = pool.candidates()
        values = batch.features(children, out=inputs) @ WEIGHTS
        pool.step(batch.best(pool.rows, values, offsets))
        yield len(children)


def gnubg_self_play(gnubg_nn):
    """In lockstep too, with numpy doing all that it can. A board has the mover last."""
    counts = np.arange(16)
    units = np.stack([counts > 0, counts > 1, counts > 2, np.maximum(counts - 3, 0) / 2], axis=1).astype(np.float32)
    start = batch.boards(batch.pack([BACKGAMMON]))[0].tolist()
    games, turns, rng = [start] * GAMES, np.zeros(GAMES, int), random.Random(1)
    while True:
        children, offsets = [], [0]
        for board in games:
            keys = gnubg_nn.moves(board, rng.randint(1, 6), rng.randint(1, 6))
            children += map(gnubg_nn.board_from_position_key, keys) if keys else [board]
            offsets.append(len(children))
        movers = np.repeat(turns, np.diff(offsets))
        boards = np.array(children, np.int8)
        boards = np.where(movers[:, None, None], boards, boards[:, ::-1])
        inputs = np.empty((len(boards), 198), np.float32)
        inputs[:, :192] = units.take(boards[:, :, :24], axis=0).reshape(-1, 192)
        inputs[:, 192:194] = boards[:, :, 24] / 2
        inputs[:, 194:196] = 1 - boards.sum(axis=2) / 15
        inputs[:, 196], inputs[:, 197] = movers, 1 - movers
        scores = inputs @ WEIGHTS * (1 - 2 * movers)
        for game in range(GAMES):
            waiting, mover = children[offsets[game] + scores[offsets[game] : offsets[game + 1]].argmax()]
            games[game], turns[game] = ((mover, waiting), 1 - turns[game]) if any(mover) else (start, 0)
        yield len(children)


@pytest.mark.benchmark(group="backgammon self-play with a linear evaluator")
class TestSelfPlay:
    def test_gnubg_nn(self, rate):
        steps = gnubg_self_play(pytest.importorskip("gnubg_nn"))
        rate(lambda: sum(islice(steps, 4)), unit="positions", label="gnubg-nn", baseline=True)

    def test_ours(self, rate):
        steps = our_self_play()
        rate(lambda: sum(islice(steps, 100)), unit="positions", label="bots.Pool")


@pytest.mark.benchmark(group="the built-in bots")
class TestBuiltIn:
    @pytest.mark.parametrize("rules", ["classic", "short"])
    def test_rollout(self, rate, rules):
        start, label = Position.start(rules), f"heuristic rollout, {rules}"
        rate(lambda: bots.rollout(start, "heuristic", games=400, seed=1), work=400, unit="games", label=label)

    def test_search(self, rate):
        rows, sizes = batch.pack([BACKGAMMON] * 2), []
        bots.search(rows, lambda leaves: sizes.append(len(leaves)) or np.zeros(len(leaves)), depth=2)
        rate(
            lambda: bots.search(rows, "heuristic", depth=2),
            work=sum(sizes),
            unit="leaves",
            label="heuristic search, short",
        )

    def test_bear_off_table(self, rate):
        last_board = batch.pack([Position.parse("classic 6:15/6:15 w")])
        rate(
            lambda: rates_of(BearOffTable(), last_board),
            work=54_264,
            unit="boards",
            label="computing the bear-off table",
        )


class Stopwatch:
    """Charges time to the innermost call that it wraps: a duel is this package's, but the network within it is not."""

    def __init__(self):
        self.seconds, self._owner, self._since = Counter(), "example", perf_counter()

    def switch(self, owner):
        now, before = perf_counter(), self._owner
        self.seconds[before] += now - self._since
        self._owner, self._since = owner, now
        return before

    def charging(self, owner, function):
        def run(*arguments, **options):
            before = self.switch(owner)
            result = function(*arguments, **options)
            self.switch(before)
            return result

        return run


@pytest.mark.benchmark(group="train_td.py")
def test_the_share_of_training(benchmark, monkeypatch, capsys):
    pytest.importorskip("matplotlib")
    from examples import train_td

    watch = Stopwatch()
    for owner, holder, names in (
        ("nardy_core", batch, ["features", "best", "outcomes"]),
        ("nardy_core", bots, ["duel"]),
        ("nardy_core", bots.Pool, ["candidates", "step"]),
        ("example", train_td.Network, ["forward"]),
    ):
        for name in names:
            monkeypatch.setattr(holder, name, watch.charging(owner, getattr(holder, name)))
    _, curve = benchmark.pedantic(train_td.train, kwargs={"games": 3000, "test_games": 50, "seed": 1})
    assert max(curve) >= 3000
    share = benchmark.extra_info["share_in_nardy_core"] = watch.seconds["nardy_core"] / watch.seconds.total()
    with capsys.disabled():
        print(f"\ntrain_td.py spends {share:.1%} of its time in nardy_core")


@pytest.mark.benchmark(group="duels of the network in classic")
@pytest.mark.parametrize("match_length", [None, 0])
def test_duels(rate, match_length):
    def duel():
        return bots.duel(Position.start(), "network", "network", games=20, seed=1, match_length=match_length).games

    is_cubeless = match_length is None
    rate(duel, unit="games", label="without a cube" if is_cubeless else "for money", baseline=is_cubeless)
