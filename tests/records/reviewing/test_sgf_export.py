"""A review as SGF: what our reader and GNU Backgammon make of it, and what the command refuses."""

import re
from pathlib import Path

import pytest

from gnubg_program import GNUBG
from nardy_core import bots, ids, records, table
from nardy_core.records.reviewing.sgf import scale
from records.reviewing.gnubg_view import SEATS, opened, printed_cube_values, totals, totals_of_review
from records.samples import MATCH, OPENING_ROW, SGF, facts, game_text
from xg_files import START, Game, match_header, xg_file

needs_gnubg = pytest.mark.skipif(not GNUBG, reason="needs GNU Backgammon")

DOUBLE, TAKE, BEAVER = "Doubles => 2", "Takes", "Beavers => 4"
LATER_ROW = ("61: 13/7* 8/7", "43: 25/22 13/9")
CRAWFORD_ON = '; [Crawford "On"]\n 5 point match'
SET_UP = "(;GM[6]MI[length:0][game:0][ws:0][bs:0]PW[north]PB[south]{}"
WRITTEN = {
    "a match": MATCH,
    "a beaver": game_text(OPENING_ROW, (DOUBLE, BEAVER), LATER_ROW, ("Wins 8 points", "")),
    "a raccoon": SET_UP.format("RE[B+8R];W[31hefe];B[double];W[double];B[double];W[take];B[64aglp])"),
    "a roll and a resignation": game_text(OPENING_ROW, ("65:", "Wins 2 points")),
    "no play at all": game_text(("Wins 1 point", "")),
    "no result": game_text(OPENING_ROW, LATER_ROW),
    "Crawford with no game before": game_text(OPENING_ROW, ("Wins 1 point", ""), header=CRAWFORD_ON, score=(4, 1)),
    "after Crawford": game_text(
        ("", "64: 24/18 13/9"), (DOUBLE, "Drops"), ("Wins 1 point", ""), header=CRAWFORD_ON, score=(1, 4)
    ),
    "Jacoby": game_text(OPENING_ROW, LATER_ROW, ("Wins 1 point", ""), header='; [Jacoby "On"]\n 0 point match'),
    "no cube and no gammons": SET_UP.format("RU[NoCube:Jacoby]RE[W+1R];W[31hefe];B[64aglp])"),
    "automatic doubles": game_text(OPENING_ROW, ("Doubles => 4", TAKE), LATER_ROW, ("Wins 4 points", "")),
    "an illegal play": game_text(("31: 8/5 6/3", "64: 24/18 13/9"), LATER_ROW, ("Wins 1 point", "")),
    "collapsed moves": game_text(("65: 24/13", "66: 24/18(2) 13/7(2)"), ("Wins 1 point", "")),
    "a position that is set up": SET_UP.format(
        "RE[B+4];PL[B]AE[a:y]AW[a][f][y]AB[x][x][w];CV[2];CP[b];B[double];W[take];B[21xzwz];W[65yssn];B[21xz])"
    ),
    "a board and a cube that change": SET_UP.format(
        "RE[W+2R];W[31hefe];PL[B]AE[x]AW[w][w];CV[2];CP[w];B[64aglp];W[21mkml])"
    ),
}
PLAYED = {
    "a whole match": {"match_length": 5, "seed": 3},
    "a long match": {"match_length": 11, "seed": 1, "bots": (bots.Player(1, seed=3), bots.Player(1, seed=4))},
    "money play": {"games": 4, "match_length": 0, "seed": 2},
    "a game without a cube": {"seed": 4},
    "nackgammon": {"rules": "nackgammon", "match_length": 3, "seed": 5},
    "hypergammon": {"rules": "hypergammon", "match_length": 7, "seed": 6},
}


def played(games=1, **terms):
    usual = {"rules": "short", "bots": (bots.Player(2, seed=1), bots.Player(1, seed=2))}
    return list(records.selfplay(games, **usual | terms))


