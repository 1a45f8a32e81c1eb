"""What a host shows: the view, the pictures, the sentences, and the example that uses them."""

import json
import re
import runpy
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from nardy_core import IllegalPlayError, NardyError, Position, Side, bots, table
from nardy_core.cli import main
from nardy_core.table import Action, Cube, Game, GivenDice, Match, Settings, view
from places import ROOT

HOST = ROOT / "python" / "examples" / "chat_host.py"
MADE, SUGGESTED = "#ffb02e", "#4fd675"


def rolled(*rolls, **options):
    game = Game(dice=GivenDice(rolls), white=0, **options)
    game.roll()
    return game


def texts(picture):
    return [element.text for element in ElementTree.fromstring(picture).iter("{http://www.w3.org/2000/svg}text")]


def arrows(picture):
    return re.search(rf'd="([^"]*)" stroke="(?:{MADE}|{SUGGESTED})"', picture)[1]


@pytest.mark.parametrize("numbering", ["own", "descending", "ascending", Side.BLACK])
def test_a_screen_can_play_from_the_view_alone(numbering):
    game = Game("short", dice=table.SeededDice(4))
    while not game.result:
        shown = json.loads(json.dumps(view(game, numbering=numbering)))
        assert [sum(side) for side in shown["board"]] == [15, 15]
        if not shown["next_steps"]:
            getattr(game, game.actions()[0] if not shown["to_play"] else "finish")()
            continue
        source, target, _, _ = step = shown["next_steps"][-1]
        assert target in shown["destinations"][source]
        game.step(step, numbering=numbering)
        after = view(game, numbering=numbering)
        before, now = (each["board"][shown["turn"]] for each in (shown, after))
        assert (now[source], now[target]) == (before[source] - 1, before[target] + 1)
        assert (after["steps"][-1], len(after["dice_left"])) == (step, len(shown["dice_left"]) - 1)


def test_a_drag_is_taken_back_a_die_at_a_time_also_after_saving():
    game = rolled("6-5")
    game.step((1, 12), numbering="ascending")
    for each in (table.loads(table.dumps(game)), game):
        each.take_back()
        assert view(each)["steps"] == [[24, 18, 6, False]]


def test_plays_in_another_numbering_are_stored_in_their_own():
    game = rolled("6-5", "4-3", players=("north", "south"))
    game.play("1/12", numbering="ascending")
    game.roll()
    game.play("13/20", numbering="ascending")
    assert [event.play for event in game.history if event.play] == ["24/13", "24/17"]
    assert game.describe(game.history[-1], numbering=Side.WHITE) == "south plays 12/5."
    assert view(game, numbering="descending")["history"][-1] == "1 play 12/5"
    assert str(game.last_play) == "24/17"


@pytest.mark.parametrize(
    "options", [[], ["--numbering", "ascending"], ["--rules", "short"], ["--players", "computer", "Ann"]], ids=" ".join
)
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_computer_is_said_to_play_to_the_point_where_its_checker_is_shown(options, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = CliRunner().invoke(main, ["play", "--seed", str(seed), *options], input="1\n1\n1\n").output
    plays = list(re.finditer(r"\n\n((?:.*\n){15})(?:.*(?:plays|rolls|lot).*\n)*?computer plays .*/(\d+)\S*\.\n", shown))
    assert len(plays) >= 2
    for board, point in (found.groups() for found in plays):
        white, width = re.search(r"  White: (\S+)", board)[1], board.splitlines()[1].rindex("+") + 1
        lines = [line[:width] for line in board.splitlines()]
        labels, edge = (lines[0], lines[2]) if point in lines[0].split() else (lines[-1], lines[-3])
        assert edge[re.search(rf"\b{point}\b", labels).end() - 1] == "OX"[white != "computer"]


def test_from_blacks_side_the_board_is_whites_with_the_colours_changed():
    position, swapped = Position.parse("short bar,13:5/6:3,2 w"), Position.parse("short 6:3,2/bar,13:5 b")
    board = position.diagram(viewer=Side.BLACK).splitlines()[:15]
    assert [line.translate(str.maketrans("OX", "XO")) for line in board] == swapped.diagram().splitlines()[:15]


def test_a_picture_shows_the_names_score_cube_and_dice():
    options = {"players": ("north", "south"), "score": (3, 1), "match_length": 7, "cube": (4, Side.BLACK), "dice": "65"}
    assert {"north", "south", "1 : 3 · match to 7", "4", "White to play 6-5"} <= set(
        texts(Position.start().svg(**options))
    )
    assert Position.start().diagram(**options).splitlines()[-4:-1] == [
        "O White (north): pips 360, off 0, score 3",
        "X Black (south): pips 360, off 0, score 1",
        "match to 7, cube at 4, with Black",
    ]


def test_a_tables_picture_turns_seats_into_sides():
    match = Match(Settings(cube=True), length=5, score=(3, 1), white=1, players=("north", "south"))
    assert "X Black (north): pips 360, off 0, score 3" in table.diagram(match)
    game = Game(Settings(cube=True), white=1, cube=Cube(2, 0))
    assert "cube at 2, with Black" in table.diagram(game)
    game.forfeit(seat=0)
    assert game.status in texts(table.svg(game, seat=0))


@pytest.mark.parametrize("name", ["<script>x</script>", 'a"b&amp;', "{title}", "\x1b[31m\ud800\x00", "Щ" * 200])
def test_names_stay_text(name):
    picture = Position.start().svg(players=(name, ""))
    assert "<script" not in picture
    assert (
        name in texts(picture) or not name.isprintable() or any(text and text.endswith("Щ…") for text in texts(picture))
    )
    assert Position.start().diagram(players=(name, "")).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("text", "roll"), [("classic 24:15/24:15 w", "65"), ("short bar,6/2 b", "21"), ("short 6,3/6 w", "63")]
)
def test_the_arrows_of_the_last_play_lie_where_they_did_when_it_was_suggested(text, roll):
    position = Position.parse(text)
    play = position.plays(roll)[0]
    suggested, made = position.svg(play=play), play.position.svg(play=play)
    assert (SUGGESTED in suggested, MADE in made) == (True, True)
    assert arrows(suggested) == arrows(made)
    assert arrows(made).count("M") == 2 * len(play.steps)


