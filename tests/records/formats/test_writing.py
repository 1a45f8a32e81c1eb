"""Writing, converting and self-play."""

import json
import re

import pytest

from gnubg_program import GNUBG
from nardy_core import RULE_SETS, records, table
from places import GOLDEN
from records.samples import MATCH, SGF, facts, found, game_text, gnubg

FAULTY = game_text(
    ("31: 8/5 6/5", "65: 24/13"),
    ("42: 13/8 13/11", "Doubles => 2"),
    ("Beavers => 4", ""),
    ("", "21: 13/10"),
    ("Wins 4016 points", ""),
) + "".join(
    game_text(("31: 8/5 6/5", cell), ("21: 13/10", "21: 9/6"), ("Wins 1 point", ""))
    for cell in ("42: 20/14", "42:", "42: 13/9 junk", "42: Illegal play (?)", "42: Illegal play ()", "42: Cannot Move")
)


@pytest.mark.parametrize("source", [MATCH, SGF, FAULTY], ids=["mat", "sgf", "faulty"])
@pytest.mark.parametrize("names", [("a.mat", "b.jsonl.gz"), ("a.jsonl", "b.mat.gz")], ids=" to ".join)
def test_a_conversion_keeps_games_and_findings(read, tmp_path, source, names):
    games = original = read(source)
    for name in names:
        assert records.write(games, tmp_path / name) == len(original)
        games = list(records.read(tmp_path / name))
        assert facts(games) == facts(original)


@pytest.mark.parametrize("name", ["records-v1.jsonl", "records.mat"])
def test_the_golden_files(read, tmp_path, name):
    games = read(MATCH + FAULTY[: FAULTY.index(" 0 point", 5)])
    records.write(games, tmp_path / name)
    assert (tmp_path / name).read_text() == (GOLDEN / name).read_text().replace('"version":1', '"version":3')
    assert facts(records.read(GOLDEN / name)) == facts(games)


def test_resuming_refuses_what_reading_accepts():
    line = (GOLDEN / "records-v1.jsonl").read_text().splitlines()[1]
    assert json.loads(line)["games"][0]["written_result"] == {"winner": 0, "points": 4016}
    with pytest.raises(table.SavedGameError, match="illegal_plays"):
        table.loads(line, dice=table.GivenDice())


@pytest.mark.parametrize("ending", ["normal", "draw", "giveaway"])
@pytest.mark.parametrize("rules", [rules.name for rules in RULE_SETS])
def test_json_lines_hold_every_rule_set(tmp_path, rules, ending):
    played = list(records.selfplay(4, rules=rules, ending=ending, seed=3))
    records.write(played, tmp_path / "games.jsonl")
    games = list(records.read(tmp_path / "games.jsonl"))
    assert found(games) == []
    for game, original, line in zip(games, played, (tmp_path / "games.jsonl").read_text().splitlines(), strict=True):
        assert [turn[1:] for turn in game.turns()] == [turn[1:] for turn in original.turns()]
        assert table.loads(line, dice=table.GivenDice()).result == game.result == original.result is not None


def test_a_saved_match_passes_through_unchanged(read, tmp_path):
    settings = table.Settings("gulbar", cube=True, beavers=True, automatic_doubles=1)
    match = table.Match(settings, dice=table.GivenDice(["2-2", "1-4"]))
    game = match.game
    game.throw_lot(), game.throw_lot(), game.roll("65"), game.resign("mars"), game.refuse(), game.play("24/13")
    game.double(), game.beaver(), game.resign("mars", seat=1), game.accept()
    match.next_game().roll("21")
    text = table.dumps(match)
    for spelling in (json.dumps(json.loads(text), indent=2), text):
        games = read(spelling)
        assert ([each.result for each in games], found(games)) == ([game.result, None], [])
    records.write(games, tmp_path / "copy.jsonl")
    assert (tmp_path / "copy.jsonl").read_text() == text + "\n"
    assert found(read(text.replace('"points":16', '"points":8'))) == [(1, "wrong_score")]


def test_a_long_session_takes_several_lines_and_stays_one_session(tmp_path):
    records.write(records.selfplay(520, rules="short", bots=("heuristic",) * 2, seed=1), tmp_path / "a.mat")
    records.write(records.read(tmp_path / "a.mat"), tmp_path / "b.jsonl")
    records.write(records.read(tmp_path / "b.jsonl"), tmp_path / "c.mat")
    assert len((tmp_path / "b.jsonl").read_text().splitlines()) == 2
    assert (tmp_path / "c.mat").read_bytes() == (tmp_path / "a.mat").read_bytes()