@pytest.fixture(scope="module", params=[*WRITTEN, *PLAYED])
def case(request, tmp_path_factory):
    """The games, and their review."""
    if request.param in PLAYED:
        games = played(**PLAYED[request.param])
    else:
        path = tmp_path_factory.mktemp("case") / "record.txt"
        path.write_text(WRITTEN[request.param], encoding="utf-8")
        games = list(records.read(path))
    return games, records.review(games, depth=0)


def course(games):
    return [
        (game.players, game.rules, game.match_length, game.checked, game.kind, game.winner, game.points, *turns[2:])
        for game, turns in zip(games, facts(games), strict=True)
    ]


def test_our_reader_gets_the_same_games_and_the_same_review(case, read):
    games, review = case
    again = read(review.sgf())
    assert course(again) == course(games)
    if games[0].score:
        assert [(game.number, game.score) for game in again] == [(game.number, game.score) for game in games]
    first, second = (
        [(each.seat, each.kind, each.cube, each.position, each.made) for each in one.decisions if each.loss is not None]
        for one in (review, records.review(again, depth=0))
    )
    assert first == second


@needs_gnubg
def test_gnubg_shows_our_analysis_and_our_error_rates(case):
    games, review = case
    match, text = opened(review.sgf())
    results = [(game["info"]["winner"], game["info"].get("points-won")) for game in match["games"]]
    assert results == [(None if game.winner is None else SEATS[game.winner], game.points) for game in games]

    plays = [decision for decision in review.decisions if decision.kind == "play"]
    moves = [node for game in match["games"] for node in game["game"] if node["action"] == "move"]
    assert [node["player"] for node in moves] == [SEATS[play.seat] for play in plays]
    assert re.findall(r"to play \d\d\s+GNU Backgammon +Position ID: (\S+)", text) == [
        ids.position_id(play.position) for play in plays
    ]
    for node, play in zip(moves, plays, strict=True):
        assert_same_play(node["analysis"], play)

    # An answer is printed from its player's side, and a beaver with no analysis.
    cubes = [
        tuple(-value if each.kind == "take" else value for value in each.cube_values[:2])
        for each in review.decisions
        if each.cube_values and each.made != "beaver"
    ]
    assert printed_cube_values(text) == [pytest.approx(values, abs=6e-4) for values in cubes]
    if not any(decision.made == "beaver" or decision.best == "beaver" for decision in review.decisions):
        for seat, player in enumerate(review.players if plays else ()):
            theirs, ours = totals(match, seat), totals_of_review(player)
            assert theirs.pop("marks") == ours.pop("marks")
            assert theirs == pytest.approx(ours, abs=5e-4)


def assert_same_play(analysis, play):
    assert analysis["luck-value"] == pytest.approx(play.luck, abs=1e-5)
    degree = "very " * (abs(play.luck) >= 0.6) + ("good" if play.luck > 0 else "bad")
    assert analysis.get("luck") == (degree.replace(" ", "") if abs(play.luck) >= 0.3 else None)
    options = [option for option in play.options if option.steps]
    assert len(analysis.get("moves", ())) == len(options)
    for shown, option in zip(analysis.get("moves", ()), options, strict=True):
        assert shown["move"] == [[step.source, step.target] for step in option.steps]
        assert shown["score"] == pytest.approx(option.value, abs=1e-5)
        win, gammon, backgammon, lost_gammon, lost_backgammon = shown["probs"]
        wins = win - gammon, gammon - backgammon, backgammon
        losses = 1 - win - lost_gammon, lost_gammon - lost_backgammon, lost_backgammon
        assert (losses + wins if play.position.turn else wins + losses) == pytest.approx(option.chances[:6], abs=1e-4)
    if options:
        assert options[analysis["imove"]].choice == play.made


def test_the_marks_of_a_node_are_those_of_its_decisions(read):
    games = played(8, seed=1, bots=("network", "heuristic"))
    # Given a cube that they never turn, they miss doubles.
    review = records.review(read(records.review(games, depth=0).sgf().replace("RU[NoCube]", "")), depth=0)
    marks = {"doubtful": ("DO[]", "DC[]"), "bad": ("BM[1]", "BC[1]"), "very bad": ("BM[2]", "BC[2]")}
    due = [marks[each.grade][each.made == "no double"] for each in review.decisions if each.grade]
    assert re.findall(r"(?<=\])(?:DO|DC|BM|BC)\[.?\]", review.sgf()) == due
    assert len(set(due)) == 6


