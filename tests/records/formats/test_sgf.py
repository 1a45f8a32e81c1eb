import pytest

from nardy_core import Position
from records.samples import MATCH, SGF, facts, found, kept_by_conversion, unreadable

SPELLINGS = {
    "as it is": str,
    "one line": lambda text: text.replace("\n", ""),
    "spaced": lambda text: text.replace(";", " ;\r\n").replace("[", " ["),
    "after prose": lambda text: "From the club (our final):\n" + text,
    "numbered from 1": lambda text: text.replace("game:1", "game:2").replace("game:0", "game:1").replace("GNU", "Our"),
    "analysed": lambda text: text.replace(";B[take]", ";B[take]C[a \\] ;W[11\\] (\\\\]DA[" + "0.5 " * 30000 + "]"),
    "variations": lambda text: text.replace(";B[65aggl]", "(;B[65aggl]").replace("B[drop])", "B[drop])(;B[11]))"),
    "UTF-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_sgf_reads_as_the_same_match_in_mat(read, spelling):
    assert facts(read(SPELLINGS[spelling](SGF))) == facts(read(MATCH))


def test_a_finding_has_its_line(read):
    assert found(read(SGF.replace("41xwmi", "41xw"))) == [(4, "illegal_play")]


def test_a_resignation_and_a_beaver(read):
    [game] = read("(;GM[6]RE[B+8R];W[31hefe];B[double];W[double];B[take];B[65aggl];W[21])")
    assert (game.kind, game.winner, game.points, game.findings) == ("resignation", 1, 8, [])


def test_the_crawford_game_is_named(read):
    assert {kind for _, kind in found(read(SGF.replace("[Crawford]", "[Crawford:CrawfordGame]")))} == {"illegal_cube"}


def test_a_position_that_is_set_up(read):
    [game] = read("(;GM[6]RE[B+2];PL[B]AE[a:y]AW[b][y]AB[x][w];CV[2];CP[w];B[21wzxz])")
    assert next(game.turns()).before == Position.parse("short 2,1/bar,2 w")
    assert (game.findings, game.result[::2]) == ([], (1, 2))
    assert kept_by_conversion([game])


@pytest.mark.parametrize(
    ("text", "cause", "games"),
    [
        (SGF[:-20], "ends inside", 1),
        ("(;FF[4]GM[1]SZ[19];B[dd])" + SGF, "GM[6]", 2),
        (SGF.replace("RU[Crawford]", "RU[Crawford:Hypergammon2]", 1), "'Hypergammon2'", 1),
        ("(;GM[6]" + "(;" * 5000, "nested more than 1,000 deep", 0),
        ("(;GM[6]" + ";W[11]" * 30000 + ")" + SGF, "more than 20,000 entries", 2),
    ],
    ids=["truncated", "go", "variant", "nesting", "endless"],
)
def test_what_is_refused(saved, text, cause, games):
    [message], read = unreadable(saved(text))
    assert (cause in message, read) == (True, games)
