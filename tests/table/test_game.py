"""Turns, the lot, the cube and the settings of one game."""

import copy
import pickle

import pytest

from nardy_core import RULE_SETS, IllegalPlayError, InvalidRollError, NotationError, Position
from nardy_core.table import Cube, Game, GivenDice, IllegalActionError, SeededDice, Settings, SettingsError, view


def opened(rules="classic", *rolls, **terms):
    """A game in which seat 0 is White, after the first legal play of each roll."""
    game = Game(Settings(rules, **terms), dice=GivenDice(), white=0)
    for roll in rolls:
        game.roll(roll)
        game.play(game.plays()[0])
    return game


@pytest.mark.parametrize("rules", [rules.name for rules in RULE_SETS])
@pytest.mark.parametrize("override", [None, False, True])
def test_the_higher_die_of_the_lot_is_white(rules, override):
    game = Game(Settings(rules, opens_with_lot=override), dice=GivenDice(["4-4", "2-5"]))
    game.throw_lot()
    assert (game.white, game.actor, game.status) == (None, None, "the lot must be thrown")
    game.throw_lot()
    plays_lot = rules in ("sport", "short") if override is None else override
    assert (game.white, game.actor, game.to_play) == (1, 1, (2, 5) if plays_lot else ())
    game.undo()
    assert [str(event) for event in game.history] == ["lot 4-4"]


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"ending": "giveaway", "cube": True}, "giveaway is played without a cube"),
        ({"ending": "giveaway", "mars": True}, "always worth one point"),
        ({"ending": "giveaway", "stake": "checker"}, "always worth one point"),
        ({"stake": "checker", "cube": True}, "without a cube"),
        ({"stake": "checker", "mars": True}, "no multiplier"),
        ({"beavers": True}, "need a cube"),
        ({"jacoby": True}, "needs a cube"),
        ({"automatic_doubles": 1}, "need a cube"),
        ({"cube_limit": 8}, "needs a cube"),
        ({"cube": True, "cube_limit": 12}, "power of two"),
        ({"cube": True, "cube_limit": 10**5000}, "must be from 2"),
        ({"cube": True, "cube_limit": 2, "beavers": True}, "4 or more"),
        ({"cube": True, "jacoby": True, "mars": False}, "needs mars"),
        ({"ending": "sudden"}, "normal, draw or giveaway"),
    ],
)
def test_settings_that_are_refused(terms, message):
    with pytest.raises(SettingsError, match=message):
        Settings(**terms)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"position": Position.start("short")}, "the position is of short"),
        ({"position": Position.parse("classic -/6:15 b")}, "already over"),
        ({"cube": Cube(2, 0)}, "without a cube"),
        ({"settings": Settings(cube=True), "cube": Cube(3, 0)}, "power of two"),
        ({"settings": Settings(cube=True), "cube": Cube(1, 0)}, "no owner"),
        ({"settings": Settings(opens_with_lot=True), "white": 0}, "needs the lot"),
        ({"white": 2}, "white must be"),
        ({"players": ["alone"]}, "two players"),
        ({"players": ["\x1b[2J", "right"]}, "control characters"),
    ],
)
def test_games_that_are_refused(arguments, message):
    with pytest.raises(SettingsError, match=message):
        Game(**arguments)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Settings(cube="no"),
        lambda: Settings(automatic_doubles=True),
        lambda: Game(dice=7),
        lambda: Game(players="ab"),
        lambda: Game(position="classic 24:15/24:15 w"),
        lambda: opened().roll(seat="0"),
        lambda: opened().forfeit(1),
    ],
)
def test_wrong_types(call):
    with pytest.raises(TypeError):
        call()


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (lambda: opened("classic", "65"), "without a cube"),
        (lambda: opened(cube=True), "opening roll"),
        (lambda: opened("gulbar", "65", "11", cube=True), "re-roll"),
        (lambda: opened("crazy-gulbar", "65", "11", cube=True), "must play the owed 2-2-2-2"),
    ],
)
def test_when_there_is_no_double(game, reason):
    with pytest.raises(IllegalActionError, match=reason):
        game().double()


def test_a_double_may_follow_inherited_steps():
    game = opened("gulbar", "66", cube=True)
    assert (game.actor, game.to_play) == (1, (6, 6))
    game.play(game.plays()[0])
    game.double(seat=1)
    assert game.status == "seat 0 must take or drop the double to 2"


def test_only_the_owner_redoubles_and_never_past_the_limit():
    game = opened("classic", "65", cube=True, cube_limit=4, beavers=True)
    game.double()
    game.take()
    with pytest.raises(IllegalActionError, match="the opponent owns the cube"):
        game.double()
    game.roll("21")
    game.play("24/21")
    game.double()
    with pytest.raises(IllegalActionError, match="limit of 4; seat 1 must take or drop"):
        game.beaver()
    game.take()
    game.roll("21")
    game.play("24/21")
    with pytest.raises(IllegalActionError, match="limit of 4"):
        game.double()


def test_a_bad_play_step_roll_or_seat_changes_nothing():
    game = opened()
    for error, call in [(InvalidRollError, game.roll), (InvalidRollError, lambda: game.roll((7, 1)))]:
        with pytest.raises(error):
            call()
    game.roll("65")
    game.step("24/18")
    before = view(game)
    for error, call in [
        (IllegalPlayError, lambda: game.play("24/18 24/19")),
        (IllegalPlayError, lambda: game.step("24/19")),
        (NotationError, lambda: game.play("sideways")),
        (IllegalActionError, game.finish),
        (IllegalActionError, lambda: game.play("24/13", seat=2)),
    ]:
        with pytest.raises(error):
            call()
        assert view(game) == before


def test_a_refused_resignation_leaves_the_roll_to_play():
    game = opened()
    game.roll("65")
    game.resign(seat=1)
    assert (game.actor, game.plays()) == (0, [])
    game.refuse()
    assert game.status == "seat 0 must play 6-5"


def test_a_table_can_be_copied_and_pickled_in_mid_play():
    game = Game(dice=SeededDice(3), white=0)
    game.roll()
    game.step(game.draft.next_steps[0])
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert view(twin) == view(game)
        twin.take_back()
        assert view(twin) != view(game)


def test_a_refusal_says_once_that_the_game_is_over():
    game = Game(white=0, players=("north", "south"))
    game.forfeit("oin")
    with pytest.raises(IllegalActionError, match=r"^cannot play: the game is over: south wins") as refused:
        game.play("24/13")
    assert refused.value.code == "game_over"


@pytest.mark.parametrize(
    ("settings", "cube", "code"),
    [
        (Settings(), Cube(), "no_cube"),
        (Settings(cube=True), Cube(2, 1), "opponents_cube"),
        (Settings(cube=True, cube_limit=2), Cube(2, 0), "cube_limit"),
        (Settings(cube=True), Cube(), "double_after_roll"),
    ],
)
def test_a_late_double_is_blamed_on_the_moment_only_if_an_earlier_one_was_allowed(settings, cube, code):
    game = Game(settings, white=0, cube=cube, position=Position.parse("classic 12:15/12:15 w"))
    game.roll()
    with pytest.raises(IllegalActionError) as refused:
        game.double()
    assert refused.value.code == code
