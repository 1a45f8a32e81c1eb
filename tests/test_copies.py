"""Every public object copies and pickles, and a copy goes on by itself."""

import copy
import importlib
import io
import pickle
from pathlib import Path

import numpy as np
import pytest

import nardy_core as nardy
from nardy_core import batch, bots, ids, records, table
from places import GOLDEN, WEIGHTS

START = nardy.Position.start("short")
RACE = nardy.Position.parse("short 3,2/4,1 w")
WAYS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    **{f"pickle{n}": lambda thing, n=n: pickle.loads(pickle.dumps(thing, n)) for n in (0, 2, 5)},
}
FAULTY = """ 3 point match

 Game 1
 north : 0                          south : 0
  1) 31: 8/5 6/5                    64: 24/14
  2)  Doubles => 2                   Drops
      Wins 1 point

 Game 2
 north : 1                          south : 0
  1) 31: 8/5 6/4                    64: 24/14
  2)  Doubles => 4                   Takes
  3) 21: 7/1                        55: ???
"""


@pytest.fixture(params=WAYS)
def twin(request):
    return WAYS[request.param]


def first_rows(rows, rolls):
    return bots.choose(rows, rolls, "heuristic")


def running_pool():
    pool = bots.Pool([nardy.Position.start("gulbar"), RACE], 4, games=9, seed=1)
    for _ in range(5):
        pool.step(pool.choose("random"))
    return pool


def course_of(pool):
    course = []
    while len(pool):
        course.append((pool.rolls.tolist(), pool.step(pool.choose("random")).numbers.tolist(), pool.rows.tobytes()))
    return course


def facts_of(games):
    written = {format: io.BytesIO() for format in ("mat", "jsonl")}
    for format, file in written.items():
        records.write(games, file, format=format)
    shown = [(repr(game), game.findings, game.result, game.tags, list(game.turns())) for game in games]
    return shown, [file.getvalue() for file in written.values()], records.review(games, depth=0).html("ru")


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    path = tmp_path_factory.mktemp("copies") / "faulty.mat"
    path.write_text(FAULTY)
    game, rows, pool = table.Game(white=0), batch.pack([START]), running_pool()
    game.forfeit()
    record, review = list(records.read(path))[1], records.review(path, depth=0)
    rollout = bots.rollout(RACE, games=4)
    weights = WEIGHTS / "hypergammon.npz"
    play = START.plays("31")[0]
    return [
        *(START, play, play.steps[0], START.begin("31").step("8/5"), nardy.rule_set("classic+koks")),
        *(nardy.Position.parse("short -/3 b").outcome(), batch.expand(rows), batch.outcomes(rows), ids.MatchState()),
        *(game, table.Match(), game.settings, game.cube, game.result, game.history[0], table.Throw(0, "turn:1", 0)),
        *(table.SeededDice(), table.DeckDice(), table.GivenDice(["31"]), table.VerifiableDice()),
        *(pool, pool.step(pool.choose("random")), bots.Player(), bots.Policy(first_rows), bots.Network.load(weights)),
        *(rollout, rollout.value, rollout.white, *bots.rollout_plays(START, "31", [play], games=2)),
        *(bots.duel(RACE, "random", "random", games=2), bots.cube_decision(RACE), bots.bearoff.race(RACE)),
        *(bots.Advisor(), bots.Advisor(depth=0).plays(START, "31")[0], records.mistakes(review, least=0.001)[0]),
        *(record, record.findings[0], next(record.turns()), review, review.decisions[0], records.analyze(path)),
    ]


def test_every_public_class_survives(samples, twin):
    modules = [
        importlib.import_module(f"nardy_core{name}")
        for name in ("", ".batch", ".bots", ".bots.bearoff", ".ids", ".records", ".table")
    ]
    classes = {
        thing for module in modules for name in module.__all__ if isinstance(thing := getattr(module, name), type)
    }
    things = [*samples, *(kind("why") for kind in classes if issubclass(kind, Exception))]
    things += [next(iter(kind)) for kind in classes if hasattr(kind, "__members__")]
    assert classes - {type(thing) for thing in things} == {table.Dice}
    for thing in things:
        again = twin(thing)
        assert type(again) is type(thing)
        assert " at 0x" in repr(thing) or repr(again) == repr(thing)


def test_a_game_and_its_copy_go_their_own_ways(twin):
    game = table.Game(white=0, dice=table.SeededDice(1))
    game.roll()
    game.step(game.draft.next_steps[0])
    before, other = table.dumps(game), twin(game)
    assert table.dumps(other) == before
    other.take_back()
    other.play(other.plays()[0])
    assert table.dumps(game) == before


def test_so_do_a_match_and_its_copy(twin):
    match = table.Match(length=5, white=0)
    before, other = table.dumps(match), twin(match)
    other.game.forfeit()
    other.next_game()
    assert (table.dumps(match), len(other.games)) == (before, 2)


def test_a_copy_of_a_pool_plays_the_same_games_by_itself(twin):
    pool = running_pool()
    assert course_of(twin(pool)) == course_of(pool) != []
    assert len(twin(pool)) == 0


@pytest.mark.parametrize("format", ["faulty.mat", "mat", "jsonl"])
def test_records_copied_one_by_one_read_write_and_review_the_same(twin, format, tmp_path):
    path = tmp_path / f"games.{format}"
    if "faulty" in format:
        path.write_text(FAULTY)
    else:
        records.write(records.selfplay(1, rules="short", seed=2, match_length=3), path)
    games = list(records.read(path))
    assert len(games) > 1
    assert facts_of([twin(game) for game in games]) == facts_of(games)


def test_a_record_is_pickled_without_the_other_games_of_its_file(tmp_path):
    records.write(records.selfplay(40, rules="short", seed=2), tmp_path / "games.mat")
    games = list(records.read(tmp_path / "games.mat"))
    assert len(pickle.dumps(games[20])) < len(pickle.dumps(games)) / 10


def test_stored_pickles_of_records_and_a_pool_still_load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("faulty.mat").write_text(FAULTY)
    games, pool = pickle.loads((GOLDEN / "records-and-pool-v1.pickle").read_bytes())
    assert facts_of(games) == facts_of(list(records.read("faulty.mat")))
    assert pool.numbers.tolist() == [0, 5, 2, 4]
    assert course_of(pool)


@pytest.mark.parametrize("name", ["NardyEnv", "NardyVectorEnv"])
def test_a_copy_of_a_gymnasium_environment_goes_on_by_itself(twin, name):
    environment = getattr(pytest.importorskip("nardy_core.adapters.gymnasium"), name)()
    action = environment.reset(seed=1)[1]["action_mask"].argmax(-1)
    assert np.array_equal(twin(environment).step(action)[0], environment.step(action)[0])


def test_a_copy_of_a_pettingzoo_environment_goes_on_by_itself(twin):
    environment = pytest.importorskip("nardy_core.adapters.pettingzoo").raw_env()
    environment.reset(seed=1)
    ends = []
    for each in (twin(environment), environment):
        for _ in range(20):
            each.step(each.observe(each.agent_selection)["action_mask"].argmax())
        ends.append(each.position)
    assert ends[0] == ends[1]


def test_a_copy_of_an_openspiel_state_goes_on_by_itself(twin):
    state = twin(pytest.importorskip("nardy_core.adapters.openspiel").NardyGame()).new_initial_state()
    state.apply_action(3)
    other = twin(state)
    assert (str(other), other.history()) == (str(state), [3])
    other.apply_action(other.legal_actions()[0])
    assert state.history() == [3]
