"""The networks beside the bare generator and gnubg-nn, and when it pays to take the luck off a rollout."""

from functools import partial
from itertools import cycle
from time import process_time

import numpy as np
import pytest

from nardy_core import Position, batch, bots
from played import decisions, gnubg_boards


def slices(rules, size, most=None):
    """Each turn gets other stages, because gnubg-nn remembers those that it has seen."""
    rows, rolls = (column[:most] for column in decisions(rules))
    return [(rows[at : at + size], rolls[at : at + size]) for at in range(0, len(rows) - size + 1, size)]


def in_turns(function, parts):
    parts = cycle(parts)
    return lambda: function(*next(parts))


@pytest.mark.benchmark(group="classic: plays generated and scored")
class TestScoring:
    def enter(self, rate, function, size, **options):
        parts = [(int(batch.count(*part).sum()), part) for part in slices("classic", size)]
        rate(in_turns(lambda work, part: (function(*part), work)[1], parts), unit="positions", **options)

    def test_generator(self, rate):
        self.enter(rate, batch.successors, 2000, label="batch.successors, which only generates", baseline=True)

    def test_choose(self, rate):
        self.enter(rate, bots.choose, 8000, label="bots.choose")

    def test_judge_alone(self, rate):
        self.enter(rate, lambda *part: bots.network(batch.successors(*part)[0]), 2000, label="bots.network on each")


@pytest.mark.parametrize(("depth", "size"), [(0, 500), (2, 10)])
def test_backgammon_by_gnubg_nn(rate, depth, size):
    gnubg_nn, group = pytest.importorskip("gnubg_nn"), f"backgammon: decisions at depth {depth}"

    def theirs(boards, rolls):
        for board, roll in zip(boards, rolls, strict=True):
            gnubg_nn.best_move(board, *roll, n=depth)

    parts = [(gnubg_boards(rows), rolls.tolist()) for rows, rolls in slices("short", size, 400 * size)]
    rate(in_turns(theirs, parts), work=size, unit="rolls", label="gnubg_nn.best_move", baseline=True, group=group)


@pytest.mark.parametrize(("depth", "size"), [(0, 10_000), (2, 200)])
def test_backgammon(rate, depth, size):
    ours = in_turns(partial(bots.choose, depth=depth), slices("short", size))
    rate(ours, work=size, unit="rolls", label="bots.choose", group=f"backgammon: decisions at depth {depth}")


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(("depth", "size"), [(0, 20_000), (2, 32), (2, 1)])
def test_threads(rate, depth, size, threads):
    def job():
        for part in slices("classic", size, max(size, 32)):
            bots.choose(*part, depth=depth, threads=threads)

    group = f"classic: bots.choose at depth {depth}, {size:,} rows a call"
    rate(job, work=max(size, 32), unit="rolls", label=f"threads={threads}", baseline=threads == 1, group=group)


@pytest.mark.parametrize(("depth", "games"), [(0, 4000), (1, 1000)])
@pytest.mark.parametrize("rules", ["classic", "short"])
@pytest.mark.benchmark(group="rollouts with the luck taken off")
def test_taking_the_luck_off(benchmark, capsys, rules, depth, games):
    bot, results, seconds = bots.Policy(partial(bots.choose, depth=depth)) if depth else "network", [], []
    for cancel_luck in (False, True):
        began = process_time()
        job = partial(bots.rollout, Position.start(rules), bot, games=games, seed=1, cancel_luck=cancel_luck)
        results.append((benchmark.pedantic(job) if cancel_luck else job()).value)
        seconds.append(process_time() - began)
    plain, calm = results
    slowing, sharpening = seconds[1] / seconds[0], plain.error / calm.error
    benchmark.extra_info.update(times_as_long=slowing, times_as_sharp=sharpening)
    with capsys.disabled():
        print(
            f"\n{rules} at depth {depth}: {plain}, and without luck {calm}, which is 1/{sharpening:.1f} of the error "
            f"in {slowing:.1f} times the time; so the same error comes {sharpening**2 / slowing:.1f} times as fast"
        )
    assert abs(plain.mean - calm.mean) < 3 * np.hypot(plain.error, calm.error)
    assert sharpening >= 3
