"""What version 2 of the tables adds, dates, names, and review in bulk."""

import datetime
import json
import re
import shutil
from pathlib import Path

import pytest

from bots.networks.samples import random_weights
from nardy_core import Position, bots, ids, records
from nardy_core.bots.internal import shipped_path
from nardy_core.position import Variant
from nardy_core.records.analysis import dated_games, tasks
from nardy_core.records.formats.occasion import occasion_of
from places import ROOT
from records.samples import MATCH, OPENING_ROW, SGF, game_text

pq = pytest.importorskip("pyarrow.parquet")


@pytest.fixture
def rows(tmp_path):
    """Some columns of a table in the folder `out`."""

    def read(name, *columns):
        return [tuple(row.values()) for row in pq.read_table(tmp_path / "out" / name, columns=[*columns]).to_pylist()]

    return read


@pytest.fixture
def analyze(tmp_path):
    return lambda *paths, **options: records.analyze(paths, out=tmp_path / "out", **options).to_dict()


def dated(date, winner="north", time=""):
    result = (" Doubles => 2", " Drops"), (" Wins 1 point", "")
    header = f'; [EventDate "{date}"]\n; [EventTime "{time}"]\n 0 point match'
    text = game_text(OPENING_ROW, *result, header=header)
    return text if winner == "north" else text.replace("north", "?").replace("south", "north").replace("?", "south")


def test_plays_and_cube_actions(saved, analyze, rows):
    analyze(saved(MATCH))
    assert rows("plays", "text", "cube", "cube_owner", "score0", "score1", "loss")[5:8] == [
        ("24/22 6/5", 1, None, 0, 0, None),
        ("24/18 13/7 13/7 8/2", 2, 1, 0, 0, None),
        ("24/18 18/13", 1, None, 0, 2, None),
    ]
    assert rows("cube_actions", "game_id", "play", "line", "seat", "action", "cube", "cube_owner", "legal")[:4] == [
        (0, 6, 14, 0, "double", 1, None, True),
        (0, 6, 14, 1, "take", 1, None, True),
        (0, 7, 15, 1, "double", 2, 1, True),
        (0, 7, 16, 0, "drop", 2, 1, True),
    ]
    for name in ("plays", "cube_actions"):
        keys = rows(name, "before", "position_key")
        assert [key for _, key in keys] == [ids.position_id(Position.from_bytes(before)) for before, _ in keys]


def test_a_key_is_the_same_for_either_colour(saved, analyze, rows):
    """In the second game White is behind, and so he meets the board that Black met in the first."""
    header = '; [Variation "classic"]\n 0 point match'
    first = game_text(("21: 24/21", "43: 24/17"), ("42: 21/15", "21: 17/14"), header=header)
    second = game_text(("43: 24/17", "63: 24/15"), ("21: 17/14", ""), header=header)
    analyze(saved(first, "a.mat"), saved(second, "b.mat"))
    boards, keys = zip(*rows("plays", "before", "position_key"), strict=True)
    assert ([keys.index(key) for key in keys], boards[3] != boards[6]) == ([0, 1, 2, 3, 0, 5, 3], True)


def test_a_fingerprint_shows_the_same_game_under_other_names_and_formats(saved, analyze, rows):
    other = MATCH.replace("8/4 6/4", "24/20 13/11")
    analyze(saved(MATCH, "a.mat"), saved(SGF.replace("north", "N"), "b.sgf"), saved(other, "c.mat"))
    prints = [fingerprint for (fingerprint,) in rows("games", "fingerprint")]
    assert [prints.index(fingerprint) for fingerprint in prints] == [0, 1, 0, 1, 0, 5]


