"""Converting keeps what was read, and what it writes is safe for other programs."""

import random
import re

import pytest

from gnubg_program import GNUBG
from nardy_core import Position, ids, records, table
from places import GOLDEN
from records.samples import MATCH, SGF, converted, facts, found, game_text, gnubg, kept_by_conversion

OPENING = ("31: 8/5 6/5", "65: 24/13")
BOARD = "0;-2;0;0;1;1;4;0;2;0;0;0;-5;5;0;0;0;-3;0;-5;0;0;0;0;2;0"
ILLEGAL = f"31: Illegal play (5;0;1;0;0;a;b;0;0;0;1;0;{BOARD};0;0;) "
NAMES = ["", "a:b", ":", "a: 1 b", "?", "Game 2", "x,1500", "Ж" * 200]
NEEDS_VERSION_2 = (
    '; [Finding "wrong_dice: they were loaded"]\n'
    + game_text(OPENING, ("Doubles => 4", "Takes"), ("junk", ""), ("21: 9/6", ""), header="7 point match")
    + game_text(OPENING, ("Wins 1 point", ""), OPENING, header="").replace("Game 1", "Game 4").replace("north", "North")
)
NEEDS_VERSION_3 = game_text(OPENING, ("Wins 5 points", ""), header='; [Settled "Yes"]\n 0 point match')


def written(games, tmp_path, name):
    records.write(games, tmp_path / name)
    return (tmp_path / name).read_text(encoding="utf-8")


def test_the_golden_files_of_versions_2_and_3(read, tmp_path):
    games = read(MATCH + NEEDS_VERSION_2 + NEEDS_VERSION_3)
    text = written(games, tmp_path, "games.jsonl")
    assert text == (GOLDEN / "records-v3.jsonl").read_text()
    assert facts(records.read(GOLDEN / "records-v3.jsonl")) == facts(games)
    assert facts(records.read(GOLDEN / "records-v2.jsonl")) == facts(games[:-1])
    with pytest.raises(table.SavedGameError, match="a record with this field"):
        table.loads(text.splitlines()[1], dice=table.GivenDice())


def test_damaged_matches_keep_their_findings(read):
    rng, lines = random.Random(1), MATCH.splitlines()
    cells = ["Doubles => 2", "Doubles => 4", "Takes", "Drops", "Beavers", "Wins 2 points", "???", "66:", "junk", ""]
    rows = [index for index, line in enumerate(lines) if re.match(r" +\d\)", line)]
    faulty = 0
    for _ in range(120):
        changed, at = lines.copy(), rng.choice(rows)
        number, left, right = changed[at][:5], changed[at][5:33], changed[at][33:]
        cell = rng.choice(cells)
        changed[at] = rng.choice(
            ["", changed[rng.choice(rows)], f"{number}{left:28}{cell}", f"{number}{cell:28}{right}"]
        )
        games = read("\n".join([*changed, ""]))
        faulty += bool(found(games))
        assert kept_by_conversion(games)
    assert faulty > 60


def test_matches_stay_apart_with_their_dates_and_numbers(read):
    second = MATCH[MATCH.index(" Game 2") :]
    games = read(f'; [EventDate "2024.03.04"]\n{MATCH}; [EventDate "2024.03.05"]\n5 point match\n{second}')
    for name in ("a.mat", "a.jsonl", "b.mat"):
        games = converted(games, name)
        assert [(game.number, game.tags["EventDate"][-1]) for game in games] == [(1, "4"), (2, "4"), (2, "5")]


def test_a_date_is_written_with_dots(read, tmp_path):
    assert '[EventDate "2024.03.04"]' in written(read(SGF.replace("RU[", "DT[2024-03-04]RU[")), tmp_path, "a.mat")


@pytest.mark.parametrize("name", NAMES)
def test_any_name_comes_back(read, name):
    games = read(SGF.replace("north", name))
    assert games[0].players == (name, "south")
    assert kept_by_conversion(games)


def test_control_characters_are_escaped(read, tmp_path):
    games = read(SGF.replace("north", "a\x7f\x9b\u202eb"))
    assert written(games, tmp_path, "a.jsonl").rstrip("\n").isprintable()
    assert converted(games, "a.jsonl")[0].players == games[0].players


@pytest.mark.parametrize("row", [(ILLEGAL, "65: 24/13"), ("", ILLEGAL)], ids=["left", "right"])
def test_the_board_of_an_illegal_play(read, tmp_path, row):
    games = read(game_text(row, ("21: 13/10", "21: 13/10"), ("Wins 1 point", "")))
    assert (games[0].checked, kept_by_conversion(games)) == (True, True)
    if GNUBG:
        records.write(games, tmp_path / "a.mat")
        shown = gnubg(f'import mat "{tmp_path}/a.mat"', "show board")
        last = list(games[0].turns())[-1].after
        sides = [last.checkers(side) for side in (0, 1)]
        assert any(ids.position_id(Position(*sides, rules="short", turn=turn)) in shown for turn in (0, 1))


def test_automatic_doubles_and_a_tables_findings_reach_a_mat_file(read):
    game = table.Game(table.Settings("short", cube=True, automatic_doubles=1), dice=table.GivenDice(["22", "31"]))
    game.throw_lot(), game.throw_lot(), game.play("8/5 6/5"), game.resign("mars"), game.accept()
    [copy] = converted(read(table.dumps(game)), "a.mat")
    assert (copy.points, copy.findings) == (4, [])
    games = read(table.dumps(game).replace("0 accept", "1 accept"))
    for name in ("a.mat", "b.jsonl", "c.mat"):
        games = converted(games, name)
        assert [finding.message for finding in games[0].findings] == ["it is the opponent's turn to answer"]


def test_some_games_of_a_saved_match_are_a_clean_record(read):
    match = table.Match("classic", dice=table.SeededDice(1), white=0)
    match.game.forfeit(), match.next_game().roll(), match.game.forfeit()
    [copy] = converted(read(table.dumps(match))[1:], "a.jsonl")
    assert (copy.number, copy.findings) == (2, [])


@pytest.mark.skipif(not GNUBG, reason="gnubg is not installed")
@pytest.mark.parametrize("name", [*NAMES[:3], *NAMES[-3:-1], "x" * 200])
def test_gnubg_takes_any_name_and_tag(read, tmp_path, name):
    text = SGF.replace("north", name).replace("south", name).replace("RU[", "EV[Game of the year]RU[")
    records.write(read(text + text), tmp_path / "a.mat")
    assert re.search(r"after 2 games\) is: .* 1, .* 2 ", gnubg(f'import mat "{tmp_path}/a.mat"', "show score"))


def test_findings_that_no_play_shows_are_noted(read):
    impossible = game_text(("31: 8/5 6/5", "Wins 1 point")).replace("  1)", f"; Set Pos=-P{'-' * 22}a-/0\n  1)")
    line = '{"format":"nardy-table","version":1,"settings":{"rules":"short"},"games":[{"events":%s}]}'
    for text, kind in ((impossible, "incomplete"), (line % '["0 resign oin","0 accept"]', "illegal_cube")):
        for name in ("a.mat", "a.jsonl"):
            assert [kind for _, kind in found(converted(read(text), name))] == [kind]


def test_a_forfeit_after_a_tied_lot_has_no_wrong_dice(read):
    games = (table.Game("classic", dice=table.VerifiableDice(bytes([seed]) * 32)) for seed in range(99))
    game = next(game for game in games if len(set(game.throw_lot())) == 1)
    game.forfeit(seat=0)
    assert found(converted(read(table.dumps(game)), "a.mat")) == []
