"""Duels with the cube and the score, which the engine plays."""

import pytest

from bots.samples import RULES, pip_lead
from nardy_core import NardyError, Position, bots
from nardy_core.table import Settings

LAST_ROLL = Position.parse("classic 5,2/1 w")


@pytest.mark.parametrize("length", [0, 5])
@pytest.mark.parametrize("rules", RULES)
def test_equal_bots_on_mirrored_dice_come_out_even(rules, length):
    result = bots.duel(Position.start(rules), "network", "network", games=12, seed=1, match_length=length)
    assert (result.wins, result.losses, result.points) == (6, 6, (0, 0))


@pytest.mark.parametrize("length", [0, 3])
@pytest.mark.parametrize("bot", ["heuristic", "random", pip_lead])
def test_threads_change_nothing_and_progress_counts_whole_contests(bot, length):
    ended, terms = [], {"games": 41, "seed": 1, "match_length": length}
    alone = bots.duel(Position.start("short"), "network", bot, **terms)
    assert bots.duel(Position.start("short"), "network", bot, threads=3, on_progress=ended.append, **terms) == alone
    assert sum(ended) == 41
    assert alone.win_rate > 0.6
    assert length or alone.points.mean > 1


@pytest.mark.parametrize(
    ("text", "settings", "points"),
    [
        ("classic 5,2/1 w", Settings(cube=True), 2),  # A double, and a take.
        ("classic 4/1 w", Settings(cube=True), 1),  # A drop.
        ("classic 1/12:15 w", Settings(cube=True), 2),  # Too good.
        ("classic 1/12:15 w", Settings(cube=True, jacoby=True), 1),
        ("classic 1/12:15 w", Settings(stake="checker"), 15),
    ],
)
def test_a_single_game_pays_as_its_stakes_say(text, settings, points):
    duels = [
        bots.duel(Position.parse(text), "network", "network", games=1, seed=n, settings=settings) for n in range(9)
    ]
    assert {abs(duel.points.mean) for duel in duels} == {points}


def test_the_engine_and_the_table_agree_on_what_the_cube_is_worth():
    start, terms = Position.start("hypergammon"), {"seed": 1, "match_length": 0}
    native = bots.duel(start, "network", "heuristic", games=20_000, **terms).points
    at_tables = bots.duel(start, bots.Player(3), "heuristic", games=600, **terms).points
    assert native.mean == pytest.approx(at_tables.mean, abs=3.5 * at_tables.error)
    assert native.mean > bots.duel(start, "network", "heuristic", games=20_000, seed=1).points.mean + 0.1


@pytest.mark.parametrize("bot", ["random", bots.Player(3)])
def test_a_match_that_nobody_can_win_is_drawn(bot):
    start = Position.parse("classic 1/1 w ending=draw")
    assert bots.duel(start, bot, "random", games=2, settings=Settings(ending="draw"), match_length=3).draws == 2


def test_automatic_doubles_are_played_at_a_table():
    settings = Settings(cube=True, automatic_doubles=3)
    duels = [bots.duel(LAST_ROLL, "network", "network", games=1, seed=n, settings=settings) for n in range(30)]
    assert {2, 4} <= {abs(duel.points.mean) for duel in duels}


@pytest.mark.parametrize(("settings", "error"), [("classic", TypeError), (Settings("short"), NardyError)])
def test_settings_must_be_for_the_game(settings, error):
    with pytest.raises(error, match="settings"):
        bots.duel(LAST_ROLL, "network", "network", settings=settings)
