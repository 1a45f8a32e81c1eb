"""The move generator beside the reference, a plain fill of memory, and the open backgammon engines."""

import os
import random
from functools import cache

import numpy as np
import pytest

import nardy_reference
from nardy_core import RULE_SETS, Position, batch, bots, perft
from nardy_core.cli._workload import Stages, plays_job, random_stages, starts, successors_job
from played import gnubg_calls

THREADS = sorted({1, 2, os.cpu_count() or 1})
SLOW_SHARE = 200
"""The reference takes one stage in this many."""


@cache
def stages_of(rules, games=1000):
    return random_stages(rules, games)


def reference_job(rules):
    """Returns the number of children."""
    calls = [(nardy_reference.parse(str(position)), roll) for position, roll in stages_of(rules).calls()[::SLOW_SHARE]]
    return len(calls), lambda: sum(len(nardy_reference.successors(*call)) for call in calls)


def calls_job(stages, size, **options):
    parts = [Stages(*(column[at : at + size] for column in stages)) for at in range(0, len(stages.rows), size)]

    def job():
        for part in parts:
            batch.successors(*part, **options)

    return job


@pytest.mark.benchmark(group="backgammon: the README's call")
def test_the_call_in_the_readme(rate):
    rows = starts("backgammon", 100_000)
    rolls = np.full((len(rows), 2), (3, 1))
    rate(lambda: len(batch.successors(rows, rolls)[0]), unit="positions", label="batch.successors")


@pytest.mark.benchmark(group="classic: positions generated")
class TestSuccessors:
    def test_reference(self, rate):
        _, job = reference_job("classic")
        rate(job, unit="positions", label="the Python reference", baseline=True)

    def test_plays(self, rate):
        stages = stages_of("classic")
        rate(plays_job(stages), work=stages.children(), unit="positions", label="Position.plays")

    def test_successors(self, rate):
        stages = stages_of("classic")
        rate(successors_job(stages), work=stages.children(), unit="positions", label="batch.successors")

    def test_successors_without_out(self, rate):
        stages = stages_of("classic")
        job = calls_job(stages, 1000)
        rate(job, work=stages.children(), unit="positions", label="batch.successors, no out=")

    def test_count(self, rate):
        stages = stages_of("classic")
        rate(lambda: batch.count(*stages), work=stages.children(), unit="positions", label="batch.count")

    def test_perft(self, rate):
        start = Position.start()
        rate(lambda: perft(start, 4), unit="positions", label="perft")


@pytest.mark.benchmark(group="classic: one large output")
class TestAgainstMemory:
    """No generator can beat writing its output."""

    @pytest.fixture
    def out(self):
        return np.ones((stages_of("classic").children(), 4), np.uint64)

    def test_fill(self, rate, out):
        rate(lambda: out.fill(7), work=len(out), unit="positions", label="memory fill", baseline=True)

    def test_successors(self, rate, out):
        stages, children = stages_of("classic"), out.view(batch.POSITION).ravel()
        rate(lambda: batch.successors(*stages, out=children), work=len(out), unit="positions", label="batch.successors")


@pytest.mark.parametrize("threads", THREADS)
@pytest.mark.parametrize("size", [8000, 200_000])
def test_threads(rate, size, threads):
    stages = stages_of("classic", 2000)
    rate(
        calls_job(stages, size, out=np.empty(stages.children(), batch.POSITION), threads=threads),
        work=stages.children(),
        unit="positions",
        label=f"threads={threads}",
        baseline=threads == 1,
        group=f"classic: batch.successors, {size:,} rows a call",
    )


@pytest.mark.benchmark(group="classic: random games")
class TestRandomGames:
    GAMES = 3000

    @pytest.mark.parametrize("threads", THREADS)
    def test_playouts(self, rate, threads):
        rows = starts("classic", self.GAMES * threads)
        rate(
            lambda: batch.playouts(rows, seed=1, threads=threads),
            work=len(rows),
            unit="games",
            label=f"batch.playouts, threads={threads}",
            baseline=threads == 1,
        )

    def test_rollout(self, rate):
        start = Position.start()
        rate(lambda: bots.rollout(start, "random", games=self.GAMES, seed=1).games, unit="games", label="bots.rollout")


HOUSE_RULES = ["classic+koks", "classic+free-head", "classic+walls-free", "classic+walls-home", "short+hypergammon"]


@pytest.mark.benchmark(group="batch.successors by rule set")
@pytest.mark.parametrize("rules", [*(rules.name for rules in RULE_SETS), *HOUSE_RULES])
def test_rule_sets(rate, rules):
    stages = stages_of(rules)
    job = successors_job(stages)
    rate(job, work=stages.children(), unit="positions", label=rules, baseline=rules == "classic")


@pytest.mark.benchmark(group="backgammon: rolls answered")
class TestBackgammon:
    def test_reference(self, rate):
        calls, job = reference_job("short")
        rate(job, work=calls, unit="rolls", label="the Python reference")

    def test_gnubg_nn(self, rate):
        gnubg_nn = pytest.importorskip("gnubg_nn")
        calls = gnubg_calls(*stages_of("short", 200))[::3]

        def job():
            for call in calls:
                gnubg_nn.moves(*call)

        rate(job, work=len(calls), unit="rolls", label="gnubg_nn.moves", baseline=True)

    def test_open_spiel(self, rate):
        """OpenSpiel plays its own random games, and lists only half of a double at a time."""
        rng, states, rolls = random.Random(1), [], 0
        game = pytest.importorskip("pyspiel").load_game("backgammon")
        for _ in range(25):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    rolls += 1
                else:
                    states.append(state.clone())
                state.apply_action(random_action(state, rng))

        def job():
            for state in states:
                state.legal_actions()

        rate(job, work=rolls, unit="rolls", label="OpenSpiel legal_actions")

    @pytest.mark.parametrize(
        ("label", "job_for"), [("Position.plays", plays_job), ("batch.successors", successors_job)]
    )
    def test_ours(self, rate, label, job_for):
        stages = stages_of("short", 200)
        rate(job_for(stages), work=len(stages.rows), unit="rolls", label=label)


def random_action(state, rng):
    if state.is_chance_node():
        return rng.choices(*zip(*state.chance_outcomes(), strict=True))[0]
    return rng.choice(state.legal_actions())


@pytest.mark.benchmark(group="backgammon: random games")
class TestBackgammonGames:
    def test_open_spiel(self, rate):
        """The whole loop runs in OpenSpiel's C++."""
        pyspiel = pytest.importorskip("pyspiel")
        game, games = pyspiel.load_game("backgammon"), 40
        bots = [pyspiel.make_uniform_random_bot(player, player) for player in (0, 1)]

        def job():
            for seed in range(games):
                pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)

        rate(job, work=games, unit="games", label="OpenSpiel evaluate_bots", baseline=True)

    def test_playouts(self, rate):
        rows = starts("short", 2000)
        rate(lambda: batch.playouts(rows, seed=1), work=len(rows), unit="games", label="batch.playouts")
