"""Results whose witnesses disagree, and the habits of exporters that are no player's fault."""

import re

import pytest

from nardy_core import Position, records
from records.samples import MATCH, SGF, found, game_text, kept_by_conversion

OPENING = ("31: 8/5 6/5", "65: 24/13")
MARGIN = "      Wins 1 point\n"


def next_game(score, number=2, names=("north", "south")):
    text = game_text(OPENING, ("Doubles", "Drops"), header="", score=score).replace("Game 1", f"Game {number}")
    return re.sub("north|south", lambda name: names[name[0] == "south"], text)


def first_game(*rows):
    return game_text(OPENING, *rows, header="7 point match")


def ending(*rows, suffix="/0"):
    """North has checkers on 5 and 2, and south three on his 6."""
    return game_text(*rows, header="7 point match").replace(
        "south : 0\n", f"south : 0\n; Set Pos=--A--A-------------c------{suffix}\n"
    )


DROPPED = first_game(("42: 8/4 6/4", "Doubles"), ("Drops", ""))
# The winner and the points of the first game, and every finding.
CASES = {
    "a drop and the score outweigh the margin": (DROPPED + MARGIN + next_game((0, 1)), 1, 1, []),
    "a drop and the margin alone": (DROPPED + MARGIN, 1, 1, ["wrong_score"]),
    "a drop outweighs both": (DROPPED + MARGIN + next_game((1, 0)), 1, 1, ["wrong_score"]),
    "the score outweighs the margin": (first_game() + MARGIN + next_game((0, 1)), 1, 1, ["wrong_score"]),
    "the score outweighs a free cell": (first_game(("Wins 1 point", "")) + next_game((0, 1)), 1, 1, []),
    "the result outweighs the score's points": (first_game() + MARGIN + next_game((2, 0)), 0, 1, ["wrong_score"]),
    "the score gives the points": (first_game(("Resigns", "")) + next_game((0, 2)), 1, 2, []),
    "no result but the score": (first_game() + next_game((0, 2)), 1, 2, ["incomplete"]),
    "no result, nor a change of score": (first_game() + next_game((0, 0)), None, None, ["incomplete"]),
    "games are missing": (first_game() + MARGIN + next_game((3, 2), 5), 0, 1, ["incomplete"]),
    "a name in another case": (DROPPED + next_game((0, 3), names=("North", "SOUTH")), 1, 1, ["wrong_score"]),
    "a name respelled": (DROPPED + next_game((0, 3), names=("nord", "south")), 1, 1, ["wrong_score"]),
    "both respelled": (DROPPED + next_game((0, 3), names=("nord", "sud")), 1, 1, ["wrong_score"]),
    "other players": (DROPPED + next_game((0, 0), names=("east", "west")), 1, 1, []),
    "seats changed": (DROPPED + next_game((1, 0), names=("South", "north")), 1, 1, []),
    "the result beside the last play": (ending(("52: 5/0 2/0", "Wins 1 point")), 0, 1, []),
    "a spare die": (ending(("55: 5/0 2/0 0/0 0/0", ""), ("Wins 1 point", "")), 0, 1, []),
    "a hidden bear-off": (ending(("52: ???", ""), ("Wins 2 points", ""), suffix="/-1"), 0, 2, []),
    "a hidden bear-off outweighs": (ending(("65: ???", "Wins 2 points")), 0, 1, ["wrong_score"]),
    "a hidden bear-off alone": (ending(("65: ???", "")), 0, 1, []),
    "a roll alone is no witness": (ending(("52:", ""), ("Wins 7 points", ""), suffix="/1"), 0, 7, []),
    "a half-hidden bear-off": (ending(("52: 5/0 ???", ""), ("Wins 1 point", "")), 0, 1, []),
    "the loser stops half-way": (first_game(("44: 24/16", "Wins 2 points")), 1, 2, []),
    "the winner stops half-way": (first_game(("42: 8/4", "")) + MARGIN, 0, 1, ["illegal_play"]),
    "the loser's last play is wrong": (first_game(("42: 8/5", "Wins 1 point")), 1, 1, ["illegal_play"]),
    "a lost roll before a double": (first_game(("", "Doubles"), ("Drops", "")), 1, 1, ["incomplete"]),
    "a wrong value": (first_game(("Doubles => 4", "Drops")), 0, 1, ["illegal_cube"]),
    "a mars after bearing off": (ending(("21: 5/2", "Wins 2 points")), 1, None, ["wrong_score"]),
    "a board that cannot be read": (ending(("52: 5/0 2/0", ""), suffix="?") + MARGIN, 0, 1, ["incomplete"]),
    "plays after the result": (first_game(("Wins 1 point", ""), ("42: 8/4 6/4", "")), 0, 1, ["incomplete"]),
    "a play that is junk": (first_game(("42: junk", "21: 13/10"), ("Wins 1 point", "")), 0, 1, ["incomplete"]),
    "no column says who won": (re.sub(" +", " ", first_game() + MARGIN), None, 1, []),
}


@pytest.mark.parametrize("case", CASES)
def test_what_is_believed(read, case):
    text, winner, points, findings = CASES[case]
    games = read(text)
    assert (games[0].winner, games[0].points, [kind for _, kind in found(games)]) == (winner, points, findings)
    assert kept_by_conversion(games)


