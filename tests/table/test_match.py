"""The score, Crawford and the colours of a match."""

import pytest

from nardy_core import Position, ids, records
from nardy_core.table import Cube, GivenDice, IllegalActionError, Match, Settings, SettingsError, dumps, loads

CUBE = Settings(cube=True)


def win(match, seat, kind="oin"):
    match.game.forfeit(kind, seat=1 - seat)


def test_crawford_is_the_one_game_after_a_player_first_needs_one_point():
    match = Match(CUBE, length=3, white=0)
    seen = []
    for seat in (0, 0, 1, 1):
        win(match, seat)
        seen.append(match.next_game().is_crawford)
    assert seen == [False, True, False, False]
    win(match, 1, "mars")
    assert (match.score, match.winner) == ((2, 4), 1)
    with pytest.raises(IllegalActionError, match="seat 1 wins 4-2"):
        match.next_game()


@pytest.mark.parametrize(
    ("terms", "is_crawford"),
    [
        ({"length": 5, "score": (4, 1)}, True),
        ({"length": 5, "score": (4, 1), "post_crawford": True}, False),
        ({"length": 5, "score": (4, 1), "crawford": False}, False),
        ({"length": 5, "score": (4, 4)}, False),
        ({"length": 1}, False),
    ],
)
def test_a_match_taken_up_in_its_middle(terms, is_crawford):
    game = loads(dumps(Match(CUBE, white=0, **terms))).game
    game.roll()
    game.play(game.plays()[0])
    assert (game.is_crawford, "double" in game.actions()) == (is_crawford, not is_crawford)


def test_a_drawn_game_scores_nothing_and_uses_up_crawford():
    position = Position.parse("classic 1/1 w ending=draw")
    match = Match(Settings(ending="draw", cube=True), length=3, score=(2, 0), white=0, position=position)
    for _ in range(2):
        match.game.roll()
        match.game.play("1/off")
    assert (match.score, match.game.result.kind, match.game.is_crawford) == ((2, 0), "draw", True)
    assert not match.next_game().is_crawford
    assert match.game.position == position


@pytest.mark.parametrize(
    ("rules", "colours", "white"), [("classic", None, 0), ("classic", "lot", None), ("short", None, None)]
)
def test_colours_in_the_second_game(rules, colours, white):
    match = Match(rules, colours=colours, dice=GivenDice(["1-6"]))
    match.game.throw_lot()
    win(match, 0)
    assert match.next_game().white == white


def test_undo_takes_back_the_points_until_the_next_game():
    match = Match(length=1, white=0)
    win(match, 0)
    match.game.undo()
    assert (match.score, match.is_over) == ((0, 0), False)
    session = Match(white=0)
    win(session, 0)
    session.next_game()
    with pytest.raises(IllegalActionError, match="moved on"):
        session.games[0].undo()
    with pytest.raises(IllegalActionError, match="seat 1 must roll"):
        session.next_game()


@pytest.mark.parametrize(("length", "status"), [(9, "seat 0 wins by forfeit"), (2, "seat 0 wins 2-0")])
def test_forfeiting_the_match(length, status):
    match = Match(length=length)
    match.forfeit(seat=1)
    assert loads(dumps(match)).status == match.status == f"the match is over: {status}"


@pytest.mark.parametrize(
    ("settings", "terms", "message"),
    [
        (Settings(cube=True, beavers=True), {"length": 5}, "money play"),
        (Settings(cube=True, jacoby=True), {"length": 5}, "money play"),
        (Settings(cube=True, automatic_doubles=1), {"length": 5}, "money play"),
        (CUBE, {"crawford": True}, "for a match"),
        ("classic", {"length": 5, "crawford": True}, "needs a cube"),
        ("short", {"colours": "swap"}, "cannot swap"),
        ("classic", {"length": 5, "score": (5, 0)}, "already over"),
        (CUBE, {"length": 5, "post_crawford": True}, "one point from winning"),
        ("classic", {"length": -1}, "length must be"),
    ],
)
def test_matches_that_are_refused(settings, terms, message):
    with pytest.raises(SettingsError, match=message):
        Match(settings, **terms)


def test_a_match_goes_on_from_an_id_with_its_cube():
    position, state = ids.read("XGID=-b----E-C---eE---c-e----B-:1:-1:1:00:2:1:0:7:10")
    terms = {"length": state.length, "score": state.score, "position": position, "white": 0}
    match = Match(Settings("short", cube=True), cube=Cube(state.cube, state.cube_owner), dice=GivenDice(), **terms)
    match.game.roll("31")
    match.game.play("8/5 6/5")
    match.game.double()
    match.game.drop()
    assert (match.score, match.next_game().cube) == ((2, 3), Cube())
    again = loads(dumps(match))
    assert (again.score, again.games[0].cube, dumps(again)) == ((2, 3), Cube(2, 1), dumps(match))
    assert {decision.cube for decision in records.review(match, depth=0).decisions} == {Cube(2, 1)}


@pytest.mark.parametrize("cube", [None, Cube(), Cube(2, 1)])
def test_a_given_cube_leaves_later_games_their_usual_start(cube, tmp_path):
    position = Position.parse("classic 3,2/2:2 w")
    match = Match(CUBE, length=7, position=position, white=0, cube=cube)
    match.game.resign("oin", seat=0)
    match.game.accept()
    for each in (loads(dumps(match)), match):
        assert each.next_game().position == (position if cube is None else Position.start("classic"))
    assert dumps(loads(dumps(match))) == dumps(match)
    (tmp_path / "match.jsonl").write_text(dumps(match))
    assert [game.findings for game in records.read(tmp_path / "match.jsonl")] == [[], []]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cube": Cube(2)}, "needs an owner"),
        ({"cube": Cube(2, 0), "score": (4, 0)}, "in the Crawford game"),
        ({"cube": Cube(3, 0)}, "power of two"),
    ],
)
def test_a_cube_that_no_match_could_have_is_refused(options, message):
    with pytest.raises(SettingsError, match=message):
        Match(CUBE, length=5, **options)
