"""Episodes with the cube and the score. A table follows each action of the native games, and must agree."""

import copy
import pickle

import numpy as np
import pytest

from nardy_core import IllegalPlayError, NardyError, Position, actions, bots
from nardy_core.table import Action, Game, GivenDice, Match, Settings

gymnasium = pytest.importorskip("gymnasium")

from nardy_core.adapters.gymnasium import NardyEnv, NardyVectorEnv  # noqa: E402

CUBE = (Action.ROLL, Action.DOUBLE, Action.TAKE, Action.DROP, Action.BEAVER)
# Short games, with every kind of result.
STARTS = {
    "classic": "classic 4,3,2/9,6:3,1:11 w",
    "gulbar": "gulbar 6,5,4,3/6,5,4,3 w ending=draw",
    "khachapuri": "khachapuri 6,5:2,4,3/8,6,5,4,3 b",
}
TERMS = [
    (0, {"cube": True}),
    (0, {"cube": True, "beavers": True, "jacoby": True, "cube_limit": 8}),
    (0, {"stake": "checker"}),
    (5, {"cube": True, "cube_limit": 4}),
    (7, {"cube": True, "mars": False}),
    (9, {"stake": "checker"}),
]


def random_action(mask, random):
    """Drops are rare, so that the cube climbs."""
    weights = mask * np.where(np.arange(len(mask)) == actions.DROP, 0.15, 1)
    return random.choice(len(mask), p=weights / weights.sum())


def dice_in(observation):
    larger, smaller = observation[-24:-18], observation[-18:-12]
    return 1 + int(larger.argmax()), 1 + int((smaller if smaller.any() else larger).argmax())


@pytest.mark.parametrize(("length", "terms"), TERMS)
@pytest.mark.parametrize("rules", STARTS)
def test_the_engine_plays_by_the_rules_of_a_table(rules, length, terms):
    start, random = Position.parse(STARTS[rules]), np.random.default_rng(1)
    settings = Settings(rules, ending=start.ending, **terms)
    env = NardyEnv(rules=rules, ending=start.ending, opponent="self", match_length=length, settings=settings)
    for seed in range(25):
        observation, info = env.reset(seed=seed, options={"position": start})
        white, ended = int(info["seat"] ^ info["side"]), False
        table = (Match if length else Game)(
            settings, position=start, white=white, dice=GivenDice(), **({"length": length} if length else {})
        )
        while not ended:
            game = (table.next_game() if table.game.result else table.game) if length else table
            mask, seat, side = info["action_mask"], int(info["seat"]), int(info["side"])
            assert (env.position, seat, side) == (game.position, game.actor, game.actor ^ game.white)
            needs = [1 / (length - table.score[each]) for each in (seat, 1 - seat)] if length else [0, 0]
            stakes = [np.log2(game.cube.value) / 4, game.cube.owner == seat, game.cube.owner == 1 - seat, *needs]
            assert observation[-8:-2].tolist() == pytest.approx(np.array([*stakes, game.is_crawford], float))
            if not game.to_play and {Action.DOUBLE, Action.TAKE} & {*game.actions()}:
                assert mask.tolist() == [0] * actions.COUNT + [action in game.actions() for action in CUBE]
                action = random_action(mask, random)
                observation, reward, ended, _, info = env.step(action)
                if action != actions.NO_DOUBLE:
                    getattr(game, CUBE[action - actions.COUNT])()
                else:
                    game.roll(dice_in(observation))
                continue
            if not game.to_play:
                game.roll(dice_in(observation))
            roll = game.to_play[:2] if not game.position.owed else game.to_play[:1] * 2
            if not game.draft.next_steps:
                observation, reward, ended, _, info = env.step(actions.PASS)
            while game.draft.next_steps:
                assert not info["action_mask"][actions.COUNT :].any()
                action = random_action(info["action_mask"], random)
                observation, reward, ended, _, info = env.step(action)
                game.step(actions.decode(action, roll))
            game.finish()
        winner, points = (table.winner, 1) if length else (game.result.winner, game.result.points)
        assert winner is not None or not length
        assert reward == (points if winner == seat else -points)


