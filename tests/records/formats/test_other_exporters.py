"""What particular programs write, and what a record leaves unsaid."""

import io
import json
import re
import zipfile

import pytest

from nardy_core import records
from records.samples import MATCH, OPENING_ROW, SGF, converted, facts, found, game_text, kept_by_conversion, unreadable

NACKGAMMON = "12: Illegal play (1;0;1;0;1;a;b;0;0;0;1;0;0;-2;-2;0;0;0;4;0;3;0;0;0;-4;4;0;0;0;-3;0;-4;0;0;0;2;2;0;5;3;)"
DOUBLED = (" Doubles => 2", " Drops"), (" Wins 1 point", "")


@pytest.mark.parametrize("side", [0, 1])
def test_dailygammon_marks_nackgammon_by_an_illegal_play(read, side):
    first, reply = "53: 23/18 13/10", "42: 8/4 6/4"
    rows = [("", NACKGAMMON), (first, reply)] if side else [(f"{NACKGAMMON}  ", first), (reply, "21: 24/22 24/23")]
    one = game_text(*rows, *DOUBLED, header=" 3 point match")
    games = read(one + game_text(*rows, *DOUBLED, header="", score=(1, 0)).replace("Game 1", "Game 2"))
    assert [(game.rules, game.checked, game.white) for game in games] == [("short+nackgammon", True, 1 - side)] * 2
    assert (found(games), games[0].rolls) == ([], 3 - side)
    assert kept_by_conversion(games)


@pytest.mark.parametrize("remark", [" (Crawford)", "(Crawford)", "  post-Crawford", " ; clock: 12 min", ", game 1"])
def test_a_remark_after_the_score(read, remark):
    assert facts(read(re.sub(r"(south : \d)", rf"\1{remark}", MATCH))) == facts(read(MATCH))


def test_a_remark_between_the_scores_and_prose_before_them(read):
    text = MATCH.replace("north : 0 ", "north : 0 (trailing)").replace(
        "Game 2\n", "Game 2\nTime: 5 min  Delay: 12 sec\n"
    )
    assert facts(read(text)) == facts(read(MATCH))


@pytest.mark.parametrize("margin", ["", " ", "  "])
def test_wins_at_the_margin_names_nobody(read, margin):
    dropped = game_text(OPENING_ROW, ("42: 8/4 6/4", " Doubles => 2"), (" Drops", "")) + f"{margin}Wins 1 point\n"
    assert [(game.winner, game.findings) for game in read(dropped)] == [(1, [])]
    resigned = read(game_text(OPENING_ROW) + f"{margin}Wins 2 points\n")
    assert [(game.kind, game.winner, game.points) for game in resigned] == [("resignation", None, 2)]
    assert kept_by_conversion(resigned)


def test_wins_at_the_margin_is_still_held_against_the_next_score(read):
    second = game_text(OPENING_ROW, *DOUBLED, header="", score=(0, 1)).replace("Game 1", "Game 2")
    games = read(game_text(OPENING_ROW, header=" 5 point match") + "Wins 2 points\n" + second)
    assert (games[0].winner, [kind for _, kind in found(games)]) == (1, ["wrong_score"])


def tree(root, moves=";W[31hefe];B[42qusu]", game=0, score=(0, 0), length=5):
    return f"(;FF[4]GM[6]MI[length:{length}][game:{game}][ws:{score[0]}][bs:{score[1]}]PW[a]PB[b]{root}{moves})\n"


@pytest.mark.parametrize(
    ("root", "later", "points"),
    [
        ("CV[2]CO[b]", ";W[double];B[take]", 2),
        ("CV[4]CO[w]", ";W[double];B[take];W[61mghg];B[double];W[take]", 4),
        ("CV[2]CO[b]", ";W[61mghg]", 2),
        ("CV[2]", ";W[double];B[take]", 2),
        ("CV[2]CO[c]", ";W[double];B[take]", 4),
    ],
    ids=["doubled", "redoubled", "set up", "no owner", "automatic double"],
)
def test_playstrategy_writes_the_last_cube_in_the_root(read, root, later, points):
    games = read(tree(f"RE[W+{points}R]{root}", f";W[31hefe];B[42qusu]{later}"))
    assert (games[0].points, found(games)) == (points, [])
    assert kept_by_conversion(games)


@pytest.mark.parametrize("rules", ["RU[Crawford]", "RU[Crawford:CrawfordGame]"])
def test_no_cube_in_the_crawford_game_is_the_same_match(read, rules):
    first, last = tree("RU[Crawford]RE[W+2R]", length=3), tree("RU[Crawford]RE[W+1R]", game=2, score=(2, 2), length=3)
    games = read(first + tree(f"{rules}CO[n]RE[B+1R]", game=1, score=(2, 0), length=3) + last)
    assert ([game.settings.cube for game in games], found(games)) == ([True] * 3, [(3, "wrong_score")])


def test_a_match_with_no_cube_in_any_game_stays_so(read):
    games = read("".join(tree("RU[Crawford]CO[n]RE[W+2R]", game=nth, score=(2 * nth, 0), length=3) for nth in (0, 1)))
    assert ([game.settings.cube for game in games], [game.number for game in games]) == ([False] * 2, [1, 2])


