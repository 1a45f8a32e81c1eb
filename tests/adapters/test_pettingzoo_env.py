"""The PettingZoo environment, on the real package."""

import copy
import pickle

import numpy as np
import pytest

import nardy_core as nardy

pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, render_test, seed_test

from nardy_core.adapters.pettingzoo import env, raw_env

RULES = [rules.name for rules in nardy.RULE_SETS]

pytestmark = [
    # The checker excuses only PettingZoo's own games from these, by name.
    pytest.mark.filterwarnings("ignore:Observation is not a NumPy array"),
    pytest.mark.filterwarnings("ignore:Observation space for each agent probably"),
]


def play_first_actions(game):
    """Returns who acted, in order, and each agent's last reward."""
    actors, rewards = [], {}
    for agent in game.agent_iter():
        observation, rewards[agent], terminated, _, _ = game.last()
        if not terminated:
            actors.append(agent)
        game.step(None if terminated else observation["action_mask"].argmax())
    return actors, rewards


@pytest.mark.parametrize("rules", RULES)
def test_api_test_and_seed_test_pass(rules):
    api_test(env(rules=rules), num_cycles=1000)
    seed_test(lambda: env(rules=rules), num_cycles=50)


def test_it_renders_the_half_made_play(capsys):
    render_test(env)
    assert capsys.readouterr().out
    game = env(render_mode="ansi")
    game.reset(seed=1)
    before = game.render()
    game.step(23)
    assert game.unwrapped.position == nardy.Position.start()
    assert game.render() != before


@pytest.mark.parametrize(
    ("text", "actors", "rewards"),
    [
        ("short 1/bar,6:14 w", ["player_0"], (3, -3)),
        ("classic 6:15/1 b", ["player_1"], (-2, 2)),
        ("classic 1/6:15 w ending=giveaway", ["player_0"], (-1, 1)),
        ("classic 1/1 w ending=draw", ["player_0", "player_1"], (0, 0)),
    ],
)
def test_rewards_are_the_points(text, actors, rewards):
    position = nardy.Position.parse(text)
    game = env(rules=position.rules, ending=position.ending)
    game.reset(seed=1, options={"position": position})
    assert play_first_actions(game) == (actors, {"player_0": rewards[0], "player_1": rewards[1]})


def test_only_the_selected_agent_has_legal_actions():
    game = env()
    game.reset(seed=1)
    assert [game.observe(agent)["action_mask"].any() for agent in game.agents] == [True, False]


@pytest.mark.parametrize(("rules", "has_doubles"), [("classic", True), ("sport", False), ("short", False)])
def test_the_lots_roll_is_never_a_double(rules, has_doubles):
    game, smaller_faces = raw_env(rules=rules), []
    for seed in range(60):
        game.reset(seed=seed)
        smaller_faces.append(game.observe("player_0")["observation"][-10:-4].sum())
    assert (0 in smaller_faces) == has_doubles


def test_an_illegal_action_loses_when_wrapped_and_is_an_error_when_bare():
    wrapped, bare = env(rules="short"), raw_env(rules="short")
    wrapped.reset(seed=1)
    wrapped.step(0)
    assert all(wrapped.terminations.values())
    assert wrapped.rewards["player_0"] == -3
    bare.reset(seed=1)
    with pytest.raises(nardy.IllegalPlayError, match="no checker to move"):
        bare.step(0)
    assert not any(bare.terminations.values())


def test_a_copy_plays_on_as_the_original_does():
    game = raw_env(rules="giul")
    game.reset(seed=1)
    game.step(np.int32(23))
    first, second = copy.deepcopy(game), pickle.loads(pickle.dumps(game))
    assert play_first_actions(first) == play_first_actions(second) == play_first_actions(game)
    assert first.position == second.position == game.position


def test_bad_settings_are_refused():
    with pytest.raises(nardy.NardyError, match="render_mode"):
        env(render_mode="rgb_array")
    with pytest.raises(nardy.NardyError, match="the agents are"):
        raw_env().observe("white")
    with pytest.raises(TypeError, match="options are a dict"):
        env().reset(options=5)
    with pytest.raises(nardy.NardyError, match="the game is over"):
        env().reset(options={"position": "classic -/1 b"})


def test_pettingzoo_makes_it_by_its_name():
    made = pytest.importorskip("pettingzoo").make("aec", "nardy-v0", rules="fevga")
    made.reset(seed=1)
    assert (made.unwrapped.position.rules, made.agent_selection) == ("fevga", "player_0")
