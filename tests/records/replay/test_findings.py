"""What is reported, what is not, and how the replay goes on."""

import hashlib

import pytest

from nardy_core import records, table
from records.samples import MATCH, found, game_text

OPENING = ("31: 8/5 6/5", "65: 24/13")
END = ("Wins 1 point", "")


@pytest.mark.parametrize(
    ("play", "rule"),
    [
        ("42: 13/8 13/11", "the steps do not fit the dice"),
        ("42: 13/9", "as many dice as possible must be played"),
        ("42: Cannot Move", "as many dice as possible must be played"),
        ("42: 13/9 6/8", "only forwards"),
    ],
)
def test_the_game_goes_on_from_an_illegal_play(read, play, rule):
    [game] = read(game_text(OPENING, (play, "21: 13/10"), ("21: 24/21", ""), END))
    [finding] = game.findings
    assert (finding.line, finding.game, finding.kind) == (6, 1, "illegal_play")
    assert rule in finding.message
    assert [turn.legal for turn in game.turns()] == [True, True, False, True, True]
    assert game.checked


def test_the_board_is_the_one_that_was_played(read):
    [game] = read(game_text(OPENING, ("42: 6/1", "21: 25/22"), END))
    illegal = list(game.turns())[2]
    assert (illegal.after.checkers(0)[1], illegal.after.checkers(1)[25]) == (1, 1)
    assert found([game]) == [(6, "illegal_play")]


@pytest.mark.parametrize("play", ["42: 20/16 20/18", "51: 24/19 24/23"])
def test_an_impossible_play_leaves_the_rest_unchecked(read, play):
    first, second = read(game_text(OPENING, (play, "21: 2/1"), END) + game_text(OPENING, END))
    assert found([first, second]) == [(6, "illegal_play")]
    assert [turn.legal for turn in first.turns()] == [True, True, None, None]
    assert (first.checked, first.rolls, first.kind, first.winner, second.checked) == (False, 4, "unchecked", 0, True)


def test_a_misprint_is_one_illegal_play_and_not_many(read):
    [game] = read(game_text(OPENING, ("42: 13/10 13/11", "21: 13/10"), ("21: 9/6", ""), END))
    assert found([game]) == [(6, "illegal_play"), (7, "incomplete")]


@pytest.mark.parametrize(
    "row",
    [
        ("42:", "21: 13/10"),
        ("42: ???", "21: 13/10"),
        ("42: 13/9 1?/11", "21: 13/10"),
        ("", "21: 13/10"),
        ("junk", "21: 13/10"),
        ("42: 13/9 13/11", "13/10"),
    ],
)
def test_a_lost_play_is_no_illegal_play(read, row):
    [game] = read(game_text(OPENING, row, ("21: 9/6", "21: 10/7"), END))
    assert found([game]) == [(6, "incomplete")]
    assert not game.checked


def test_a_lost_row_is_no_illegal_play(read, tmp_path):
    text = game_text(OPENING, ("42: 13/9 13/11", "21: 13/10"), ("21: 9/6", "21: 10/7"), END).splitlines(keepends=True)
    del text[5]
    games = read("".join(text))
    assert found(games) == [(6, "incomplete")]
    for name in ("copy.mat", "copy.jsonl"):
        records.write(games, tmp_path / name)
        assert [kind for _, kind in found(records.read(tmp_path / name))] == ["incomplete"]


def test_a_move_that_could_hit_either_of_two_blots_is_no_illegal_play(read):
    [game] = read(game_text(("43: 24/20 24/21", "21: 6/3"), ("21: 13/10", ""), END))
    assert found([game]) == [(5, "incomplete")]


def test_a_skipped_turn_is_illegal_once_the_rest_proves_it(saved):
    line = (
        '{"format":"nardy-table","version":1,"settings":{"rules":"short"},'
        '"games":[{"position":"short 2/6:2 w","events":["0 2-1","1 2-1: 6/3","0 2-1: 2/off"]}]}'
    )
    [game] = records.read(saved(line))
    assert (found([game]), game.winner) == ([(1, "illegal_play")], 0)


