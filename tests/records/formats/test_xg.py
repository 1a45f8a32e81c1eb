import pytest

from nardy_core import Position
from records.samples import MATCH, facts, found, kept_by_conversion, unreadable
from xg_files import START, Game, match_header, packed, records_of, sample_match, xg_file

SAMPLE = xg_file(match_header(event="Финал"), *sample_match())
RACE = (0, 0, 1, 1, *[0] * 18, -1, -2, 0, 0)


def opened(**terms):
    return Game(**terms).play(1, 31, "8/5 6/5").play(-1, 65, "24/18 18/13")


def test_it_reads_as_the_same_match_in_mat(read):
    games = read(SAMPLE)
    assert facts(games) == facts(read(MATCH))
    assert (games[0].tags, games[0].settings.cube_limit) == ({"Event": "Финал", "EventDate": "2024.03.04"}, 1024)
    assert kept_by_conversion(games)


def test_an_old_file_has_names_in_eight_bits(read):
    old = xg_file(match_header(names=("Игрок один", "Игрок два"), version=8), *sample_match())
    assert read(old)[0].players == ("Игрок один", "Игрок два")
    assert read(old, encoding="cp1252")[0].players[1] == "Èãðîê äâà"


@pytest.mark.parametrize(
    ("game", "points"),
    [
        (opened().double(1, 2, 1).play(1, 21, "13/11 11/10").double(-1, 0), 4),
        (opened().double(1, 2, 2, 1).play(1, 21, "13/11 11/10").double(-1, 0), 8),
        (opened().double(1, 2, 0), 2),
        (opened(automatic_doubles=1).play(1, 21, "13/11 11/10").double(-1, 0), 2),
    ],
    ids=["beaver", "raccoon", "dropped beaver", "automatic double"],
)
def test_the_cube_in_money_play(read, game, points):
    games = read(xg_file(match_header(0, switches=(0, 1, 1)), game.won(-1, points)))
    assert (games[0].result[::2], games[0].settings.jacoby, found(games)) == ((1, points), True, [])
    assert kept_by_conversion(games)


@pytest.mark.parametrize("winner", [1, -1])
def test_a_roll_that_was_not_played_is_followed_by_a_resignation(read, winner):
    game = opened().play(1, 21, "24/20", is_played=False).won(winner, 1, termination=100)
    [read_back] = games = read(xg_file(match_header(), game))
    assert (read_back.kind, read_back.rolls, found(games)) == ("resignation", 3, [])
    assert [turn.after is not None for turn in read_back.turns()] == [True, True, False]
    assert kept_by_conversion(games)


def test_a_writer_that_never_marks_a_play_as_played_loses_none(read):
    game = Game().play(1, 31, "8/5 6/5", is_played=False).play(-1, 65, "24/18 18/13", is_played=False).won(1, 1)
    assert [turn.legal for turn in read(xg_file(match_header(), game))[0].turns()] == [True, True]


@pytest.mark.parametrize(
    ("termination", "points", "kinds"), [(1000, 5, []), (1002, 7, []), (100, None, ["wrong_score"])]
)
def test_a_settlement_is_worth_what_was_agreed(read, termination, points, kinds):
    games = read(xg_file(match_header(0), opened().double(1, 1).won(-1, points or 5, termination)))
    assert (games[0].winner, games[0].points, [kind for _, kind in found(games)]) == (1, points, kinds)
    assert kept_by_conversion(games)


def test_the_crawford_game(read):
    game = opened(score=(4, 0), crawford=True).double(1, 0).won(1, 1)
    games = read(xg_file(match_header(), game))
    assert "Crawford" in games[0].findings[0].message
    assert kept_by_conversion(games)


def test_a_position_that_is_set_up(read):
    game = Game(board=RACE, cube=-2).play(-1, 21, "3/1 2/1").play(1, 65, "3/0 2/0").won(1, 4)
    games = read(xg_file(match_header(), game))
    assert next(games[0].turns()).before == Position.parse("short 3,2:2/3,2 w")
    assert (games[0].white, games[0].result[::2], found(games)) == (1, (0, 4), [])
    assert kept_by_conversion(games)


@pytest.mark.parametrize("player", [1, -1])
@pytest.mark.parametrize(
    "written", [{"play": "24/23"}, {"is_illegal": True}, {"play": "8/5 6/5"}], ids=["moves", "flag", "board alone"]
)
def test_an_illegal_play_and_the_board_that_it_left(read, player, written):
    game = Game().play(player, 31, leaves=(*START[:23], 1, 1, 0), **written).play(-player, 21, "13/11 11/10")
    games = read(xg_file(match_header(), game.play(player, 21, "23/21 21/20").won(1, 1)))
    assert (found(games), games[0].checked) == ([(4, "illegal_play")], True)
    assert next(games[0].turns()).after.checkers(0)[23] == 1
    assert kept_by_conversion(games)


def test_a_game_in_progress(read):
    assert found(read(xg_file(match_header(), opened()))) == [(6, "incomplete")]


def damaged(at):
    return SAMPLE[:at] + bytes([SAMPLE[at] ^ 1]) + SAMPLE[at + 1 :]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAMPLE[:-10], "damaged or truncated"),
        (b"RGMH\0", "damaged or truncated"),
        (damaged(8400), "damaged or truncated"),
        (packed(bytes(2560 * 5000)), "400 times its size"),
        (packed(match_header() * 5000, size=2560), "stated size"),
        (packed(bytes(2560)), "header of a match"),
        (packed(records_of(match_header(), opened())[:-7]), "stated size"),
        (xg_file(match_header(variation=3), opened()), "'LongGammon'"),
        (xg_file(match_header(), opened(score=(-1, 0))), "no possible score"),
        (xg_file(match_header(), Game()), "holds no game"),
        (b"RGMH" + bytes(2**24), "at most 16 MiB"),
    ],
    ids=range(11),
)
def test_what_is_refused(saved, content, cause):
    [message], _ = unreadable(saved(content))
    assert cause in message