@needs_gnubg
@pytest.mark.parametrize(("header", "price"), [(" 0 point match", 1), ('; [Jacoby "On"]\n 0 point match', 0)])
def test_the_cubeless_equity_counts_gammons_as_they_are_paid(read, header, price):
    match, _ = opened(records.review(read(game_text(OPENING_ROW, LATER_ROW, header=header)), depth=0).sgf())
    analysis = match["games"][0]["game"][-1]["analysis"]
    win, *more = analysis["probs"]
    assert analysis["nd-match-eq"] == pytest.approx(2 * win - 1 + price * (sum(more[:2]) - sum(more[2:])), abs=1e-4)


@needs_gnubg
def test_gnubg_turns_the_cube_for_a_beaver_and_counts_all_but_that_answer(read):
    review = records.review(read(WRITTEN["a beaver"]), depth=0)
    match, text = opened(review.sgf())
    assert re.findall(r"Cube: (\d+)", text)[-1] == "4"
    assert totals(match, 0)["loss of cube"] == pytest.approx(review.players[0]["cube"]["loss"], abs=1e-4)
    assert totals(match, 1)["cube decisions"] == review.players[1]["cube"]["decisions"] - 1


@needs_gnubg
def test_a_resignation_that_is_capped_at_the_length_still_wins_the_match(read):
    text = game_text(OPENING_ROW, (DOUBLE, TAKE), LATER_ROW, ("Wins 3 points", ""), header=" 3 point match")
    match, _ = opened(records.review(read(text), depth=0).sgf())
    assert match["games"][0]["info"]["points-won"] == 4


@needs_gnubg
def test_an_illegal_play_that_is_known_only_by_its_board(read):
    left = list(START)
    left[24], left[13], left[9] = 1, 4, 2
    game = Game().play(1, 31, leaves=tuple(left), is_illegal=True).play(-1, 65, "24/18 18/13").won(1, 1)
    games = read(xg_file(match_header(), game))
    sgf = records.review(games, depth=0).sgf()
    assert course(read(sgf)) == course(games)
    assert ids.position_id(list(games[0].turns())[1].before) in opened(sgf)[1]


@pytest.mark.parametrize("name", ["north [1]", "a]b[", "north\\", "a\\]b", "Игрок Ї", "(;x:y)"])
def test_names_and_tags_stay_text(read, name):
    games = played(seed=1, rules="hypergammon", players=(name, "south"))
    sgf = records.review(games, depth=0).sgf()
    assert course(read(sgf)) == course(games)
    if GNUBG:
        match, _ = opened(sgf)
        # It shows a backslash twice, in its own files too.
        assert match["match-info"]["X"]["name"].replace("\\\\", "\\") == name
        assert match["match-info"]["O"]["name"] == "south"


def test_the_occasion_is_kept_and_a_player_keeps_his_letter(read):
    swapped = SGF.replace("[ws:0][bs:2]PW[north]PB[south]", "[ws:2][bs:0]PW[south]PB[north]")
    games = read(swapped.replace("RE[B+2]", r"RE[B+2]EV[Cup \]1\\]DT[2024.3.4]"))
    first, second = read(records.review(games, depth=0).sgf())
    assert dict(first.tags) == {"Event": "Cup ]1\\", "EventDate": "2024-03-04"}
    assert (second.players, second.score, second.winner, second.white) == (("north", "south"), (0, 2), 1, 0)


def test_a_game_without_those_before_it_keeps_its_number(read):
    [game] = read(records.review(read(SGF.partition(")\n")[2]), depth=0).sgf())
    assert (game.number, game.score) == (2, (0, 2))


@needs_gnubg
def test_game_numbers_that_would_abort_gnubg_are_not_kept(read):
    games = read(game_text(OPENING_ROW, header=" 1 point match").replace("Game 1", "Game 9"))
    assert len(opened(records.review(games, depth=0).sgf())[0]["games"]) == 1