@pytest.mark.parametrize("opponent", ["network", "random", lambda rows: bots.heuristic(rows)])
@pytest.mark.parametrize("length", [0, 3])
def test_many_episodes_against_a_bot_survive_a_copy(opponent, length):
    envs = NardyVectorEnv(16, rules="short", opponent=opponent, match_length=length, threads=2)
    observations, infos = envs.reset(seed=1)
    assert (observations.shape, infos["action_mask"].shape) == ((16, 222), (16, actions.COUNT_WITH_CUBE))

    def play(envs, masks, steps):
        random, rewards, taken = np.random.default_rng(1), [], set()
        for _ in range(steps):
            chosen = [random_action(mask, random) for mask in masks]
            observations, reward, ended, _, infos = envs.step(chosen)
            assert envs.observation_space.contains(observations)
            assert not infos["illegal_action"].any()
            masks = infos["action_mask"]
            rewards += reward[ended].tolist()
            taken |= {*chosen}
        return masks, rewards, taken

    masks, *_ = play(envs, infos["action_mask"], 150)
    twin = pickle.loads(pickle.dumps(envs)) if isinstance(opponent, str) else copy.deepcopy(envs)
    _, rewards, taken = play(envs, masks, 300)
    assert rewards == play(twin, masks, 300)[1]
    assert {actions.NO_DOUBLE, actions.DOUBLE, actions.TAKE} <= taken
    assert (max(map(abs, rewards)) == 1) == bool(length)
    assert opponent != "network" or np.mean(rewards) < -0.5


@pytest.mark.parametrize(("length", "cost"), [(0, 128), (3, 1)])
def test_a_cube_action_that_is_not_open_costs_the_most(length, cost):
    env = NardyEnv(match_length=length, side="white")
    env.reset(seed=1)
    with pytest.raises(IllegalPlayError, match="from 0 to 55"):
        env.step(56)
    _, reward, ended, _, info = env.step(actions.DOUBLE)
    assert (reward, ended, info["illegal_action"]) == (-cost, True, True)


def test_gymnasiums_own_check():
    from gymnasium.utils.env_checker import check_env

    env = gymnasium.make("Nardy-v0", match_length=3).unwrapped
    check_env(env, skip_render_check=True)
    assert env.action_space.n == 56


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"settings": Settings("short")}, "settings are for short"),
        ({"settings": Settings(cube=True, automatic_doubles=1)}, "throws no lot"),
        ({"settings": Settings(cube=True, jacoby=True), "match_length": 3}, "for money play"),
        ({"match_length": -1}, "match_length"),
    ],
)
def test_bad_terms_are_refused(options, message):
    with pytest.raises(NardyError, match=message):
        NardyEnv(**options)


@pytest.mark.parametrize("length", [0, 3])
@pytest.mark.parametrize("rules", ["short", "giul"])
def test_two_agents_play_for_stakes(rules, length):
    pytest.importorskip("pettingzoo")
    from nardy_core.adapters import pettingzoo

    env, random, taken = pettingzoo.env(rules=rules, match_length=length), np.random.default_rng(1), set()
    for seed in range(3):
        env.reset(seed=seed)
        rewards = []
        for agent in env.agent_iter():
            observation, reward, ended, _, _ = env.last()
            assert env.observation_space(agent).contains(observation)
            rewards += [reward] * ended
            action = None if ended else random_action(observation["action_mask"], random)
            taken.add(action)
            env.step(action)
        assert sum(rewards) == 0
        assert abs(rewards[0]) == 1 if length else abs(rewards[0]) >= 1
    assert {actions.NO_DOUBLE, actions.DOUBLE, actions.TAKE} <= taken


def test_both_environments_show_a_double_alike():
    pytest.importorskip("pettingzoo")
    from nardy_core.adapters import pettingzoo

    options = {"position": STARTS["classic"]}
    ours, theirs = NardyEnv(opponent="self", match_length=5), pettingzoo.raw_env(match_length=5)
    observation, info = ours.reset(seed=1, options=options)
    theirs.reset(seed=1, options=options)
    for action in (actions.DOUBLE, actions.TAKE):
        seen = theirs.observe(theirs.agent_selection)
        assert np.array_equal(seen["observation"], observation)
        assert np.array_equal(seen["action_mask"], info["action_mask"])
        with pytest.raises(IllegalPlayError, match="not open"):
            theirs.step(3)
        theirs.step(action)
        observation, _, _, _, info = ours.step(action)
