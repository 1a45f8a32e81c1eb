"""The networks in the package."""

import json
import pickle
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest

from bots.samples import POINTS, STALEMATE, played, rows_of
from nardy_core import Position, batch, bots
from nardy_core.bots.internal import shipped_path
from nardy_core.bots.networks.history import history_in
from nardy_core.position import Variant

from .samples import GAMES, TRAINED, mixed_rows, unsettled

FINGERPRINTS = Path(__file__).with_name("fingerprints.json")


def fingerprint(rules, ending):
    """Of the judge's chances and of the plays that the scout lets through. The table's floats stay out of it."""
    rows = unsettled(played(rules, ending))
    far_from_home = rows[batch.boards(rows)[:, :, 6:].sum((1, 2)) > 4]
    chosen = bots.choose(far_from_home, np.resize([(6, 1), (3, 3), (4, 2)], (len(far_from_home), 2)))
    return sha256(bots.chances(rows).tobytes() + chosen.tobytes()).hexdigest()[:16]


def test_no_output_has_changed():
    """After new weights, or a change that is meant to alter results, put what this prints in fingerprints.json."""
    found = {f"{rules} {ending}": fingerprint(rules, ending) for rules, ending in GAMES}
    print(json.dumps(found, indent=1))
    assert found == json.loads(FINGERPRINTS.read_text())


@pytest.mark.parametrize(("rules", "ending"), GAMES)
def test_each_beats_the_heuristic(rules, ending):
    # With three checkers, giveaway is nearly all luck.
    games, odds = (4000, 1.08) if (rules, ending) == ("short+hypergammon", "giveaway") else (400, 1.25)
    result = bots.duel(Position.start(rules, ending), "network", "heuristic", games=games, seed=1)
    assert result.wins > odds * result.losses


@pytest.mark.parametrize("ending", ["normal", "giveaway"])
@pytest.mark.parametrize("rules", TRAINED)
def test_each_was_trained_to_the_end_on_its_own_game(rules, ending):
    variant = Variant.of(Position.start(rules, ending))
    history = history_in(shipped_path(variant))
    assert (history.variant, history.is_run_over) == (variant, True)


def test_they_take_16_mb_at_most():
    folder = shipped_path(Variant.of(Position.start())).parent
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 16_000_000


def test_each_row_gets_the_network_of_its_game():
    rows = np.random.default_rng(1).permutation(mixed_rows())
    values, paths = bots.network(rows), np.array([shipped_path(Variant.of(each)) for each in batch.unpack(rows)])
    assert len(set(paths)) == 22
    for path in set(paths):
        assert np.array_equal(values[paths == path], bots.Network.load(path)(rows[paths == path]))


ENTRY_POINTS = {
    "call": lambda bot, start: bot(batch.pack([Position.start("short"), start])),
    "search": lambda bot, start: bots.search(batch.pack([start]), bot),
    "chances": lambda bot, start: bots.chances(batch.pack([start]), bot),
    "choose": lambda bot, start: bots.choose(batch.pack([start]), [(2, 1)], bot),
    "rank_plays": lambda bot, start: bots.rank_plays(start, "21", bot),
    "rollout": lambda bot, start: bots.rollout(start, bot, games=2),
    "judge": lambda bot, start: bots.rollout(start, "random", games=2, truncate=1, judge=bot),
    "duel": lambda bot, start: bots.duel(start, "random", bot, games=2),
    "match": lambda bot, start: bots.duel(start, bots.Player(1, bot=bot), "random", games=1),
    "pool": lambda bot, start: bots.Pool(start, 2).choose(pickle.loads(pickle.dumps(bot))),
}


@pytest.mark.parametrize("use", ENTRY_POINTS.values(), ids=ENTRY_POINTS)
def test_weights_that_know_their_game_refuse_another(use):
    network = bots.Network.load(shipped_path(Variant.of(Position.start("short"))))
    use(network, Position.start("short+nackgammon+no-koks", "draw"))
    for other in (("classic",), ("hypergammon",), ("short", "giveaway")):
        with pytest.raises(bots.WeightsError, match=r"short\.npz was trained for short, so it cannot judge"):
            use(network, Position.start(*other))