def test_a_forced_play_need_not_be_written(read):
    line = (
        '{"format":"nardy-table","version":1,"settings":{"rules":"short"},'
        '"games":[{"position":"short 6/6:2 w","events":["0 2-1","1 2-1: 6/3","0 2-1: 3/off"]}]}'
    )
    [game] = read(line)
    assert (found([game]), game.winner, [turn.legal for turn in game.turns()]) == ([], 0, [True] * 3)


def test_a_pass_need_not_be_written(read):
    rows = ("31: 8/5 6/5", "64: 24/18 13/9"), ("61: 13/7* 8/7", "66:"), ("21: 13/10", "43: 25/22 13/9"), END
    written, omitted = read(game_text(*rows)), read(game_text(*rows).replace("66:", ""))
    assert found(written + omitted) == []
    assert list(written[0].turns())[-1].after == list(omitted[0].turns())[-1].after


@pytest.mark.parametrize("flipped", [False, True])
def test_a_play_that_the_record_calls_illegal(read, flipped):
    board = [0, -1, 0, 0, 0, 2, 4, 0, 3, 0, 0, 0, -6, 4, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]
    fields = ";".join(map(str, [-count for count in board[::-1]] if flipped else board))
    cell = f"42: Illegal play (0;0;0;1;0;north;south;0;0;0;1;0;{fields};0;0;) "
    [game] = read(game_text(OPENING, (cell, "21: 13/10"), END))
    assert (found([game]), game.checked) == ([(6, "illegal_play")], True)
    assert list(game.turns())[2].after.checkers(0) == {24: 2, 13: 4, 8: 3, 6: 4, 5: 2}


@pytest.mark.parametrize(
    ("header", "rows", "rule"),
    [
        ("", [("Doubles => 2", "Takes"), ("21: 13/10", "21: 13/10"), ("Doubles => 4", "Drops")], "opponent owns"),
        ("7 point match", [("Doubles => 4", "Drops")], "goes to 2, not to 4"),
        ("7 point match", [("Doubles => 2", "Beavers => 4")], "without beavers"),
        ('; [CubeLimit "2"]', [("Doubles => 2", "Takes"), ("21: 13/10", "Doubles => 4")], "limit of 2"),
        ("", [("Takes", "")], "no double has been offered"),
        ("", [("Doubles => 2", ""), ("21: 13/10", "")], "not answered"),
        ("", [("Doubles => 2", ""), ("Takes", "")], "opponent's turn to answer"),
        ("", [("Doubles => 2", ""), ("Drops", "")], "opponent's turn to answer"),
    ],
)
def test_illegal_cube_actions(read, header, rows, rule):
    [game] = read(game_text(OPENING, *rows, header=header))
    [finding] = [finding for finding in game.findings if finding.kind == "illegal_cube"]
    assert rule in finding.message


@pytest.mark.parametrize(
    "rows",
    [
        [("Doubles => 2", "Beavers => 4"), ("21: 13/10", "Doubles => 8"), ("Drops", "Wins 4 points")],
        [("Doubles => 2", "Doubles => 4"), ("Takes", ""), ("21: 13/10", "Doubles => 8"), ("Drops", "Wins 4 points")],
        [("Doubles => 2", "Beavers => 4"), ("Raccoons => 8", ""), ("21: 13/10", "Doubles"), ("Drops", "Wins 8 points")],
        [("21: 13/10", "Doubles => 4"), ("Drops", "Wins 2 points")],
    ],
    ids=["beaver", "beaver as a double", "raccoon", "automatic double"],
)
def test_the_cube_in_money_play(read, rows):
    [game] = read(game_text(OPENING, *rows))
    assert (game.findings, game.result[::2]) == ([], game.written_result)


def test_the_crawford_game(read):
    three_points = MATCH.replace("5 point", "3 point")
    assert found(read(three_points)) == [(22, "illegal_cube")]
    assert found(read(three_points.replace('"On"', '"Off"'))) == []
    # Where the file begins one point from the end, the Crawford game may lie before it.
    assert found(read("3 point match\n" + MATCH[MATCH.index(" Game 2") :])) == []


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("Wins 1 point", "Wins 2 points", 23),
        ("      Wins 1 point", " " * 34 + "Wins 1 point", 23),
        ("south : 2", "south : 3", 18),
    ],
)
def test_a_wrong_score(read, old, new, line):
    games = read(MATCH.replace(old, new))
    assert found(games) == [(line, "wrong_score")]
    assert (games[1].winner, games[1].points) == (0, 1)