@pytest.mark.parametrize("options", [{"rules": "gulbar"}, {"ending": "draw"}])
def test_a_failed_write_leaves_the_old_file(saved, options):
    path = saved("old", "games.mat")
    with pytest.raises(records.RecordError, match="write JSON Lines"):
        records.write(records.selfplay(1, **options), path)
    assert ([each.name for each in path.parent.iterdir()], path.read_text()) == (["games.mat"], "old")


def test_a_name_cannot_break_out_of_its_line(read, tmp_path):
    line = {"format": "nardy-table", "version": 1, "settings": {"rules": "short"}, "games": [{}]}
    line |= {"players": ["a\n Game 7\n\x1b[2J", "\ud800"], "tags": {"x\n Game 8\n": '"]\n Game 9\n'}}
    records.write(read(json.dumps(line)), tmp_path / "copy.mat")
    [game] = records.read(tmp_path / "copy.mat")
    assert game.players == ("a Game 7 \\x1b[2J", "\\ud800")


def test_selfplay_repeats_and_takes_bots():
    def play(games, seed):
        return list(records.selfplay(games, bots=("heuristic", "random"), seed=seed))

    games = play(30, 1)
    assert facts(games[:5]) == facts(play(5, 1)) != facts(play(5, 2))
    assert [game.white for game in games] == [0, 1] * 15
    assert sum(game.winner == 0 for game in games) > 25


@pytest.mark.skipif(not GNUBG, reason="gnubg is not installed")
class TestWithGnubg:
    def imported(self, path):
        """The games that gnubg holds after the import, and its score. It takes the Jacoby rule from no tag."""
        output = gnubg("set jacoby off", f'import mat "{path}"', "show score", f'save match "{path}.sgf"')
        score = re.findall(r"The score \(after \d+ games?\) is: \S+ (\d+), \S+ (\d+)", output)[-1]
        return list(records.read(f"{path}.sgf")), tuple(map(int, score))

    def assert_imports(self, games, path):
        records.write(games, path)
        imported, score = self.imported(path)
        assert score == tuple(sum(game.points for game in games if game.winner == seat) for seat in (0, 1))
        for ours, theirs in zip(games, imported, strict=True):
            assert theirs.written_result == (ours.winner, ours.points)
            assert [turn.after for turn in theirs.turns()] == [turn.after for turn in ours.turns()]

    @pytest.mark.parametrize("rules", ["short", "short+nackgammon", "short+hypergammon"])
    def test_it_imports_self_play(self, tmp_path, rules):
        games = list(records.selfplay(40, rules=rules, seed=1))
        self.assert_imports(games, tmp_path / "games.mat")
        gnubg(f'load match "{tmp_path}/games.mat.sgf"', f'export match mat "{tmp_path}/its.mat"')
        assert [(game.rules, game.points) for game in records.read(tmp_path / "its.mat")] == [
            (rules, game.points) for game in games
        ]

    @pytest.mark.parametrize(
        "text",
        [
            MATCH,
            game_text(("31: 8/5 6/5", "Doubles"), ("Beavers", "65: 24/13"), ("Doubles", "Drops")),
            game_text(("", "31: 8/5 6/5"), ("Doubles", "Beavers"), ("65: 24/13", "Doubles"), ("Drops", "")),
            game_text(("31: 8/5 6/5", "Wins 2 points")),
            game_text(("31: 8/5 6/5", "65: 24/13"), ("Wins 3 points", "")),
        ],
        ids=["match", "left beavers", "right beavers", "left resigns", "right resigns"],
    )
    def test_it_imports_the_cube_and_resignations(self, read, tmp_path, text):
        self.assert_imports(read(text), tmp_path / "games.mat")

    @pytest.mark.parametrize("start", ["new session", "new match 9"])
    def test_its_own_files_agree_and_are_clean(self, tmp_path, start):
        players = [f"set player {seat} {what}" for seat in (0, 1) for what in ("gnubg", f"name seat{seat}")]
        weak = [f"set player both {part} evaluation plies 0" for part in ("chequerplay", "cubedecision")]
        files = f'export match mat "{tmp_path}/own.mat"', f'save match "{tmp_path}/own.sgf"'
        gnubg(*players, *weak, "set automatic game off", "set seed 7", start, *["new game"] * 4, *files)
        mat, sgf = (list(records.read(tmp_path / name)) for name in ("own.mat", "own.sgf"))
        assert len(mat) > 2
        assert facts(mat) == facts(sgf)
        assert found(mat) == []