def test_without_the_programs_table_ours_stands_in_and_that_is_said(saved, nardy, tmp_path, monkeypatch):
    monkeypatch.setattr(scale, "_INSTALLED_IN", (str(tmp_path),))
    result = nardy("review", saved(MATCH), "--depth", 0, "--sgf", tmp_path / "out.sgf")
    sgf = (tmp_path / "out.sgf").read_text(encoding="utf-8")
    assert "table was not found" in result.stderr
    assert "table was not found" in sgf
    double = next(each for each in records.review(saved(MATCH), depth=0).decisions if each.made == "double")
    won = bots.match_equity(4, 5)
    stored = float(re.search(r"W\[double\]DA\[[^]]* ([0-9.]+)\]", sgf)[1])
    assert stored == pytest.approx(0.5 + double.cube_values.take * (won - 0.5), abs=1e-6)


@pytest.mark.parametrize(
    ("games", "cause"),
    [
        (lambda: table.Game(table.Settings("classic")), "long nardy"),
        (lambda: table.Game(table.Settings("short+no-koks")), "house rules of short"),
        (lambda: table.Game(table.Settings("short", stake="checker")), "stake per checker"),
        (lambda: table.Game(table.Settings("short", ending="giveaway")), "ending 'giveaway'"),
        (lambda: table.Game(table.Settings("short", cube=True, mars=False)), "without gammons"),
        (lambda: table.Match(table.Settings("short", cube=True), length=65), "more than 64 points"),
        (lambda: played(2, rules="hypergammon", match_length=1, seed=1), "one match"),
        (list, "no game"),
    ],
)
def test_what_gnubg_cannot_hold_is_refused(games, cause):
    review = records.review(games(), depth=0)
    with pytest.raises(records.RecordError, match=cause):
        review.sgf()


def test_the_command_writes_what_python_gives_and_replaces_its_own_file(saved, nardy, tmp_path):
    record, out = saved(MATCH), tmp_path / "out.sgf"
    for depth in (1, 0):
        result = nardy("review", record, "--depth", depth, "--sgf", out)
        assert (result.exit_code, result.stdout) == (0, nardy("review", record, "--depth", depth).stdout)
        assert out.read_bytes() == records.review(record, depth=depth).sgf().encode()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["in/a.mat", "--sgf", "in/a.mat"], "is read by this command"),
        (["ours.sgf", "--sgf", "ours.sgf"], "is read by this command"),
        (["in/a.mat", "--aliases", "empty.txt", "--sgf", "empty.txt"], "is read by this command"),
        ([".", "--sgf", "ours.sgf"], "lies in a folder"),
        (["in/a.mat", "--sgf", "theirs.sgf"], "not a file that it wrote"),
        (["in/a.mat", "--sgf", "lost/new.sgf"], "no folder"),
        (["in/a.mat", "--sgf", "new", "--html", "./new"], "both name"),
        (["in/a.mat", "theirs.sgf", "--sgf", "ours.sgf"], "another begins at theirs.sgf:1"),
        (["long.mat", "--sgf", "ours.sgf"], "long nardy"),
        (["over.mat", "--sgf", "ours.sgf"], "5-1 in a match to 5"),
        (["in/a.mat", "--rules", "short+no-koks", "--sgf", "ours.sgf"], "house rules"),
        (["empty.txt", "--sgf", "ours.sgf"], "no game could be read"),
    ],
)
def test_the_command_refuses_before_it_rates_and_changes_no_file(saved, nardy, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    saved(records.review(saved(MATCH, "in/a.mat"), depth=0).sgf(), "ours.sgf")
    saved(SGF, "theirs.sgf")
    saved("", "empty.txt")
    saved(game_text(("65: 24/13", ""), header='; [Variation "Long Narde"]\n 1 point match'), "long.mat")
    saved(game_text(OPENING_ROW, header=" 5 point match", score=(5, 1)), "over.mat")

    def contents():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before, result = contents(), nardy("review", *arguments)
    assert (result.exit_code, result.stdout, contents()) == (2, "", before)
    assert cause in result.stderr