def test_points_may_be_capped_or_forfeit_the_match_but_not_be_nonsense(read):
    rows = OPENING, ("Doubles => 2", "Takes"), ("21: 13/10", "Doubles => 4"), ("Drops", "Wins 1 point")
    assert found(read(game_text(*rows, header="5 point match", score=(0, 4)))) == []
    assert found(read(game_text(OPENING, ("Wins 7 points", ""), header="7 point match"))) == []
    [game] = read(game_text(OPENING, ("Wins 4016 point", "")))
    assert (found([game]), game.points, game.written_result) == ([(6, "wrong_score")], None, (0, 4016))


def test_an_unnamed_jacoby_rule_is_told_by_the_score(read, tmp_path):
    mars = next(game for game in records.selfplay(30, rules="short", seed=1) if game.kind == "mars")
    records.write([mars], tmp_path / "mars.mat")
    text = (tmp_path / "mars.mat").read_text().replace('; [CubeLimit "1"]\n', "").replace("Wins 2", "Wins 1")
    assert [kind for _, kind in found(read(text))] == ["wrong_score"]
    [game] = read(text.replace('; [Jacoby "Off"]', ""))
    assert (game.findings, game.settings.jacoby, game.points) == ([], True, 1)


SEED = bytes(range(32))


def seeded(opening, *rows, seed=SEED, lot="6-3"):
    tags = {
        "Variation": "Long Narde",
        "Dice Formula": "narde-hmac-sha256-v1",
        "Dice Seed Hash": hashlib.sha256(SEED).hexdigest(),
        "Dice Seed": seed.hex(),
        "Opening Dice": opening,
        "Opening Roll": lot,
    }
    return game_text(*rows, END, header="\n".join(f'; [{name} "{value}"]' for name, value in tags.items()))


@pytest.mark.parametrize(("opening", "first"), [("fresh", "35: 24/16"), ("carried", "63: 24/15")])
def test_verifiable_dice(read, saved, tmp_path, opening, first):
    rows = (first, "64: 24/14"), ("23: 24/19", "")
    assert records.analyze(saved(seeded(opening, *rows))).to_dict()["games_with_seed"] == 1
    assert found(read(seeded(opening, *rows))) == []
    assert found(read(seeded(opening, *rows, lot="6-4"))) == [(8, "wrong_dice")]
    assert "hash" in read(seeded(opening, *rows, seed=bytes(32)))[0].findings[0].message
    assert "64 hex digits" in read(seeded(opening, *rows, seed=bytes(3)))[0].findings[0].message
    games = read(seeded(opening, rows[0], ("41: 24/19", "")))
    assert found(games) == [(11, "wrong_dice")]
    for name in ("copy.jsonl", "copy.mat"):
        records.write(games, tmp_path / name)
        games = list(records.read(tmp_path / name))
        assert "turn:3" in games[0].findings[0].message


def test_a_saved_game_with_its_seed(read):
    game = table.Game("sport", dice=table.VerifiableDice(SEED))
    game.throw_lot(), game.throw_lot(), game.play("24/15"), game.roll(), game.forfeit("mars")
    [record] = read(table.dumps(game))
    assert (record.findings, record.result, record.rolls) == ([], game.result, 2)
    assert found(read(table.dumps(game).replace("1 6-4", "1 6-5"))) == [(1, "wrong_dice")]


def test_no_cut_makes_an_illegal_play(read):
    between_games = range(MATCH.index("Drops") + len("Drop"), MATCH.index(" Game 2") + len(" Game 2"))
    for end in range(MATCH.index("north : 0"), MATCH.rindex("Drops")):
        kinds = {kind for _, kind in found(read(MATCH[:end]))}
        assert kinds == (set() if end in between_games else {"incomplete"}), MATCH[:end]