def test_the_network_is_the_default_bot():
    position = Position.parse("classic 24:7,20,19:2,18:2,17,6:2/24:8,22,21,16:2,15,14,4 w")
    for call in (
        lambda *bot: bots.rank_plays(position, "6-5", *bot),
        lambda *bot: bots.search(batch.pack([position]), *bot).tolist(),
        lambda *bot: bots.rollout(position, *bot, games=20, seed=1),
    ):
        assert call() == call("network") != call("heuristic")


def test_chances_sum_to_one_and_give_the_value():
    rows = np.concatenate([played(*game) for game in GAMES])
    chances = bots.chances(rows, threads=2)
    assert (chances.dtype, chances.shape, chances.min()) == (np.float32, (len(rows), 7), 0)
    np.testing.assert_allclose(chances.sum(1), 1, atol=1e-6)
    np.testing.assert_allclose(chances @ POINTS, bots.network(rows), atol=1e-6)


def test_finished_games_and_bear_offs_are_exact():
    ends = rows_of("short -/24:15 b", "classic 24:15/- w", "classic -/6 b ending=giveaway", STALEMATE)
    assert np.array_equal(bots.chances(ends), np.eye(7)[[2, 4, 3, 6]])
    rows = np.concatenate([played("short"), played("classic", "draw")])
    rows = rows[bots.bearoff.covers(rows)]
    rolls = np.resize([(2, 1), (5, 2), (1, 1)], (len(rows), 2))
    children, offsets = batch.successors(rows, rolls)
    best = children[batch.best(rows, bots.bearoff.values(children), offsets)]
    playing = np.diff(offsets) > 0
    assert playing.sum() > 20
    for depth in (0, 1):
        np.testing.assert_allclose(bots.chances(rows, depth=depth) @ POINTS, bots.bearoff.values(rows), atol=1e-6)
    assert np.array_equal(bots.choose(rows, rolls)[playing], best[playing])
    # A search makes the natural one of equal plays.
    searched = bots.choose(rows, rolls, depth=1)[playing]
    np.testing.assert_allclose(bots.bearoff.values(searched), bots.bearoff.values(best[playing]), atol=2e-4)


def test_the_draw_ending_is_worth_most_in_a_close_race():
    board = "classic 8:2,6:5,5:4,4:4/8:2,6:5,5:4,4:4 w"
    normal, draw = bots.chances(rows_of(board, f"{board} ending=draw"))
    assert normal[6] == 0
    assert 0.15 < draw[6] < 0.35
    assert draw[3] == pytest.approx(normal[3], abs=0.03)


@pytest.mark.parametrize(
    ("roll", "play"), [("3-1", "8/5 6/5"), ("4-2", "8/4 6/4"), ("6-1", "13/7 8/7"), ("6-5", "24/13")]
)
def test_backgammons_settled_openings(roll, play):
    assert str(bots.rank_plays(Position.start("short"), roll, "network", depth=2, prune=True)[0][0]) == play


def test_backgammon_seldom_ends_in_a_koks():
    result = bots.rollout(Position.start("short"), "network", games=2000, seed=1)
    assert result.white.koks.mean + result.black.koks.mean < 0.02


def test_only_the_weights_of_the_games_that_are_asked_for_are_read():
    code = """
import sys
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
from nardy_core import Position, _capi, batch, bots
bots.rollout(Position.start(), "heuristic", games=2)
print(sum(name.endswith(".npz") for name in opened))
bots.network(batch.pack([Position.start(), Position.start("classic+koks", "draw"), Position.start("hypergammon")]))
print(sum(name.endswith(".npz") for name in opened))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["0", "2"]
