"""The vector environment beside OpenSpiel's backgammon, and the stand-ins beside the packages that they replace.

Every engine is timed on replaying actions that were drawn beforehand, so that none pays for a policy. A step yields
an observation and the legal actions, except in the row that says otherwise.
"""

import importlib
import random

import numpy as np
import pytest

from nardy_core import Position, Side, batch
from nardy_core.adapters import bgsage, gnubg_nn
from nardy_core.cli._workload import random_stages
from played import gnubg_calls

GAMES, STEPS = 4096, 200

environments = pytest.mark.benchmark(group="environment steps")


def random_history(game, rng):
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    return [(step.player >= 0, step.action) for step in state.full_history()]


@environments
@pytest.mark.parametrize(
    ("name", "observes", "label"),
    [
        ("backgammon", True, "OpenSpiel's backgammon, from Python"),
        ("backgammon", False, "OpenSpiel's backgammon, with no observations"),
        ("nardy(rules=short)", True, "nardy_core's short, through OpenSpiel"),
    ],
)
def test_open_spiel(rate, name, observes, label):
    pyspiel = pytest.importorskip("pyspiel")
    importlib.import_module("nardy_core.adapters.openspiel")
    game, rng = pyspiel.load_game(name), random.Random(1)
    histories = [random_history(game, rng) for _ in range(40)]

    def replay():
        for history in histories:
            state = game.new_initial_state()
            for is_decision, action in history:
                if not is_decision:
                    state.chance_outcomes()
                else:
                    state.legal_actions()
                    if observes:
                        state.observation_tensor()
                state.apply_action(action)

    decisions = sum(is_decision for history in histories for is_decision, _ in history)
    rate(replay, work=decisions, unit="steps", label=label, baseline=name == "backgammon" and observes)


@environments
@pytest.mark.parametrize("opponent", ["random", "heuristic", "network", "self"])
@pytest.mark.parametrize("rules", ["short", "classic"])
def test_vector_environment(rate, rules, opponent):
    """Only the agent's steps count. The opponent's plays come on top, where OpenSpiel's count covers both sides."""
    adapter = pytest.importorskip("nardy_core.adapters.gymnasium")
    envs, rng, chosen = adapter.NardyVectorEnv(GAMES, rules=rules, opponent=opponent), np.random.default_rng(1), []
    _, infos = envs.reset(seed=1)
    for _ in range(STEPS):
        masks = infos["action_mask"]
        chosen.append((masks * rng.integers(1, 127, masks.shape, np.int8)).argmax(axis=1))
        *_, infos = envs.step(chosen[-1])

    def replay():
        envs.reset(seed=1)
        return sum(envs.step(actions)[-1]["illegal_action"].any() for actions in chosen)

    label = f"vector environment, {rules} against {opponent}"
    assert rate(replay, work=GAMES * STEPS, unit="steps", label=label) == 0


@pytest.fixture(scope="module")
def calls():
    return gnubg_calls(*random_stages("short", 50, seed=1))


@pytest.mark.benchmark(group="gnubg_nn.moves")
@pytest.mark.parametrize("is_peer", [True, False])
def test_moves(rate, calls, is_peer):
    moves = (pytest.importorskip("gnubg_nn") if is_peer else gnubg_nn).moves
    label = "gnubg_nn" if is_peer else "nardy_core"
    rate(lambda: sum(len(moves(*call)) for call in calls), work=len(calls), unit="calls", label=label, baseline=is_peer)


@pytest.mark.benchmark(group="gnubg_nn.moves with board_from_position_key")
@pytest.mark.parametrize("is_peer", [True, False])
def test_moves_as_boards(rate, calls, is_peer):
    engine = pytest.importorskip("gnubg_nn") if is_peer else gnubg_nn

    def job():
        for call in calls:
            list(map(engine.board_from_position_key, engine.moves(*call)))

    rate(job, work=len(calls), unit="calls", label="gnubg_nn" if is_peer else "nardy_core", baseline=is_peer)


@pytest.mark.benchmark(group="bgsage.possible_moves")
@pytest.mark.parametrize("is_peer", [True, False])
def test_possible_moves(rate, calls, is_peer):
    moves = (pytest.importorskip("bgsage") if is_peer else bgsage).possible_moves
    calls = [
        ([waiter[24], *(mover[at] - waiter[23 - at] for at in range(24)), mover[24]], *roll)
        for (waiter, mover), *roll in calls
    ]
    label = "bgsage" if is_peer else "nardy_core"
    rate(lambda: sum(len(moves(*call)) for call in calls), work=len(calls), unit="calls", label=label, baseline=is_peer)


@pytest.mark.benchmark(group="a board in another program's numbers, and its plays' steps")
@pytest.mark.parametrize("is_peer", [True, False])
def test_handing_over(rate, is_peer):
    rows, rolls = random_stages("short", 50, seed=1)
    if is_peer:
        moves, calls = pytest.importorskip("gnubg_nn").moves, gnubg_calls(rows, rolls)
        rate(
            lambda: sum(len(moves(*call, 1)) for call in calls),
            work=len(calls),
            unit="calls",
            label="gnubg_nn.moves",
            baseline=True,
        )
        return
    boards = [([each.counts(side, "descending") for side in Side], each.turn) for each in batch.unpack(rows)]

    def job():
        for (sides, turn), roll in zip(boards, rolls.tolist(), strict=True):
            for play in Position(*sides, rules="short", turn=turn, numbering="descending").plays(roll):
                play.steps_in("descending")

    rate(job, work=len(boards), unit="calls", label="nardy_core")


@pytest.mark.benchmark(group="successors, a position at a time")
@pytest.mark.parametrize("is_compiled", [False, True])
def test_numba(rate, is_compiled):
    njit, engine = pytest.importorskip("numba").njit, importlib.import_module("nardy_core.adapters.numba")
    rows, rolls = random_stages("classic", 200, seed=1)

    @njit
    def one_by_one(positions, rolls, out):
        total = 0
        for at in range(len(positions)):
            total += engine.successors(positions[at], rolls[at, 0], rolls[at, 1], out)
        return total

    if is_compiled:
        given = engine.as_bytes(rows), rolls, engine.new_rows(engine.PLAY_ROOM)
        one_by_one(*given)
        rate(lambda: one_by_one(*given), unit="positions", label="from Numba")
    else:
        rate(lambda: len(batch.successors(rows, rolls)[0]), unit="positions", label="batch.successors", baseline=True)
