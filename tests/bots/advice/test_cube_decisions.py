"""Cube decisions and plays for the stakes, against cases worked out by hand."""

from dataclasses import replace

import numpy as np
import pytest

from nardy_core import NardyError, Position, Side, batch, bots
from nardy_core.bots.advice.cube_life import life_of
from nardy_core.ids import MatchState
from nardy_core.position import Variant
from nardy_core.table import Cube, Game, Match, Settings

MONEY = MatchState()


def decision(text, state=MONEY, **options):
    return bots.cube_decision(Position.parse(text), state, **options)


def middle_games(rules, count=12):
    pool = bots.Pool(Position.start(rules), count, seed=3)
    for _ in range(31):
        pool.step(pool.choose("network"))
    return [position for position in batch.unpack(pool.rows) if not position.owed and not position.is_reroll]


def turned_round(text):
    rules, sides, _ = text.split()
    return f"{rules} {'/'.join(reversed(sides.split('/')))} b"


@pytest.mark.parametrize("turn", [str, turned_round])
@pytest.mark.parametrize("depth", [0, 1, 2])
@pytest.mark.parametrize(
    ("points", "winning_rolls", "doubles", "answer"),
    [("4,3", 17, False, "take"), ("5,2", 19, True, "take"), ("6", 27, True, "take"), ("4,1", 29, True, "drop")],
)
def test_the_last_roll_is_doubled_from_a_half_and_taken_from_a_quarter(
    points, winning_rolls, doubles, answer, depth, turn
):
    found, value = decision(turn(f"classic {points}/1 w"), depth=depth), winning_rolls / 18 - 1
    assert (found.no_double, found.take, found.drop) == pytest.approx((value, 2 * value, 1), abs=1e-6)
    assert (found.doubles, found.answer) == (doubles, answer)


def test_a_redouble_makes_three_sixteenths_a_take():
    """After White's 9 misses Black redoubles his own 27 rolls, which is worth the whole cube to him."""
    found = decision("classic 6/6 w")
    assert (found.no_double, found.take) == pytest.approx((0.75 - 0.25, 2 * (0.75 - 0.25)))
    assert sum(found.chances[3:6]) == pytest.approx(3 / 16)
    at_the_limit = decision("classic 6/6 w", MatchState(cube_limit=2))
    assert (at_the_limit.take, at_the_limit.answer) == (pytest.approx(2 * (1 - 2 * 3 / 16)), "drop")


def test_the_owner_keeps_a_cube_that_he_would_turn_from_the_middle():
    """With 19 rolls White is off. Otherwise Black has 27, and with the cube he would win all that is at stake."""
    owned = decision("classic 5,2/6 w", MatchState(cube=2, cube_owner=Side.WHITE))
    assert (owned.no_double, owned.take) == pytest.approx((19 / 36 - 17 / 36 / 2, 2 * (19 - 17) / 36), abs=1e-6)
    assert not owned.doubles
    assert decision("classic 5,2/6 w").doubles


def test_an_underdogs_double_is_beavered():
    found = decision("classic 4,3/1 w", MatchState(beavers=True))
    assert (found.take, found.answer) == (pytest.approx(4 * (17 / 18 - 1), abs=1e-6), "beaver")


@pytest.mark.parametrize("rules", ["classic", "fevga", "short"])
def test_a_long_game_without_mars_has_janowskis_take_point(rules):
    start = Position.start(rules)
    take_point = 0.5 / (2 + life_of(Variant.of(start)).contact / 2)
    for chance, answer in [(take_point + 0.001, "take"), (take_point - 0.001, "drop")]:
        sure = bots.cube_decision(start, depth=0, bot=lambda rows, chance=chance: np.full(len(rows), 1 - 2 * chance))
        assert sure.answer == answer


def test_the_last_roll_in_a_match():
    """At 2-away each, a take decides the match, so it needs what dropping to 2-away against 1-away leaves."""
    won, lost = (bots.match_equity(*aways, rules="classic", white=False) for aways in [(1, 2), (2, 1)])
    found = decision("classic 6/1 w", MatchState(length=5, score=(3, 3)))
    assert found.take == pytest.approx((2 * 0.75 - won - lost) / (won - lost), abs=1e-6)
    assert (found.doubles, found.answer) == (True, "drop")


def test_after_crawford_the_trailer_doubles_at_once_and_the_leader_never():
    for position in middle_games("classic", 4):
        trailing = (3, 6) if position.turn == Side.WHITE else (6, 3)
        found = bots.cube_decision(position, MatchState(length=7, score=trailing), depth=0)
        assert found.take > found.no_double or found.no_double > 1
        assert not bots.cube_decision(position, MatchState(length=7, score=trailing[::-1]), depth=0).doubles


