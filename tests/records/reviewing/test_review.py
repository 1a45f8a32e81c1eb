"""What a review says of plays, cube decisions and luck."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from nardy_core import RULE_SETS, Position, Side, bots, ids, records, table
from nardy_core.bots.internal import shipped_path
from nardy_core.position import ROLL_CHANCES, Variant
from nardy_core.records.replay.record import transcript_of
from nardy_core.records.reviewing.page.steps import steps_of
from places import GOLDEN
from records.samples import MATCH, OPENING_ROW, SGF, game_text


def of_kind(review, kind):
    return [decision for decision in review.decisions if decision.kind == kind]


def played(games=1, levels=(1, 2), **terms):
    return list(records.selfplay(games, bots=[bots.Player(level, seed=1) for level in levels], seed=2, **terms))


def state_of(game, decision):
    owner, score = decision.cube.owner, game.score or (0, 0)
    return ids.MatchState(
        cube=decision.cube.value,
        cube_owner=None if owner is None else Side(owner ^ game.white),
        cube_limit=game.settings.cube_limit,
        score=(score[game.white], score[1 - game.white]),
        length=game.match_length,
        crawford=bool(transcript_of(game).crawford),
    )


def test_the_decisions_of_a_match(saved):
    review = records.review(saved(MATCH))
    shown = [(each.line, each.player, each.kind, each.made, tuple(each.cube)) for each in review.decisions]
    assert shown[:3] == [
        (11, "north", "play", "8/5 6/5", (1, None)),
        (11, "south", "double", "no double", (1, None)),
        (11, "south", "play", "24/18 13/9", (1, None)),
    ]
    # North has given the cube away, so he has no such decision before his roll.
    assert shown[11:16] == [
        (14, "north", "double", "double", (1, None)),
        (14, "south", "take", "take", (1, None)),
        (15, "north", "play", "24/18 13/7(2) 8/2", (2, 1)),
        (15, "south", "double", "double", (2, 1)),
        (16, "north", "take", "drop", (2, 1)),
    ]
    first, drop = review.decisions[0], review.decisions[15]
    assert (first.position, first.roll, first.loss, first.best) == (Position.start("short"), (3, 1), 0, "8/5 6/5")
    assert (drop.best, drop.grade, drop.roll, drop.luck) == ("take", "very bad", None, None)
    as_sgf = records.review(saved(SGF, "match.sgf"))
    assert [(each.made, each.loss) for each in as_sgf.decisions] == [
        (each.made, each.loss) for each in review.decisions
    ]


@pytest.mark.parametrize(("rules", "length"), [("short", 3), ("classic", 0)])
def test_losses_and_luck_are_those_of_the_public_functions(rules, length):
    games = played(1, rules=rules, match_length=length)
    for game in games:
        for nth, decision in enumerate(records.review(game, depth=0).decisions):
            position, state = decision.position, state_of(game, decision)
            sign = 1 if position.turn == Side.WHITE else -1
            if decision.kind != "play":
                cube = bots.cube_decision(position, state, depth=0)
                values = {"no double": cube.no_double, "double": min(cube.take, 1)}
                values = values if decision.kind == "double" else {"take": -cube.take, "drop": -1}
                assert decision.loss == pytest.approx(max(values.values()) - values[decision.made], abs=1e-5)
                continue

            def values_of(roll, position=position, state=state, sign=sign):
                ranked = bots.rank_plays(position, roll, "network", state=state)
                return {play.position: sign * value for play, value in ranked}

            values = values_of(decision.roll)
            assert decision.loss == pytest.approx(max(values.values()) - values[decision.after], abs=1e-5)
            if nth % 10 == 0:
                is_lot = not nth and rules == "short"
                odds = {roll: chance for roll, chance in ROLL_CHANCES.items() if not (is_lot and roll[0] == roll[1])}
                mean = np.average([max(values_of(roll).values()) for roll in odds], weights=[*odds.values()])
                # For the luck, each roll is played from the scout's shortlist.
                assert decision.luck == pytest.approx(max(values.values()) - mean, abs=0.02)


def test_the_full_search_loses_nothing_and_a_beginner_much():
    review = records.review(played(1, (5, 1), rules="short", match_length=0))
    best, beginner = review.players
    assert (best["loss"], best["decisions"] > 3) == (0, True)
    assert beginner["error_rate"] > 30
    made = [option for each in review.decisions for option in each.options if option.choice in (each.made, each.best)]
    assert {option.depth for option in made} == {2}


@pytest.mark.parametrize(
    "terms",
    [
        *({"rules": rules.name, "match_length": 2} for rules in RULE_SETS),
        {"rules": "classic+koks", "ending": "draw", "match_length": 0},
        {"rules": "short+hypergammon", "match_length": 3},
        {"rules": "classic", "ending": "giveaway"},
    ],
    ids=str,
)
def test_every_game_is_rated_throughout(terms):
    games = played(levels=(3, 2), **terms)
    review = records.review(games, depth=0)
    json.dumps(review.to_dict(), allow_nan=False)
    plays = of_kind(review, "play")
    assert [play.after for play in plays] == [turn.after for game in games for turn in game.turns()]
    assert all(each.loss >= 0 and 0 <= each.chance <= 1 for each in review.decisions)
    assert all((play.luck is None) == bool(play.position.owed) for play in plays)
    assert [play.is_counted for play in plays] == [len(play.position.plays(play.roll)) > 1 for play in plays]
    assert review.players[0]["loss"] == 0 < review.players[1]["loss"]
    if terms.get("match_length"):
        assert sorted(player["results"]["matches"]["result"] for player in review.players) == [-0.5, 0.5]


def test_a_players_figures_follow_from_his_decisions():
    review = records.review(played(3, rules="short", match_length=0), depth=0)
    for player in review.players:
        own = [each for each in review.decisions if each.player == player["name"]]
        plays, cubes = [each for each in own if each.kind == "play"], [each for each in own if each.kind != "play"]
        for figures, some in ((player, own), (player["checker"], plays), (player["cube"], cubes)):
            losses = np.array([each.loss for each in some])
            assert figures["error_rate"] == pytest.approx(1000 * losses.sum() / sum(each.is_counted for each in some))
            assert figures["pr"] == pytest.approx(500 * losses.sum() / sum(not each.is_obvious for each in some))
            bands = np.histogram(losses, [0.03, 0.06, 0.12, np.inf])[0].tolist()
            assert [figures["doubtful"], figures["bad"], figures["very_bad"]] == bands
        held = [{choice: value for choice, value, *_ in each.options} for each in cubes if each.made == "no double"]
        assert [each.is_counted for each in cubes if each.made == "no double"] == [
            values["no double"] - values["double"] < 0.16 for values in held
        ]


@pytest.mark.parametrize("rules", ["short", "classic"])
def test_luck_taken_off_leaves_the_difference_in_skill(rules):
    games = list(records.selfplay(12, rules=rules, bots=("network", "network"), seed=3))
    results = [records.review(game, depth=0).players[0]["results"]["points"] for game in games]
    assert [each["result"] for each in results] == [game.points * (1 - 2 * game.winner) for game in games]
    raw, adjusted = (np.mean([each[key] ** 2 for each in results]) ** 0.5 for key in ("result", "adjusted"))
    assert adjusted < raw / 2.5
    uneven = records.review(played(4, (3, 1), rules=rules), depth=0).players
    assert uneven[0]["results"]["points"]["adjusted"] == -uneven[1]["results"]["points"]["adjusted"] > 2


def test_illegal_and_unchecked_turns_are_shown_and_not_rated(saved):
    rows = (
        OPENING_ROW,
        ("61: 13/7* 8/6", "43: 25/22 13/9"),
        ("41: 3/2 13/9", "21: 24/22 6/5"),
        (" Doubles => 2", " Takes"),
    )
    review = records.review(saved(game_text(*rows)), depth=0)
    shown = [each for each in review.decisions if each.made != "no double"]
    assert [(each.legal, each.loss is not None, each.position is not None) for each in shown] == [
        *[(True, True, True)] * 2,
        (False, False, True),
        (True, True, True),
        (None, False, True),
        *[(None, False, False)] * 3,
    ]
    assert [player["unrated"] for player in review.players] == [3, 2]


def test_an_illegal_double_and_its_answer_are_not_rated(saved):
    rows = OPENING_ROW, (" Doubles => 2", " Takes"), ("61: 13/7* 8/7", "43: 25/22 13/9"), (" Doubles => 4", " Takes")
    review = records.review(saved(game_text(*rows, ("41: 24/23 13/9", ""))), depth=0)
    assert [(each.legal, each.loss) for each in review.decisions[-3:-1]] == [(False, None), (True, None)]
    assert (review.decisions[-1].cube, review.decisions[-1].loss is None) == ((4, 1), False)


def test_a_beaver_is_one_of_the_answers(saved):
    rows = OPENING_ROW[0], " Doubles => 2"
    [taken] = of_kind(records.review(saved(game_text(rows, (" Takes", "64: 24/18 13/9")))), "take")
    beavered, reply = of_kind(records.review(saved(game_text(rows, (" Beavers => 4", " Drops")))), "take")
    assert ([option.choice for option in taken.options], taken.loss) == (["take", "drop"], 0)
    assert [option.choice for option in beavered.options] == ["beaver", "take", "drop"]
    assert (beavered.loss, reply.made, reply.loss) == (0, "drop", None)


@pytest.mark.parametrize("tag", ["Beaver", "Jacoby"])
def test_a_match_whose_tags_are_those_of_money_play(saved, tag):
    tagged, plain = (records.review(saved(text), depth=0) for text in (f'; [{tag} "On"]\n{MATCH}', MATCH))
    assert tagged.players == plain.players


def test_a_board_that_is_set_anew_is_no_skill(saved):
    lost = "AE[a:y]AW[f][f][f][f]AB[x]PL[W]"
    review = records.review(saved(f"(;FF[4]GM[6]CO[n]RE[B+1R];W[31hefe];{lost};W[21fdfe])", "a.sgf"), depth=0)
    points = review.players[0]["results"]["points"]
    assert (review.decisions[-1].chance, points["result"], abs(points["adjusted"]) < 0.1) == (0, -1, True)


def test_the_roll_that_a_player_resigns_at_has_its_luck(saved):
    last = records.review(saved(game_text(OPENING_ROW, ("66:", " Wins 1 point"))), depth=0).decisions[-1]
    assert (last.roll, last.made, last.loss, last.luck > 0.1) == ((6, 6), "", None, True)


def test_an_automatic_double_that_is_not_written_counts_from_the_start(saved):
    review = records.review(saved(game_text(OPENING_ROW, (" Doubles => 4", " Drops"))), depth=0)
    assert {each.cube for each in review.decisions} == {(2, None)}


def test_a_lone_game_at_match_point_is_told_by_its_cube(saved):
    def doublers(*rows):
        review = records.review(saved(game_text(OPENING_ROW, *rows, header=" 5 point match", score=(2, 4))), depth=0)
        return [each.player for each in of_kind(review, "double")]

    assert doublers(("61: 13/7* 8/7", "")) == []
    assert doublers((" Doubles => 2", " Takes")) == ["north"]  # The leader gains nothing by doubling.


def test_games_that_had_no_cube(saved):
    assert of_kind(records.review(saved(game_text(OPENING_ROW)), depth=0, cube=False), "double") == []
    with_doubles = [records.review(saved(MATCH), depth=0, cube=cube).to_dict() for cube in (True, False)]
    assert with_doubles[0] == with_doubles[1]


def test_a_stake_per_checker_counts_in_usual_wins(tmp_path):
    game = table.Game(table.Settings("classic", stake="checker"), dice=table.SeededDice(1))
    while not game.result:
        bots.Player(2, seed=1).act(game)
    table.save(game, tmp_path / "game.json")
    player = records.review(tmp_path / "game.json", depth=0).players[game.result.winner]
    assert (player["results"]["points"]["result"], 5 < player["error_rate"] < 80) == (game.result.points, True)


def test_two_players_stay_two_whatever_their_names(saved):
    def names(text, **options):
        return [player["name"] for player in records.review(saved(text), depth=0, **options).players]

    assert names(MATCH.replace("south", "north")) == ["north (1)", "north (2)"]
    assert names(MATCH.replace("south", "").replace("north", "")) == ["Player 1", "Player 2"]
    assert names(MATCH, aliases={"south": "Юг"}) == ["north", "Юг"]


def test_a_users_network_is_the_judge(saved, nardy):
    own, other = shipped_path(Variant.of(Position.start("short"))), GOLDEN / "network-v1.npz"
    usual = records.review(saved(MATCH), depth=1).to_dict()
    assert records.review(saved(MATCH), depth=1, bot=bots.Network.load(own)).to_dict() == usual
    judged = json.loads(nardy("review", saved(MATCH), "--depth", 1, "--bot", other, "--json").stdout)
    assert judged["players"] != usual["players"]
    assert "only a network" in nardy("review", saved(MATCH), "--bot", "heuristic").stderr


def test_the_command(saved, nardy):
    path = saved(MATCH.replace("south", "s\x1b[2Jouth"))
    text = nardy("review", path)
    assert (text.exit_code, "\x1b" in text.stdout) == (0, False)
    assert all(words in text.stdout for words in ("line 16", "best is take", "Error rate", "luck taken off", "opinion"))
    printed = json.loads(nardy("review", path, "--json").stdout)
    assert printed == records.review(path).to_dict()
    assert {key: printed["decisions"][0][key] for key in ("kind", "position", "roll", "loss")} == {
        "kind": "play",
        "position": str(Position.start("short")),
        "roll": [3, 1],
        "loss": 0,
    }


def test_a_bad_file_costs_no_other(saved, nardy, tmp_path):
    result = nardy("review", saved(b"\0\1", "bad.mat"), saved(MATCH), "--depth", 0, "--json")
    assert (result.exit_code, len(json.loads(result.stdout)["games"]), "bad.mat" in result.stderr) == (2, 2, True)
    page = saved("<!doctype html>old", "page.html")
    assert (nardy("review", tmp_path / "bad.mat", "--html", page).exit_code, page.read_text()[-3:]) == (2, "old")
    assert "depth" in nardy("review", saved(MATCH), "--depth", -1).stderr
    with pytest.raises(records.RecordError, match=r"bad\.mat"):
        records.review(tmp_path / "bad.mat")


def test_the_page_never_replaces_a_record(saved, nardy, tmp_path):
    first, second, odd = saved(MATCH, "in/a.mat"), saved(MATCH, "b.mat"), saved(MATCH, "in/c.html")
    for arguments in ((first, "--html", first), ("--html", second, first), (tmp_path / "in", "--html", odd)):
        assert nardy("review", *arguments).exit_code == 2
    assert {path.read_text() for path in (first, second, odd)} == {MATCH}
    records.write(records.selfplay(3, rules="short", seed=1), tmp_path / "in/long.mat")
    again = [nardy("review", tmp_path / "in", "--depth", 0, "--html", tmp_path / "in/page.html") for _ in range(2)]
    assert [(result.exit_code, result.stdout) for result in again] == [(0, again[0].stdout)] * 2


def test_a_grade_begins_at_its_threshold(saved):
    decision = records.review(saved(MATCH), depth=0).decisions[0]
    grades = [replace(decision, loss=loss).grade for loss in (None, 0.029, 0.03, 0.06, 0.12)]
    assert grades == [None, None, "doubtful", "bad", "very bad"]


def test_the_last_board_of_the_page_gives_the_result_with_the_cube(saved):
    last = Position.parse("classic 1/6:15 w")
    game = table.Game(table.Settings(cube=True), position=last, white=0, cube=table.Cube(2, 1))
    game.roll()
    game.play("1/off")
    [reviewed] = records.review(saved(table.dumps(game)), depth=0)._games
    assert "White wins: mars, 4 points" in steps_of(reviewed, 0, "en")[-1].boards[0]


def test_the_name_of_a_weights_file_is_no_bot_in_python(saved):
    with pytest.raises(records.RecordError, match=r"Network\.load"):
        records.review(saved(MATCH), bot="mine.npz")
    with pytest.raises(ValueError, match=r"Network\.load"):
        bots.duel(Position.start("short"), "mine.npz", "random", games=2)


def test_a_mistake_is_placed_by_its_roll_where_the_line_does_not_tell(saved, nardy, tmp_path):
    records.write(records.read(saved(MATCH)), tmp_path / "a.jsonl")
    for path in (tmp_path / "a.jsonl", saved(SGF.replace("\n", ""), "a.sgf")):
        text = nardy("review", path, "--depth", 0).stdout
        assert re.search(r"roll 8 +north +drop", text)
        assert "line 1" not in text


def test_a_table_is_reviewed_as_its_save_is(saved):
    match, game = table.Match(table.Settings("short", cube=True), length=2), table.Game("short")
    while not match.is_over:
        bots.Player(1).act(match)
    for _ in range(5):
        bots.Player(1).act(game)
    paths = [saved(table.dumps(each), f"{nth}.json") for nth, each in enumerate((match, game))]
    assert records.review(match, depth=0).players == records.review(paths[0], depth=0).players
    both = records.review(paths, depth=0).players
    assert records.review([match, game], depth=0).players == records.review([paths[0], game], depth=0).players == both
    assert records.review(table.Game()).decisions == []
    with pytest.raises(records.RecordError, match="review the match"):
        records.review(match.game)


@pytest.mark.parametrize("function", [records.read, records.review, records.analyze])
@pytest.mark.parametrize("given", [7, [7], ["a.mat", 7]])
def test_what_is_no_path_is_refused_by_its_type(function, given):
    with pytest.raises(TypeError, match=r"expected .*path.*, not int"):
        function(given)


@pytest.mark.parametrize("actions", [0, 3, 60])
def test_a_save_that_is_given_for_a_path_is_not_echoed(actions):
    game = table.Game("short", dice=table.SeededDice(), players=("a", "b"))
    for _ in range(actions):
        if not game.result:
            bots.Player(1).act(game)
    text = table.dumps(game)
    messages = [str(records.analyze(text).findings[0])]
    for function in (records.review, table.load):
        with pytest.raises((records.RecordError, OSError)) as refused:
            function(text)
        messages.append(str(refused.value))
    seed = json.loads(text)["dice"]["seed"]
    assert not [message for message in messages if len(message) > 200 or seed[:8] in message or seed[-8:] in message]
