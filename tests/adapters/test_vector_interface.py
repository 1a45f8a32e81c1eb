"""The native vector environment, against Gymnasium's own over single games."""

import copy

import numpy as np
import pytest

from nardy_core import NardyError

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.vector import AutoresetMode  # noqa: E402
from gymnasium.wrappers import vector as wrappers  # noqa: E402

import nardy_core.adapters.gymnasium  # noqa: E402, F401

GAMES = 4


def both(mode=AutoresetMode.NEXT_STEP, **options):
    native = gymnasium.make_vec("Nardy-v0", GAMES, autoreset_mode=mode, **options)
    return native, gymnasium.make_vec("Nardy-v0", GAMES, "sync", {"autoreset_mode": mode}, **options)


def legal(envs, rng):
    masks = np.array(envs.unwrapped.call("action_masks"))
    return (masks * rng.integers(1, 127, masks.shape)).argmax(axis=1)


def assert_same_infos(ours, theirs):
    """Ours may tell of more games than theirs do."""
    for name in (name for name in theirs if name[0] != "_"):
        told = theirs[f"_{name}"]
        assert ours[f"_{name}"][told].all()
        if name == "final_info":
            assert_same_infos(ours[name], theirs[name])
        else:
            assert np.array_equal(np.stack(ours[name][told]), np.stack(theirs[name][told])), name
    assert np.array_equal(ours.get("_final_obs"), theirs.get("_final_obs"))


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("seed", [7, [5, 2**70, 5, 0]], ids=["one", "list"])
@pytest.mark.parametrize(
    "options",
    [
        {"rules": "hypergammon"},
        {"opponent": "self", "max_episode_steps": 9},
        {"rules": "hypergammon", "match_length": 0},
    ],
    ids=str,
)
def test_it_plays_the_games_that_single_environments_do(mode, seed, options):
    pair, rng, ends = both(mode, **options), np.random.default_rng(1), 0
    ours, theirs = (envs.reset(seed=seed) for envs in pair)
    for _ in range(150):
        assert all(np.array_equal(own, other) for own, other in zip(ours[:-1], theirs[:-1], strict=True))
        assert_same_infos(ours[-1], theirs[-1])
        assert np.array_equal(pair[0].action_masks(), pair[1].call("action_masks"))
        assert pair[0].get_attr("position") == pair[1].get_attr("position")
        over = ours[2] | ours[3] if len(ours) > 2 else np.zeros(GAMES, bool)
        ends += over.sum()
        if mode is AutoresetMode.DISABLED and over.any():
            ours, theirs = (envs.reset(options={"reset_mask": over}) for envs in pair)
        else:
            actions = legal(pair[0], rng)
            ours, theirs = (envs.step(actions) for envs in pair)
    assert ends > GAMES
    assert pair[0].metadata["autoreset_mode"] is mode


def test_a_game_without_a_seed_goes_on_with_its_dice():
    ours, theirs = ([envs.reset(seed=1), envs.reset(seed=[None, 9, None, 9])][1][0] for envs in both(rules="short"))
    assert np.array_equal(ours, theirs)


FOR_ANY_MODE = [
    wrappers.RecordEpisodeStatistics,
    wrappers.DictInfoToList,
    wrappers.NormalizeReward,
    lambda envs: wrappers.ClipReward(envs, -1, 1),
    lambda envs: wrappers.TransformAction(envs, lambda actions: actions),
]
OF_OBSERVATIONS = [
    wrappers.FlattenObservation,
    wrappers.NormalizeObservation,
    lambda envs: wrappers.RescaleObservation(envs, np.float32(-1), np.float32(1)),
]


@pytest.mark.parametrize(
    ("wrap", "mode"),
    [*((wrap, "NextStep") for wrap in FOR_ANY_MODE + OF_OBSERVATIONS), *((wrap, "SameStep") for wrap in FOR_ANY_MODE)],
)
def test_gymnasiums_wrappers_give_the_same_on_both(wrap, mode):
    pair, rng = [*map(wrap, both(mode, rules="hypergammon"))], np.random.default_rng(1)
    for envs in pair:
        envs.reset(seed=3)
    for _ in range(80):
        actions = legal(pair[0], rng)
        ours, theirs = (envs.step(actions) for envs in pair)
        assert all(np.allclose(own, other) for own, other in zip(ours[:-1], theirs[:-1], strict=True))
        if "episode" in theirs[-1]:
            assert all(np.array_equal(ours[-1]["episode"][key], theirs[-1]["episode"][key]) for key in "rl")


def test_attributes():
    native, usual = both(render_mode="ansi")
    for envs in (native, usual):
        envs.reset(seed=1)
        envs.set_attr("note", [*"abcd"])
    for name in ("render", "note", "render_mode", "action_space", "observation_space"):
        assert native.call(name) == usual.call(name) == copy.deepcopy(native).get_attr(name)
    with pytest.raises(AttributeError, match="no 'colour', only action_masks, position"):
        native.get_attr("colour")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda envs: envs.reset(seed=[1, 2]), "one for each of the 4 games"),
        (lambda envs: envs.reset(seed=[1, 2, 3, -4]), "a seed must be"),
        (lambda envs: envs.reset(options={"reset_mask": [1, 0, 0, 0]}), "must be 4 bools"),
        (lambda envs: envs.reset(options={"reset_mask": [True] * 4, "position": "classic 1/1 w"}), "one start"),
        (lambda envs: envs.set_attr("position", None), "cannot be set"),
        (lambda envs: envs.set_attr("note", [1]), "one for each of the 4 games"),
        (lambda envs: [envs.step([50] * 4), envs.step([50] * 4)], "game 0 is over"),
        (lambda envs: both("Sometimes"), "autoreset_mode is one of"),
        (lambda envs: both()[0].reset(options={"reset_mask": [True] * 4}), "call reset first"),
    ],
)
def test_refusals(call, message):
    native, _ = both(AutoresetMode.DISABLED)
    native.reset(seed=1)
    with pytest.raises(NardyError, match=message):
        call(native)