def test_a_certain_mars_is_played_on_unless_it_would_not_count():
    position = Position.parse("classic 1:2/6:15 w")
    assert bots.cube_decision(position).no_double == pytest.approx(2)
    assert not bots.cube_decision(position).doubles
    assert bots.cube_decision(position, MatchState(jacoby=True)).doubles
    assert bots.cube_decision(position, Game(Settings(cube=True, mars=False))).doubles


def test_blacks_last_roll_makes_draws():
    found = decision("classic 1/6 w ending=draw")
    assert (found.no_double, found.take, found.chances[6]) == pytest.approx((0.25, 0.5, 0.75))


@pytest.mark.parametrize("white", [0, 1])
def test_a_table_gives_the_same_stakes_as_a_state(white):
    position = middle_games("short")[0]
    game = Game(Settings("short", cube=True), position=position, white=white, cube=Cube(2, white ^ position.turn))
    state = MatchState(cube=2, cube_owner=position.turn, cube_limit=game.settings.cube_limit)
    assert bots.cube_decision(position, game, depth=1) == bots.cube_decision(position, state, depth=1)


@pytest.mark.parametrize("rules", ["classic", "gulbar", "short"])
def test_without_a_cube_the_stakes_change_no_value(rules):
    position = middle_games(rules)[0]
    plain, staked = (
        dict(bots.rank_plays(position, "2-1", "network", depth=0, state=state))
        for state in (None, MatchState(cube_limit=1))
    )
    assert staked == pytest.approx(plain, abs=1e-5)


@pytest.mark.parametrize("state", [MatchState(length=1), Game(Settings(mars=False))], ids=["last point", "no mars"])
def test_where_mars_does_not_count_only_wins_do(state):
    for position in middle_games("classic", 4):
        plays, values = zip(*bots.rank_plays(position, "4-3", "network", state=state), strict=True)
        wins = bots.chances(batch.pack(play.position for play in plays))[:, :3].sum(axis=1)
        assert values == pytest.approx(2 * wins - 1, abs=1e-5)


def test_the_search_sees_the_opponents_double():
    [(_, value)] = bots.rank_plays(Position.parse("classic 4/4,1 w"), "1-2", "network", depth=1, state=MONEY)[:1]
    assert value == -1


def test_a_stake_per_checker_saves_checkers_in_a_lost_game():
    state = Game(Settings(stake="checker"))
    ranked = bots.rank_plays(Position.parse("classic 6:3,2,1/1 w"), "2-1", "network", depth=1, state=state)
    assert str(ranked[0][0]) == "2/off 1/off"
    assert (ranked[0][1], ranked[-1][1]) == pytest.approx((-3, -5))


def test_giveaway_is_played_to_lose():
    position = Position.parse("classic 3,1/1 w ending=giveaway")
    assert bots.rank_plays(position, "3-1", "network", state=MatchState(length=3))[0][1] == pytest.approx(1)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"length": 5, "score": (5, 1)}, "already over at 5-1"),
        ({"length": 5, "score": (1, 2), "crawford": True}, "one point from winning"),
        ({"length": 5, "score": (4, 4), "crawford": True}, "just one side"),
        ({"length": 5, "score": (4, 2), "crawford": True, "cube": 2, "cube_owner": 0}, "in the Crawford game"),
        ({"length": 5, "cube": 2}, "needs an owner"),
        ({"cube": 8, "cube_owner": 0, "cube_limit": 4}, "past its limit"),
        ({"cube_owner": 0}, "cube"),
    ],
)
def test_an_impossible_score_or_cube_is_refused(fields, message):
    start, state = Position.start("short"), replace(MONEY, **fields)
    with pytest.raises(NardyError, match=message):
        bots.cube_decision(start, state)
    with pytest.raises(NardyError, match=message):
        bots.rank_plays(start, "2-1", state=state)


@pytest.mark.parametrize(
    ("text", "state", "message"),
    [
        ("classic 6/6 w", MatchState(cube=2, cube_owner=Side.BLACK), "White cannot double"),
        ("classic 6/6 w", MatchState(length=3, score=(0, 2), crawford=True), "Crawford"),
        ("classic 6/6 w ending=giveaway", MONEY, "without a cube"),
        ("giul 6:5/6:5 w owed=6,6,6,6", MONEY, "White cannot double"),
        ("classic -/6 b", MONEY, "over"),
        ("classic 6/6 w", Match("short", length=3), "not of the game that this table plays"),
    ],
)
def test_where_no_double_is_possible(text, state, message):
    with pytest.raises(NardyError, match=message):
        decision(text, state)
