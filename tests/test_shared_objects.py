"""Objects that many threads use at once. These tests are at their hardest on a Python that has no GIL."""

import io
import pickle
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from threading import Barrier

import numpy as np
import pytest

import nardy_core as nardy
from engine.fresh_process import printed_by
from nardy_core import actions, batch, bots, ids, records, table
from nardy_core.adapters import bgsage, gnubg_nn
from nardy_core.cli._workload import random_stages
from nardy_core.engine.cpu import PATHS
from places import WEIGHTS

THREADS = 6


@pytest.fixture(autouse=True)
def quick_switches():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def together(work):
    """What `work(thread)` gives on each of the threads, which begin at the same moment."""
    barrier = Barrier(THREADS)

    def begin(thread):
        barrier.wait()
        return work(thread)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(begin, range(THREADS)))


def assert_same_from_all_threads(function, cases):
    """Each thread begins at another case, so that a buffer which they shared would mix their results."""

    def work(thread):
        first = thread * len(cases) // THREADS
        results = [function(case) for case in cases[first:] + cases[:first]]
        return results[len(cases) - first :] + results[: len(cases) - first]

    shared = together(work)
    assert shared == [[function(case) for case in cases]] * THREADS


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs a free-threaded Python")
def test_no_module_turns_the_gil_back_on():
    package = Path(nardy.__file__).parent
    files = [path.relative_to(package.parent) for path in package.rglob(f"*{EXTENSION_SUFFIXES[0]}")]
    modules = [".".join(path.parts).removesuffix(EXTENSION_SUFFIXES[0]) for path in files]
    # Importing the build for another kind of CPU would run its instructions.
    absent = tuple(f"_{path}" for path in {"avx2", "avx512"} - set(PATHS))
    modules = [name for name in modules if not name.endswith(absent)]
    assert len(modules) > 40
    assert printed_by(f"list(map(__import__, {modules}))\nprint(sys._is_gil_enabled())") == ["False"]


@pytest.mark.parametrize("rules", ["short", "gulbar"])
def test_threads_share_positions_plays_and_drafts(rules):
    stages = [(at, roll, at.plays(roll)[-1], at.begin(roll)) for at, roll in random_stages(rules, 3).calls()]
    assert_same_from_all_threads(lambda stage: [play.position for play in stage[0].plays(stage[1])], stages * 8)

    def look_at(stage):
        position, roll, play, draft = stage
        for step in play.steps:
            draft = draft.step(step)
        return draft.finish(), position.play(str(play), roll), pickle.loads(pickle.dumps(play)), position.diagram()

    assert_same_from_all_threads(look_at, stages[::3])


def test_threads_share_the_stand_ins():
    keys = [ids.position_id(position) for position, _ in random_stages("short", 5).calls()]
    assert_same_from_all_threads(gnubg_nn.board_from_position_key, keys * 50)
    assert_same_from_all_threads(lambda key: gnubg_nn.moves(gnubg_nn.board_from_position_key(key), 2, 1, 1), keys)
    opening = [0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]
    assert_same_from_all_threads(lambda die: bgsage.possible_moves(opening, die, die), [*range(1, 7)] * 20)


def test_threads_share_arrays_and_evaluators():
    rows, rolls = random_stages("short", 3)
    network = bots.Network.load(WEIGHTS / "short.npz")
    policy = bots.Policy(lambda rows, rolls: bots.choose(rows, rolls, "heuristic"))
    calls = [
        lambda: batch.successors(rows, rolls, threads=2)[0],
        lambda: batch.features(rows),
        lambda: actions.observe(rows, rolls),
        lambda: network(rows, threads=2),
        lambda: bots.chances(rows[::20], depth=1, threads=2),
        lambda: bots.choose(rows, rolls, network),
        lambda: bots.choose(rows, rolls, policy),
        lambda: bots.search(rows[::40], lambda leaves: network(leaves)),
        lambda: bots.cube_decision(batch.unpack(rows[9:10])[0], depth=1).no_double,
    ]
    assert_same_from_all_threads(lambda call: np.asarray(call()).tobytes(), calls * 2)


def test_threads_share_a_player_between_their_tables():
    player, settings = bots.Player(2, seed=1), table.Settings("short+hypergammon", cube=True)

    def play(seed):
        match = table.Match(settings, length=2, dice=table.SeededDice(seed))
        while not match.is_over:
            player.act(match)
        return table.dumps(match)

    assert_same_from_all_threads(play, [*range(THREADS)])


def test_threads_that_step_one_pool_finish_each_game_once():
    pool = bots.Pool(nardy.Position.parse("classic 12,8/9,7 w"), 8, games=3000, seed=1)

    def work(thread):
        finished = []
        while len(pool):
            assert len(batch.unpack(pool.rows)) <= 8 >= len(pool.rolls.tolist()) >= len(pool.numbers.tolist())
            with suppress(nardy.NardyError):  # Another thread has stepped since the choice.
                finished += pool.step(pool.choose("random")).numbers.tolist()
        return finished

    assert sorted(number for numbers in together(work) for number in numbers) == [*range(3000)]


def test_threads_that_act_on_one_table_without_a_lock_crash_nothing():
    for seed in range(3):
        game, player = table.Game(table.Settings("short", cube=True), dice=table.SeededDice(seed)), bots.Player(1)

        def work(thread, game=game, player=player):
            for _ in range(100):
                with suppress(Exception):
                    table.view(game) if thread % 2 else player.act(game)

        together(work)
        assert len(game.history) > 1
        assert nardy.Position.from_bytes(game.position.to_bytes()) == game.position


def test_threads_share_records_and_read_one_file(tmp_path):
    path = tmp_path / "games.mat"
    records.write(records.selfplay(3, rules="short", bots=("heuristic", "random"), seed=1, match_length=3), path)

    def written(games):
        records.write(games, file := io.BytesIO(), format="jsonl")
        return file.getvalue()

    games = list(records.read(path))
    calls = [
        lambda: written(records.read(path)),
        lambda: written(pickle.loads(pickle.dumps(games))),
        lambda: [(game.result, game.findings, list(game.turns())) for game in games],
        lambda: [decision.loss for decision in records.review(games[:1], depth=0).decisions],
    ]
    assert_same_from_all_threads(lambda call: call(), calls * 2)