@pytest.mark.parametrize("piece", [1500, 10**6])
def test_a_match_has_one_row_however_it_is_cut(tmp_path, analyze, rows, small_pieces, piece):
    small_pieces(piece)
    players = [bots.Player(level, seed=1) for level in (2, 3)]
    games = list(records.selfplay(3, rules="short", bots=players, seed=4, match_length=5))
    session = list(records.selfplay(6, rules="short", seed=1))
    records.write(games, tmp_path / "a.mat")
    records.write(session, tmp_path / "b.mat")
    paths = tmp_path / "a.mat", tmp_path / "b.mat"
    analyze(*paths)

    lasts = [game for game, following in zip(games, [*games[1:], games[0]], strict=True) if following.number == 1]
    scores = [[game.score[seat] + game.points * (game.winner == seat) for seat in (0, 1)] for game in lasts]
    won = [sum(game.points for game in session if game.winner == seat) for seat in (0, 1)]
    expected = [(5, game.number, *score, game.winner) for game, score in zip(lasts, scores, strict=True)]
    assert rows("matches", "match_length", "games", "score0", "score1", "winner") == [*expected, (0, 6, *won, None)]
    owners = rows("games", "match_id")
    assert owners == [(match,) for match, count in rows("matches", "match_id", "games") for _ in range(count)]

    whole = rows("matches", "match_id", "games", "winner")
    receipts = sorted((tmp_path / "out/.receipts").iterdir())
    receipts[len(receipts) // 3].unlink()
    analyze(*paths)
    assert (rows("matches", "match_id", "games", "winner"), rows("games", "match_id")) == (whole, owners)


def test_a_session_in_which_the_players_change_seats(saved, analyze, rows):
    second = dated("", "south").partition("match")[2].replace("Game 1", "Game 2")
    analyze(saved(dated("") + second + second.replace("Game 2", "Game 3")))
    assert rows("matches", "player0", "player1", "score0", "score1") == [("south", "north", 2, 1)]


def test_dates_events_and_sites(saved, analyze, rows):
    analyze(saved('; [Event "Кубок"]\n;Date: 7.3.2024\n; [EventTime "9.05"]\n; [Round "2"]\n' + MATCH))
    occasion = datetime.date(2024, 3, 7), datetime.time(9, 5), "Кубок", "Club", "2"
    columns = "date", "time", "event", "site", "round"
    assert (rows("matches", *columns), rows("games", *columns)) == ([occasion], [occasion] * 2)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        *(
            (text, "2024-03-07")
            for text in ("2024.03.07", "2024-3-7", "2024/03/07 18:00", "07.03.2024", "2024-03-07,08")
        ),
        *((text, None) for text in ("03/07/2024", "2024.??.??", "2024.02.30", "0000.00.00", "soon")),
    ],
)
def test_a_date_is_read_only_where_it_is_clear(written, read):
    assert occasion_of({"Event Date": written}).date == read


def test_times():
    times = [occasion_of({"time": text}).time for text in ("21:07:09", "12:30 AM", "1.05 pm", "25:00")]
    assert times == ["21:07:09", "00:30:00", "13:05:00", None]


@pytest.mark.parametrize("held", [0, 150, 1000])
def test_ratings_go_in_date_order(saved, monkeypatch, small_pieces, held):
    monkeypatch.setattr(dated_games, "_MOST_IN_MEMORY", held)
    small_pieces(4000)

    def ratings(*periods):
        paths = [saved(dated(*period) * 100, f"{nth}.mat") for nth, period in enumerate(periods)]
        return {player["name"]: player["rating"] for player in records.analyze(paths).to_dict()["players"]}

    in_order = ratings(("", "north"), ("", "south"))
    assert in_order != ratings(("", "south"), ("", "north"))
    assert in_order == ratings(("2024.10.01", "south"), ("2024.9.30", "north"))
    assert in_order == ratings(("2024.10.01", "south", "10:00"), ("2024.10.01", "north", "9:00"))
    assert in_order == ratings(("1999.01.01", "south"), ("", "north"))
    assert in_order == ratings(("1999.01.01", "north"), ("1999.01.01", "south"))