def test_the_jacoby_rule_holds_without_a_cube_too(read):
    games = read(tree("RU[NoCube:Jacoby]RE[W+1]", ";AE[a:y]AW[a]AB" + "[s]" * 15 + "PL[W];W[21az]", length=0))
    assert (games[0].kind, games[0].points, found(games)) == ("mars", 1, [])
    assert kept_by_conversion(games)


@pytest.mark.parametrize("rules", ["Jacoby", "NoCube:Jacoby"])
@pytest.mark.parametrize(("points", "kinds"), [(2, []), (3, []), (4, ["wrong_score"])])
def test_a_resignation_is_paid_in_full_under_the_jacoby_rule(read, rules, points, kinds):
    games = read(tree(f"RU[{rules}]RE[B+{points}R]", length=0))
    assert [kind for _, kind in found(games)] == kinds
    assert kept_by_conversion(games)


@pytest.fixture
def objects(read, tmp_path):
    records.write(read(MATCH.replace("north", 'n}{\\"') * 20), tmp_path / "lines.jsonl")
    return [json.loads(line) for line in (tmp_path / "lines.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("piece", [2000, 2**20])
def test_one_json_array_of_games(read, objects, tmp_path, small_pieces, indent, piece):
    wanted = facts(records.read(tmp_path / "lines.jsonl"))
    small_pieces(piece)
    games = read(text := json.dumps(objects, indent=indent))
    assert facts(games) == wanted == facts(converted(games, "again.jsonl"))
    assert text.splitlines()[games[-1].line - 1].lstrip(" [").startswith("{")


def test_what_is_wrong_in_an_array_is_placed_and_costs_no_other_game(saved, objects, small_pieces):
    small_pieces(2000)
    text = json.dumps([*objects[:9], {"format": "other"}, *objects[9:]])
    [message], games = unreadable(saved(text))
    assert (message.startswith(f"the object at byte {text.index('other') - 12:,}: not a saved game"), games) == (
        True,
        40,
    )
    assert unreadable(saved(json.dumps([objects[0], None, objects[1]])))[1] == 4
    for missing, left in ((1, 40), (30, 38)):
        [message], games = unreadable(saved(json.dumps(objects)[:-missing]))
        assert ("cut short" in message, games) == (True, left)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("турнир/Иван и Пётр.mat", "utf-8"),
        ("турнир/Иван и Пётр.mat", "cp866"),
        *((name, "cp866") for name in ("я.mat", "нарды.mat", "тур1.mat", "сад", "Москва 2024.mat")),
        ("José vs Jörg Größe.mat", "cp437"),
        ("José.mat", "utf-8"),
        ("Müller.mat", "cp437"),
    ],
)
def test_the_names_in_a_zip_that_does_not_flag_them(saved, name, encoding):
    raw = name.encode(encoding)
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("x" * len(raw), SGF)
        archive.writestr("финал.sgf", SGF)
    path = saved(content.getvalue().replace(b"x" * len(raw), raw), "a.zip")
    assert [game.file for game in records.read(path)][1:3] == [f"{path}!{name}", f"{path}!финал.sgf"]


def long_nardy(*tags, rows=((" Wins 1 point", ""),), length=0):
    header = "".join(f"; [{tag}]\n" for tag in tags) + f" {length} point match"
    return game_text(
        ("65: 24/13", "65: 24/13"), ("65: 24/13", "43: 24/17"), ("32: 24/19", "21: 13/10"), *rows, header=header
    )


@pytest.mark.parametrize("options", [{}, {"rules": "classic"}])
@pytest.mark.parametrize(
    ("text", "has_cube"),
    [
        (long_nardy(), False),
        (long_nardy(length=5), False),
        (long_nardy('Variation "Long Narde"', 'Jacoby "Off"'), False),
        (long_nardy('Cube "None"'), False),
        (long_nardy(rows=DOUBLED), True),
        (long_nardy('CubeLimit "64"'), True),
        (long_nardy('Cube "Yes"'), True),
        (long_nardy('Crawford "On"', length=5), True),
    ],
    ids=["money", "match", "named", "none", "doubled", "limit", "tag", "Crawford"],
)
def test_long_nardy_has_a_cube_only_if_the_record_shows_one(read, text, has_cube, options):
    games = read(text, **options)
    for copies in (games, converted(games, "a.mat"), converted(games, "a.jsonl")):
        assert [(game.rules, game.settings.cube, game.findings) for game in copies] == [("classic", has_cube, [])]


@pytest.mark.parametrize("piece", [2000, 2**20])
def test_one_double_gives_the_whole_match_a_cube(read, small_pieces, piece):
    later = long_nardy().partition("match\n")[2]
    small_pieces(piece)
    games = read(long_nardy(rows=DOUBLED) + "".join(later.replace("Game 1", f"Game {nth}") for nth in range(2, 40)))
    assert ([game.settings.cube for game in games], found(games)) == ([True] * 39, [])
    assert games[-1].line == 3 + 9 + 37 * later.count("\n") - 1


def test_nobody_is_blamed_for_a_cube_that_was_not_there(saved, tmp_path):
    records.write(records.selfplay(3, bots=("network", "random"), seed=1), tmp_path / "own.mat")
    review = records.review(saved(re.sub(r"; \[CubeLimit.*\n", "", (tmp_path / "own.mat").read_text())), depth=0)
    assert {decision.kind for decision in review.decisions} == {"play"}