def test_joined_emoji_and_no_break_spaces_are_part_of_a_name():
    name = "👩\u200d👧\u00a0Аня"
    assert name in texts(Position.start().svg(players=(name, "")))


def test_a_table_shows_the_last_play_until_a_step_is_made():
    game = rolled("6-5", "4-3")
    game.play("24/13")
    game.roll()
    assert "last play: 12/1" in table.diagram(game, seat=1)
    game.step("24/20")
    assert MADE not in table.svg(game)
    assert "suggested: 24/17" in table.diagram(game, play=game.plays()[0])


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"viewer": 2}, NardyError),
        ({"players": "ab"}, TypeError),
        ({"score": (1, "<")}, TypeError),
        ({"cube": 2}, TypeError),
        ({"dice": (7, 1)}, NardyError),
        ({"play": "24/13"}, TypeError),
        ({"play": Position.start("short").plays("65")[0]}, IllegalPlayError),
        ({"colour": "red"}, TypeError),
    ],
)
def test_bad_options_of_a_picture(options, error):
    with pytest.raises(error):
        Position.start().svg(**options)


@pytest.mark.parametrize("owed", ["5", "5,5", "5,5,5,5"])
def test_owed_dice_are_ranked_as_the_table_gives_them(owed):
    game = Game("gulbar", position=Position.parse(f"gulbar 24:13,20,9/24:14,3 w owed={owed} inherited=yes"), white=0)
    assert bots.rank_plays(game.position, game.to_play) == bots.rank_plays(game.position) != []
    assert bots.rank_plays(game.position, game.to_play, "network", state=game)
    assert bots.rollout_plays(game.position, game.to_play, game.plays()[:1], "random", games=2)
    with pytest.raises(NardyError, match="no roll is due"):
        bots.rank_plays(game.position, (3, 1))


def test_the_example_host_plays_a_match_that_is_resumed_for_every_message(tmp_path):
    chat_class, path = runpy.run_path(str(HOST))["Chat"], tmp_path / "match.json"
    table.save(
        Match(Settings("classic+koks", cube=True), length=3, players=("Аня", "Бот"), dice=table.SeededDice(1)), path
    )
    said = list(chat_class(path).go_on())
    while not (chat := chat_class(path)).match.is_over:
        game = chat.match.game
        if game.actions()[0] is not Action.PLAY:
            said += chat.hear(game.actions()[0].label("ru"))
        elif Action.FINISH in game.actions():
            said += chat.hear("закончить ход")
        else:
            said += chat.hear(str(game.plays()[0]))
    assert said[-2].startswith("матч окончен")
    assert set(re.findall("[a-z]+", " ".join(said))) <= {"koks", "off", "pass"}


def test_the_example_host_runs_as_a_program(tmp_path):
    command = [sys.executable, "-X", "utf8", HOST, tmp_path / "match.json"]
    shown = subprocess.run(command, input="принять\n", capture_output=True, encoding="utf-8", check=True).stdout
    assert "нельзя принять: удвоение не предложено" in shown
    assert table.load(tmp_path / "match.json").settings.rules == "classic+koks"