def test_similar_names_are_pointed_out_and_aliases_merge_them(saved, nardy, tmp_path, rows):
    paths = [saved(MATCH.replace("north", name), f"{nth}.mat") for nth, name in enumerate(("Анна П", "аннап", "A"))]
    assert records.analyze(paths).to_dict()["similar_names"] == [["Анна П", "аннап"]]
    assert "  Анна П = аннап\n" in nardy("analyze", *paths).stdout

    reviewed = "analyze", *paths, "--out", tmp_path / "out", "--review", "--depth", 0, "--json"
    apart = json.loads(nardy(*reviewed).stdout)["players"][-1]
    plays = (tmp_path / "out/plays/part-000000.parquet").stat().st_mtime_ns
    aliases = saved("# The club\r\n\r\n Анна  П = аннап=A\r\n".encode("utf-16"), "aliases")
    summary = json.loads(nardy(*reviewed, "--aliases", aliases).stdout)
    [merged] = [player for player in summary["players"] if player["name"] != "south"]
    assert (merged["games"], merged["review"]["decisions"]) == (6, 3 * apart["review"]["decisions"])
    assert rows("matches", "player0", "written_player0") == [("Анна П", name) for name in ("Анна П", "аннап", "A")]
    assert (set(rows("games", "player0")), summary["similar_names"]) == ({("Анна П",)}, [])
    nardy(*reviewed)
    assert len(set(rows("games", "player0"))) == 3
    assert (tmp_path / "out/plays/part-000000.parquet").stat().st_mtime_ns == plays


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a = b\na,b", "aliases:2: expected"),
        ("a = b\nc = b", "aliases:2: 'b' cannot be both 'a' and 'c'"),
        ("a = b\nb = c", "aliases:2: 'b' cannot be both"),
        ("a = ", "aliases:1: a name is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "aliases: it holds binary"),
    ],
)
def test_a_bad_file_of_aliases(saved, nardy, content, message):
    result = nardy("analyze", saved(MATCH), "--aliases", saved(content, "aliases"))
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_review_in_bulk_is_that_of_single_games(tmp_path, analyze, rows, monkeypatch):
    monkeypatch.setattr(tasks, "_UNSEARCHED_ROLLS", 30)
    path, players = tmp_path / "a.mat", [bots.Player(level, seed=1) for level in (1, 2)]
    records.write(records.selfplay(3, rules="short", bots=players, seed=4, match_length=3), path)
    progress, review = [], records.review(path, depth=0)
    summary = analyze(path, review=True, depth=0, jobs=2, on_progress=progress.append)
    assert (len(progress) > 2, progress, progress[-1]) == (True, sorted({*progress}), path.stat().st_size)
    matches = rows("matches", "games", "score0", "score1", "winner")
    for bulk, single in zip(summary["players"], review.players, strict=True):
        assert {**bulk["review"], **{key: bulk[key] for key in ("name", "rules", "games")}} == single
    assert summary["review"]["very_bad"] == sum(each.grade == "very bad" for each in review.decisions)

    plays = [each for each in review.decisions if each.kind == "play"]
    assert rows("plays", "loss", "luck") == [(each.loss, each.luck) for each in plays]
    for (text, best), play in zip(rows("plays", "text", "best"), plays, strict=True):
        assert (text == best) == (play.loss == 0)
        assert play.position.play(best, play.roll) == play.position.play(play.best, play.roll)
    cubes = [each for each in review.decisions if each.kind != "play" and each.is_counted]
    counted = [row for row in rows("cube_actions", "action", "best", "loss") if row[2] is not None]
    assert counted == [(each.made, each.best, each.loss) for each in cubes]
    places = [row for row in rows("cube_actions", "action", "play") if row[0] != "no double"]
    shutil.rmtree(tmp_path / "out")
    assert {**analyze(path), "players": None, "review": None} == {**summary, "players": None, "review": None}
    assert rows("cube_actions", "action", "play") == places
    assert rows("matches", "games", "score0", "score1", "winner") == matches


def test_the_terms_that_a_session_shows_hold_for_every_task_of_its_review(tmp_path, monkeypatch):
    monkeypatch.setattr(tasks, "_UNSEARCHED_ROLLS", 100)
    path = tmp_path / "a.mat"
    records.write(records.selfplay(8, rules="short", bots=("heuristic", "random"), seed=1), path)
    text = re.sub(r";.*(CubeLimit|Jacoby).*\n| : [0-9]+", lambda found: " : 0" * (found[0][0] == " "), path.read_text())
    path.write_text(re.sub(r"Wins [23] points", "Wins 1 point", text))
    assert {game.settings.jacoby for game in records.read(path)} == {True}
    bulk = records.analyze(path, review=True, depth=0).to_dict()["players"]
    assert [player["review"]["cube"] for player in bulk] == [
        each["cube"] for each in records.review(path, depth=0).players
    ]


def test_a_session_on_several_lines_is_one_match(tmp_path, analyze, rows):
    records.write(records.selfplay(502, rules="short", seed=1), tmp_path / "a.mat")
    records.write(records.read(tmp_path / "a.mat"), tmp_path / "a.jsonl")
    analyze(tmp_path / "a.mat", tmp_path / "a.jsonl")
    first, second = rows("matches", "games", "score0", "score1")
    assert (first, (tmp_path / "a.jsonl").read_text().count("\n")) == (second, 2)


