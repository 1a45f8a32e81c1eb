"""Points worked out from the rules, each reached through a real game."""

import pytest

from nardy_core import Position, Side
from nardy_core.table import Action, Cube, Game, GivenDice, IllegalActionError, Settings
from nardy_core.table.internal import Stakes

OIN = "classic 1/6:14 w"
MARS = "classic 1/6:15 w"
KOKS_ON_BAR = "short 1/bar,6:14 w"
KOKS_IN_HOME = "short 1/19,6:14 w"
OWNED = Cube(4, 1)


def game_at(text, *, white=0, turned=None, **terms):
    position = Position.parse(text)
    settings = Settings(position.rules, ending=position.ending, **terms)
    return Game(settings, dice=GivenDice(), white=white, position=position, cube=turned or Cube())


def move(game, roll="6-5"):
    game.roll(roll)
    game.play(game.plays()[0])


@pytest.mark.parametrize("white", [0, 1])
@pytest.mark.parametrize(
    ("text", "terms", "kind", "points"),
    [
        (OIN, {}, "oin", 1),
        (MARS, {}, "mars", 2),
        ("classic 1/24:15 w", {}, "mars", 2),
        ("short 1/18,6:14 w", {}, "mars", 2),
        (KOKS_ON_BAR, {}, "koks", 3),
        (KOKS_IN_HOME, {}, "koks", 3),
        ("short 1/19,6:13 w", {}, "oin", 1),
        (MARS, {"mars": False}, "mars", 1),
        (KOKS_ON_BAR, {"mars": False}, "koks", 1),
        (OIN, {"cube": True, "turned": OWNED}, "oin", 4),
        (MARS, {"cube": True, "turned": OWNED}, "mars", 8),
        (KOKS_IN_HOME, {"cube": True, "turned": Cube(64, 0)}, "koks", 192),
        (MARS, {"cube": True, "turned": OWNED, "mars": False}, "mars", 4),
        (MARS, {"cube": True, "jacoby": True}, "mars", 1),
        (KOKS_ON_BAR, {"cube": True, "jacoby": True}, "koks", 1),
        (MARS, {"cube": True, "jacoby": True, "turned": OWNED}, "mars", 8),
        ("khachapuri 1/6:15 w", {"stake": "checker"}, "mars", 15),
        ("khachapuri 1/6:4,2:3 w", {"stake": "checker"}, "oin", 7),
        (KOKS_ON_BAR, {"stake": "checker"}, "koks", 15),
    ],
)
def test_a_win_on_the_board(text, terms, kind, points, white):
    game = game_at(text, white=white, **terms)
    move(game)
    assert game.result == (white, kind, points, "board")


def test_in_giveaway_the_first_to_finish_loses_one_point():
    game = game_at(f"{MARS} ending=giveaway")
    move(game)
    assert game.result == (1, "giveaway", 1, "board")


@pytest.mark.parametrize(
    ("black", "result"),
    [("2,1", (None, "draw", 0)), ("1:15", (0, "oin", 4)), ("20:15", (0, "mars", 8))],
)
def test_the_last_roll_decides_a_draw_and_a_mars(black, result):
    game = game_at(f"classic 1/{black} w ending=draw", cube=True, turned=OWNED)
    move(game)
    with pytest.raises(IllegalActionError, match="last roll"):
        game.double()
    move(game)
    assert game.result[:3] == result


def test_a_stalemate_scores_nothing():
    game = game_at("crazy 19:9,8,5,4,3,2,1/19:9,6,5,4,3,2,1 w")
    game.roll("2-1")
    game.play("8/6")
    assert game.result == (None, "stalemate", 0, "board")


@pytest.mark.parametrize(
    ("answer", "terms", "points"),
    [("take", {}, 4), ("take", {"jacoby": True}, 4), ("beaver", {"beavers": True}, 8)],
)
def test_a_mars_after_a_double(answer, terms, points):
    game = game_at(MARS, cube=True, **terms)
    game.double()
    getattr(game, answer)()
    move(game)
    assert (game.cube.owner, game.result.points) == (1, points)


def test_a_drop_loses_the_value_before_the_offer():
    game = game_at(MARS, cube=True, turned=Cube(4, 0))
    game.double()
    game.drop()
    assert game.result == (0, "oin", 4, "drop")


@pytest.mark.parametrize(("allowed", "limit", "value"), [(0, 64, 1), (2, 64, 4), (9, 64, 8), (9, 2, 2)])
def test_automatic_doubles_do_not_switch_jacoby_off(allowed, limit, value):
    settings = Settings(cube=True, jacoby=True, automatic_doubles=allowed, cube_limit=limit)
    game = Game(settings, dice=GivenDice(["11", "22", "33", "65", "65"]), position=Position.parse(MARS))
    while game.white is None:
        game.throw_lot()
    move(game)
    assert (game.cube, game.result.kind, game.result.points) == ((value, None), "mars", value)


@pytest.mark.parametrize(
    ("text", "terms", "kind", "points"),
    [
        (MARS, {}, "oin", 1),
        (MARS, {"cube": True, "turned": OWNED}, "mars", 8),
        (MARS, {"cube": True, "jacoby": True}, "mars", 1),
        (KOKS_ON_BAR, {}, "koks", 3),
        (OIN, {"stake": "checker"}, "oin", 14),
    ],
)
def test_a_resignation(text, terms, kind, points):
    game = game_at(text, **terms)
    game.resign(kind, seat=1)
    game.accept(seat=0)
    assert game.result == (0, kind, points, "resignation")


@pytest.mark.parametrize(
    ("text", "terms", "kind"),
    [(MARS, {}, "koks"), (OIN, {}, "mars"), (MARS, {"mars": False}, "mars"), (MARS, {}, "draw")],
)
def test_a_loss_that_cannot_happen_cannot_be_resigned(text, terms, kind):
    with pytest.raises(IllegalActionError, match="can give up oin"):
        game_at(text, **terms).resign(kind, seat=1)


@pytest.mark.parametrize(
    ("text", "named", "kind", "points"),
    [(OIN, None, "oin", 1), (MARS, None, "mars", 2), (KOKS_ON_BAR, None, "koks", 3), (MARS, "oin", "oin", 1)],
)
def test_a_forfeit_costs_the_worst_unless_the_host_says_less(text, named, kind, points):
    game = game_at(text)
    game.forfeit(named, seat=1)
    assert game.result == (0, kind, points, "forfeit")


def test_an_unanswered_double_switches_jacoby_off_and_leaves_the_cube():
    game = game_at(MARS, cube=True, jacoby=True)
    game.double()
    game.forfeit()
    assert game.result == (0, "mars", 2, "forfeit")


def test_a_side_given_as_a_seat_stays_out_of_later_results():
    # Results are remembered, so the cube is one that no other test has.
    stakes = Stakes(Settings(cube=True), Cube(2**20, 1), False)
    for seat in (Side.BLACK, 1):
        result = stakes.after(Action.DOUBLE, seat, None).after(Action.DROP, 0, None).result
        assert repr(result.winner) == "1"
