"""The Gymnasium environments, on the real package."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import nardy_core as nardy
from nardy_core import actions, batch, bots

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402

import nardy_core.adapters.gymnasium  # noqa: E402

RULES = [rules.name for rules in nardy.RULE_SETS]
IS_BLACK = -1


def make_vec(size, **options):
    return gymnasium.make_vec("Nardy-v0", size, **options)


def run(envs, steps, seed=1, options=None):
    """Random legal actions. Returns the results of every step."""
    rng, results = np.random.default_rng(seed), []
    _, infos = envs.reset(seed=seed, options=options)
    for _ in range(steps):
        mask = infos["action_mask"]
        results.append(envs.step((mask * rng.integers(1, 127, mask.shape, np.int8)).argmax(axis=1)))
        infos = results[-1][-1]
    return results


def final_rewards(results):
    return np.concatenate([rewards[ended] for _, rewards, ended, _, _ in results])


def dice_in(observation):
    large, small = observation[-16:-10], observation[-10:-4]
    return large.argmax() + 1, (small if small.any() else large).argmax() + 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("opponent", ["heuristic", "self"])
@pytest.mark.parametrize("rules", RULES)
def test_check_env_passes(rules, opponent):
    check_env(gymnasium.make("Nardy-v0", rules=rules, opponent=opponent).unwrapped)


@pytest.mark.parametrize(("options", "sides"), [({"side": "black"}, {1}), ({"opponent": "self"}, {0, 1})])
@pytest.mark.parametrize("rules", RULES)
def test_a_game_shows_what_the_batch_functions_do(rules, options, sides):
    env = gymnasium.make("Nardy-v0", rules=rules, **options)
    observation, info = env.reset(seed=1)
    env.action_space.seed(1)
    steps, terminated, movers = None, False, []
    while not terminated:
        rows, rolls = batch.pack([env.unwrapped.position]), [dice_in(observation)]
        movers.append(env.unwrapped.position.turn)
        assert info.get("side", nardy.Side.BLACK) == movers[-1]
        assert np.array_equal(observation, actions.observe(rows, rolls, steps)[0])
        assert np.array_equal(info["action_mask"], actions.mask(rows, rolls, steps)[0])
        assert np.array_equal(info["action_mask"], env.unwrapped.action_masks())
        action = env.action_space.sample(info["action_mask"])
        _, steps, _ = actions.step(rows, rolls, steps, [action])
        observation, reward, terminated, _, info = env.step(action)
    outcome = env.unwrapped.position.outcome()
    assert set(movers) == sides
    assert observation[IS_BLACK] == movers[-1]
    assert reward == outcome.points * (1 if outcome.winner == movers[-1] else -1)


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("short 1/bar,6:14 w", {(0, 3)}),
        ("classic 24:15/1 w", {(1, 2)}),
        ("classic 6:15/1 b ending=giveaway", {(1, -1)}),
        ("classic 1/1 w ending=draw", {(1, 0)}),
        ("classic 1/24:15 w ending=draw", {(1, -2)}),
    ],
)
def test_in_self_play_the_reward_is_that_of_the_side_that_acted_last(text, results):
    position = nardy.Position.parse(text)
    envs = make_vec(20, rules=position.rules, ending=position.ending, opponent="self")
    found = set()
    for _, rewards, ended, _, infos in run(envs, 12, options={"position": position}):
        assert not rewards[~ended].any()
        found.update(zip(infos["side"][ended], rewards[ended], strict=True))
    assert found == results


def test_in_self_play_an_illegal_action_costs_the_side_that_took_it():
    envs = make_vec(1, opponent="self")
    envs.reset(seed=1, options={"position": "classic 24:14,18/24:15 b"})
    _, rewards, _, _, infos = envs.step([actions.PASS])
    assert (rewards.tolist(), infos["side"].tolist()) == ([-2], [1])


@pytest.mark.parametrize("opponent", ["heuristic", bots.heuristic, "self"])
@pytest.mark.parametrize("limit", [1, 2, 5, None, -1])
def test_episodes_are_truncated_as_by_gymnasiums_own_time_limit(limit, opponent):
    for mode in ("sync", "vector_entry_point"):
        results = run(make_vec(3, opponent=opponent, max_episode_steps=limit, vectorization_mode=mode), 14)
        for step, (_, rewards, ended, truncated, _) in enumerate(results, 1):
            assert truncated.tolist() == [limit not in (None, -1) and step % (limit + 1) == limit] * 3
            assert not (ended | (rewards != 0)).any()


def test_a_truncated_game_shows_where_it_stood_and_then_begins_again():
    limited, free = (run(make_vec(5, side="white", max_episode_steps=limit), 4) for limit in (3, None))
    assert np.array_equal(limited[2][0], free[2][0])
    assert np.array_equal(limited[2][-1]["action_mask"], free[2][-1]["action_mask"])
    assert np.array_equal(limited[3][0][:, :-16], make_vec(5, side="white").reset()[0][:, :-16])


def test_a_copy_keeps_its_limit_and_its_count_of_steps():
    envs = make_vec(2, opponent="self", max_episode_steps=2)
    mask = run(envs, 1)[-1][-1]["action_mask"]
    assert pickle.loads(pickle.dumps(envs)).step(mask.argmax(axis=1))[3].all()


@pytest.mark.parametrize("rules", ["classic", "short", "crazy+koks"])
def test_the_network_as_the_opponent_makes_the_plays_that_it_chooses(rules):
    opponents = ("network", bots.network, bots.Policy(bots.choose), "heuristic")
    named, *same, other = (tuple(run(make_vec(6, rules=rules, opponent=bot), 120)) for bot in opponents)
    assert all(data_equivalence(named, results, exact=True) for results in same)
    assert not data_equivalence(named, other)
    assert final_rewards(named).mean() < -1


@pytest.mark.parametrize("opponent", ["heuristic", "random", bots.heuristic])
@pytest.mark.parametrize(
    ("text", "rewards"),
    [
        ("short 1/bar,6:14 w", {3}),
        ("classic 6:15/1 b", {2}),
        ("classic 24:15/1 w", {-2}),
        ("classic 1/6:15 w ending=giveaway", {-1}),
        ("classic 1/1 w ending=draw", {0}),
        ("crazy 20,19:8,6,5,4,3,2,1/19:9,6,5,4,3,2,1 w", {0}),
    ],
)
def test_rewards_are_the_agents_points(text, rewards, opponent):
    position = nardy.Position.parse(text)
    envs = make_vec(20, rules=position.rules, ending=position.ending, opponent=opponent)
    assert set(final_rewards(run(envs, 12, options={"position": position}))) == rewards


@pytest.mark.parametrize(("rules", "penalty"), [("classic", -2), ("short", -3)])
def test_an_illegal_action_ends_the_game_as_the_worst_loss(rules, penalty):
    env = gymnasium.make("Nardy-v0", rules=rules)
    env.reset(seed=1)
    _, reward, terminated, truncated, info = env.step(actions.PASS)
    assert (reward, terminated, truncated, info["illegal_action"]) == (penalty, True, False, True)
    assert env.step(actions.PASS)[1:3] == (0, True)


def test_the_vector_environment_is_native_and_stays_in_its_spaces():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(make_vec(8, rules="short"))
    assert type(envs.unwrapped).__name__ == "NardyVectorEnv"
    results = run(envs, 200)
    assert all(observations in envs.observation_space for observations, *_ in results)
    assert all(infos["action_mask"].dtype == np.int8 and infos["action_mask"].any(1).all() for *_, infos in results)
    assert not np.shares_memory(results[0][0], results[1][0])
    assert list(envs.return_queue) == final_rewards(results).tolist() != []


def test_a_finished_game_ignores_its_next_action_and_begins_again():
    envs = make_vec(2, side="white")
    first, _ = envs.reset(seed=1)
    _, rewards, ended, _, infos = envs.step([0, 23])
    assert (rewards.tolist(), ended.tolist(), infos["illegal_action"].tolist()) == ([-2, 0], [1, 0], [1, 0])
    again, rewards, ended, _, _ = envs.step([0, infos["action_mask"][1].argmax()])
    assert not rewards.any()
    assert not ended.any()
    assert np.array_equal(again[0, :-16], first[0, :-16])


@pytest.mark.parametrize("rules", RULES)
def test_an_evaluator_plays_as_the_built_in_bot_with_its_values_does(rules):
    built_in, outside = (run(make_vec(6, rules=rules, opponent=bot), 150) for bot in ("heuristic", bots.heuristic))
    assert data_equivalence(tuple(built_in), tuple(outside), exact=True)


def test_the_default_opponent_beats_a_random_agent_and_a_random_one_does_not():
    assert (final_rewards(run(make_vec(200), 250)) < 0).mean() > 0.8
    assert 0.4 < (final_rewards(run(make_vec(200, opponent="random"), 250)) < 0).mean() < 0.6


def test_results_depend_on_the_seed_and_not_on_threads():
    alone, shared = (tuple(run(make_vec(2500, threads=threads), 5)) for threads in (1, 3))
    assert data_equivalence(alone, shared, exact=True)
    assert not np.array_equal(*(make_vec(50).reset(seed=seed)[0] for seed in (1, 2)))


def test_sides_are_drawn_and_the_lots_roll_is_never_a_double():
    observations, _ = make_vec(1000, rules="short").reset(seed=1)
    doubles, is_black = ~observations[:, -10:-4].any(axis=1), observations[:, IS_BLACK] == 1
    assert 0.45 < is_black.mean() < 0.55
    assert not doubles[~is_black].any()
    assert doubles[is_black].mean() == pytest.approx(1 / 6, abs=0.05)


def test_a_copy_plays_on_as_the_original_does():
    env = gymnasium.make("Nardy-v0", side="white", render_mode="ansi").unwrapped
    env.reset(seed=1)
    env.step(23)
    action, picture = env.action_masks().argmax(), env.render()
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    result = env.step(action)
    for other in copies:
        assert other.render() == picture != env.render()
        assert data_equivalence(other.step(action), result, exact=True)


def test_threads_may_share_an_environment():
    envs = make_vec(1500)
    envs.reset(seed=1)
    with ThreadPoolExecutor(4) as pool:
        ended = list(pool.map(lambda _: envs.step(np.full(1500, actions.PASS))[2].all(), range(20)))
    assert sum(ended) == 10


def test_after_an_opponents_error_the_games_need_a_reset():
    envs = make_vec(4, opponent=lambda rows: np.full(len(rows), np.nan), side="black")
    with pytest.raises(bots.EvaluatorError, match="NaN"):
        envs.reset(seed=1)
    with pytest.raises(nardy.NardyError, match="call reset first"):
        envs.step([23] * 4)


def test_an_opponent_may_not_drive_the_environment_that_is_asking_it():
    envs = make_vec(4, opponent=lambda rows: envs.reset(), side="black")
    with pytest.raises(nardy.NardyError, match="an opponent may not"):
        envs.reset(seed=1)


@pytest.mark.parametrize("given", [[23], [23, 51], [23, -1], [[23, 23]], [23, 2**32 + 23]])
def test_actions_outside_the_space_are_refused_and_change_nothing(given):
    envs = make_vec(2, side="white", render_mode="ansi")
    envs.reset(seed=1)
    before = envs.render()
    with pytest.raises(nardy.NardyError, match="action"):
        envs.step(given)
    assert envs.render() == before


@pytest.mark.parametrize(
    ("size", "options", "error"),
    [
        (0, {}, nardy.NardyError),
        (10**12, {}, MemoryError),
        (1, {"side": 2}, nardy.NardyError),
        (1, {"side": []}, nardy.NardyError),
        (1, {"opponent": "gnubg"}, nardy.NardyError),
        (1, {"opponent": None}, TypeError),
        (1, {"opponent": "self", "side": "white"}, nardy.NardyError),
        (1, {"max_episode_steps": 0}, nardy.NardyError),
        (1, {"max_episode_steps": 2**63}, nardy.NardyError),
        (1, {"max_episode_steps": 1.5}, TypeError),
        (1, {"threads": 0}, nardy.NardyError),
        (1, {"rules": "chess"}, nardy.NotationError),
    ],
)
def test_bad_settings_are_refused(size, options, error):
    with pytest.raises(error):
        make_vec(size, **options)