@pytest.mark.parametrize("is_finished", [True, False])
def test_a_review_resumes_only_with_the_same_judge_and_is_never_thrown_away(saved, analyze, tmp_path, is_finished):
    def files():
        return {path: path.stat().st_mtime_ns for path in (tmp_path / "out").rglob("part-*")}

    own, other = bots.Network.load(shipped_path(Variant.of(Position.start("short")))), bots.Network(random_weights(8))
    path, judge = saved(MATCH), {"review": True, "depth": 0, "bot": own}
    analyze(path)
    analyze(path, **judge)
    if not is_finished:
        (tmp_path / "out/summary.json").unlink()
    reviewed = files()
    for change in ({"review": False}, {"depth": 1}, {"bot": other}, {"bot": "network"}, {"cube": False}):
        with pytest.raises(records.RecordError, match=r"holds a review.*another folder"):
            analyze(path, **judge | change)
    assert (analyze(path, **judge)["review"]["depth"], files()) == (0, reviewed)


def test_error_rates_in_the_report_and_the_plot(saved, nardy, tmp_path):
    pytest.importorskip("matplotlib")
    path = saved(MATCH.replace("north", "$\\bad{$"))
    result = nardy("analyze", path, "--review", "--depth", 0, "--plot", tmp_path / "plot.svg")
    assert (result.exit_code, result.stdout.count("Error rate")) == (0, 2)
    assert "Error rates of the players" in (tmp_path / "plot.svg").read_text()
    assert "are for --review" in nardy("analyze", path, "--depth", 0).stderr


def test_records_may_stay_in_a_folder_named_matches(saved, tmp_path):
    record = saved(MATCH, "matches/a.mat")
    runs = [records.analyze(path, out=tmp_path).to_dict() for path in (tmp_path / "matches", tmp_path, record.parent)]
    assert (runs[0]["games"], runs[0] == runs[1] == runs[2], record.read_text()) == (2, True, MATCH)
    saved("mine", "other/matches/part-000000.parquet")
    with pytest.raises(records.RecordError, match="would be overwritten"):
        records.analyze(record, out=tmp_path / "other")


def documented_queries():
    queries = (ROOT / "python" / "examples" / "queries.sql").read_text(encoding="utf-8").split("\n\n")[1:]
    with pytest.importorskip("duckdb").connect() as database:
        return [database.execute(query).fetchall() for query in queries]