@pytest.mark.parametrize("size", [200, 330, 450])
def test_the_next_score_is_heard_across_a_cut(read, small_pieces, size):
    mat = first_game() + "".join(next_game((0, n), n + 1).replace("Drops", "Takes") for n in range(1, 7))
    sgf = "".join(f"(;GM[6]MI[length:9][game:{n}][ws:0][bs:{n}];W[31hefe]C[{' ' * 40}])\n" for n in range(7))
    small_pieces(size)
    for text in (mat, sgf):
        assert [(game.number, game.winner) for game in read(text)] == [*((n, 1) for n in range(1, 7)), (7, None)]


def test_a_hidden_bear_off_is_played(read):
    [game] = read(CASES["a hidden bear-off"][0])
    assert (game.kind, next(game.turns()).play) == ("oin", "5/off 2/off")


@pytest.mark.parametrize(("suffix", "points", "findings"), [("/0", 1, 0), ("/2", 4, 0), ("/-1", 2, 1)])
def test_set_pos_gives_the_cube_and_either_player_may_begin(read, suffix, points, findings):
    games = read(ending(("", "Doubles"), ("Drops", ""), suffix=suffix))
    assert (games[0].white, games[0].points, len(games[0].findings)) == (1, points, findings)
    assert kept_by_conversion(games)
    [game] = read(ending(("", "21: 6/3"), ("Wins 1 point", "")))
    assert next(game.turns()).before == Position.parse("short 6:3/5,2 w")


@pytest.mark.parametrize(
    ("name", "rules"),
    [("Narde", "classic"), ("Long Nard", "classic"), ("Nardegammon", "sport"), ("Hachapuri", "khachapuri")],
)
def test_other_names_of_rule_sets(read, name, rules):
    assert read(game_text(("Wins 1 point", ""), header=f'; [Variation "{name}"]'))[0].rules == rules


@pytest.mark.parametrize("line", [";Jacobi rule: True", "; Jacoby Rule: on", '; [Jacobi "Yes"]'])
def test_other_names_of_the_jacoby_rule(read, line):
    assert read(game_text(("Wins 1 point", ""), header=line))[0].settings.jacoby


def test_sgf_that_counts_from_zero_or_names_the_wrong_winner(read):
    assert [game.number for game in read(SGF.replace("GNU", "Our") * 2)] == [1, 2, 1, 2]
    games = read(SGF.replace("RE[B+2]", "RE[W+2]"))
    assert found(games) == [(1, "wrong_score")]
    assert kept_by_conversion(games)


def test_sgf_edits_apply_one_after_another(read):
    [game] = read("(;GM[6]RE[W+R];AE[a:y];AW[f]AB[s];AE[f];AW[e];CV[2];CP[w];CV[4];CP[b];W[21ecca])")
    assert next(game.turns()).before == Position.parse("short 5/6 w")
    assert (game.winner, game.points) == (0, 4)


def test_sgf_without_a_cube(read):
    assert "without a cube" in read(SGF.replace("RU[", "CO[n]RU["))[0].findings[0].message


@pytest.mark.parametrize(
    ("content", "options", "name"),
    [
        (SGF.replace("north", "Ян").replace("UTF-8", "windows-1251").encode("cp1251"), {}, "Ян"),
        (SGF.replace("north", "Ян").replace("UTF-8", "KOI8-R").encode("koi8-r"), {}, "Ян"),
        (SGF.replace("north", "Ян").replace("UTF-8", "ISO-8859-1").encode("utf-8-sig"), {}, "Ян"),
        (SGF.replace("north", "Ві").replace("UTF-8", "windows-1251").encode("cp1251"), {}, "Ві"),
        (SGF.replace("north", "Ян").replace("UTF-8", "ISO-8859-1").encode("cp1251"), {"encoding": "cp1251"}, "Ян"),
        (MATCH.replace("north", "Şükrü").encode(), {}, "Şükrü"),
        (MATCH.replace("north", "Анна").encode("utf-8-sig") + b"; \x96\n", {}, "Анна"),
        ((MATCH.replace("north", "Анна") + "; я").encode()[:-1], {}, "Анна"),
        ((MATCH.replace("north", "Анна") + "; я").encode("utf-16")[:-1], {}, "Анна"),
        (MATCH.replace("north", "Şükrü").encode() + bytes(501), {}, "Şükrü"),
        (MATCH.replace("north", "Анна").encode("utf-16"), {"encoding": "koi8-r"}, "Анна"),
        (MATCH.replace("north", "É").encode("cp1252"), {"encoding": "cp1252"}, "É"),
        (MATCH.replace("north", "É").encode("cp1252"), {"encoding": "cp1251"}, "Й"),
        (MATCH.replace("north", "Анна").encode("cp866"), {"encoding": "cp866"}, "Анна"),
        (MATCH.replace("north", "Анна").encode(), {"encoding": "cp1251"}, "Анна"),
        ((MATCH * 200 + MATCH.replace("north", "Игрок 1")).encode("cp1251"), {}, "Игрок 1"),
    ],
    ids=range(16),
)
def test_the_encoding_of_a_name(read, content, options, name):
    assert read(content, **options)[-1].players[0] == name


@pytest.mark.parametrize("name", ["klingon", "hex", "idna", "\0"])
def test_an_unknown_encoding(name):
    with pytest.raises(records.RecordError, match="unknown encoding"):
        records.read([], encoding=name)