def test_the_queries_in_the_docs(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    whole = '; [EventDate "2024.03.07"]\n' + MATCH.replace("5 point", "2 point").partition(" Game 2")[0]
    paths = saved(whole, "a.mat"), saved(whole.replace("03.07", "04.01"), "b.mat")
    records.analyze([path.name for path in paths], out="tables", review=True, depth=0)
    _, months, takes, openings, through, copies, blunders, _, phases, _, lucks = documented_queries()
    assert [row[:2] for row in phases] == [("north", "opening"), ("south", "opening")]
    assert [row[:2] for row in lucks] == [row[:2] for row in months]
    assert months[1:3] == [("north", "2024-04", 1, 0, -2), ("south", "2024-03", 1, 1, 2)]
    assert (takes, openings) == ([("north", 2, 0), ("south", 2, 1)], [("short", "3-1", "8/5 6/5", 2, 0)])
    assert (len(through), [sorted(found) for (found,) in copies]) == (2, [["a.mat:10", "b.mat:10"]])
    assert (blunders[0][0], *blunders[0][2:5]) == ("north", 17, "drop", "take")
    assert Path("matches.csv").read_text().splitlines()[1] == "2024-03-07,,north,0,2,south,south"


@pytest.mark.parametrize("name", ["=1+1", "+7 900", "-x", "@sum(A1)"])
def test_the_documented_csv_keeps_a_name_as_text(saved, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    whole = f'; [Event "{name}"]\n' + MATCH.replace("5 point", "2 point").partition(" Game 2")[0]
    records.analyze(saved(whole.replace("south", name)), out="tables")
    documented_queries()
    assert Path("matches.csv").read_text().splitlines()[1] == f",'{name},north,0,2,'{name},'{name}"


def test_the_documented_error_rate_is_the_summarys_for_every_player(nardy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    levels = [bots.Player(level, seed=1) for level in (1, 2)]
    for nth, rules in enumerate([*["short"] * 6, "gulbar"]):
        games = records.selfplay(1, rules=rules, bots=levels, players=(f"a{nth}", f"b{nth}"), seed=nth, match_length=2)
        records.write(games, f"{nth}.jsonl")
    text = nardy("analyze", ".", "--review", "--depth", 0, "--jobs", 1, "--out", "tables").stdout
    assert "and 2 more with fewer games, whom --json lists, as does --out's summary.json" in text
    players = json.loads(Path("tables/summary.json").read_text())["players"]
    assert {(name, rules): (count, rate) for name, rules, count, rate in documented_queries()[-4]} == {
        (one["name"], one["rules"]): (one["review"]["decisions"], pytest.approx(one["review"]["error_rate"], abs=1e-5))
        for one in players
    }


@pytest.mark.parametrize("rules", ["short", "khachapuri"])
def test_the_tables_say_what_the_review_does(tmp_path, analyze, rows, rules):
    path, players = tmp_path / "games.jsonl", (bots.Player(3), bots.Player(2, seed=1))
    records.write(records.selfplay(3, rules=rules, bots=players, match_length=3, seed=1), path)
    summary, review = analyze(path, review=True, depth=0), records.review(path, depth=0)
    plays = [decision for decision in review.decisions if decision.kind == "play"]
    assert rows("plays", "loss", "luck", "value", "obvious") == [(d.loss, d.luck, d.value, d.is_obvious) for d in plays]
    for play, (best,) in zip(plays, rows("plays", "best"), strict=True):
        assert str(play.position.find_play(best, play.roll)) == play.best
    decisions = rows("plays", "loss", "obvious") + rows("cube_actions", "loss", "obvious")
    pr = 500 * sum(loss or 0 for loss, _ in decisions) / sum(not obvious for _, obvious in decisions)
    assert pr == pytest.approx(summary["review"]["pr"], abs=1e-4)
    assert (
        len([loss for (loss,) in rows("cube_actions", "loss") if loss is not None])
        == summary["review"]["cube"]["decisions"]
    )


def test_tables_grow_past_the_size_that_their_text_promised(tmp_path, monkeypatch):
    records.write(records.selfplay(20, rules="giul", seed=2), tmp_path / "a.jsonl")
    records.analyze(tmp_path / "a.jsonl", out=tmp_path / "roomy")
    monkeypatch.setattr(tasks, "_BYTES_IN_A_TURN", 10**9)
    records.analyze(tmp_path / "a.jsonl", out=tmp_path / "grown")
    roomy, grown = (pq.read_table(tmp_path / name / "plays") for name in ("roomy", "grown"))
    assert (grown.equals(roomy), len(grown) > 1000) == (True, True)


def test_phases_and_pips_are_those_of_the_side_on_turn(tmp_path, analyze, rows):
    records.write(records.selfplay(4, rules="short", bots=("network", "network"), seed=1), tmp_path / "games.mat")
    analyze(tmp_path / "games.mat")
    found = rows("plays", "before", "play", "phase", "pips", "opponent_pips", "prime")
    assert {row[2] for row in found} == {"opening", "contact", "race", "bear-off"}
    for before, play, phase, *counts in found:
        position = Position.from_bytes(before)
        own, other = (max(position.checkers(side)) for side in (position.turn, position.turn.opponent))
        wanted = ("opening" if play < 12 else "contact") if own + other > 25 else "race" if own > 6 else "bear-off"
        assert phase == wanted
        side = position.turn
        assert counts == [position.pips(side), position.pips(side.opponent), position.longest_prime(side)]


def test_a_finding_has_its_roll_and_its_player(saved, analyze, rows):
    turns = ("31: 8/5 6/5", "64: 24/14"), ("42: 8/4 6/5", "21: 13/10"), (" Doubles => 4", " Takes")
    analyze(saved(game_text(*turns, header='; [Match ID "77"]\n 5 point match')), aliases={"north": "North"})
    assert rows("findings", "kind", "roll", "seat", "player", "written_player")[:2] == [
        ("illegal_play", 3, 0, "North", "north"),
        ("illegal_cube", 5, 0, "North", "north"),
    ]
    assert rows("games", "tags") == rows("matches", "tags") == [([("Match ID", "77")],)]


@pytest.mark.parametrize(
    ("tags", "time"),
    [
        ({"Date": "2025-01-04T12:30:05Z"}, "12:30:05"),
        ({"Timestamp": "2025-01-04 23:59:01.25+03:00"}, "23:59:01"),
        ({"Date": "2025-01-04T00:00:00", "Time": "18.15"}, "18:15:00"),
        ({"Date": "2025-01-04"}, None),
    ],
)
def test_a_timestamp_keeps_its_time(tags, time):
    assert occasion_of(tags)[:2] == ("2025-01-04", time)
