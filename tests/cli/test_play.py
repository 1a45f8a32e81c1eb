"""`nardy play`, as a person types it."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import consoles
from nardy_core import RULE_SETS, Position, bots
from nardy_core.bots.internal import shipped_path
from nardy_core.cli import main
from nardy_core.position import Variant
from nardy_core.table import Action, Cube, Game, GivenDice, SeededDice, Settings, dumps, load, save

SAVED = Path("nardy-game.json")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(arguments, *lines, status=0):
    result = CliRunner().invoke(main, ["play", *arguments.split()], input="".join(f"{line}\n" for line in lines))
    assert result.exit_code == status, (result.output, result.exception)
    return result.output


def words_of(command):
    return [word.strip('"') for word in shlex.split(command, posix=os.name == "posix")]


def always_decide(monkeypatch, *, doubles):
    decision = bots.CubeDecision(0, 0, 1, doubles, Action.TAKE, ())
    monkeypatch.setattr("nardy_core.bots.advice.player.decided", lambda *arguments: decision)


def six_five(*lines):
    """Type lines with 6-5 to play from the start of backgammon. Gives the output and the game as left."""
    save(Game("short", dice=GivenDice(["65", "21", "43"]), players=("left", "right")), SAVED)
    return play(f"--resume {SAVED}", *lines), load(SAVED)


@pytest.mark.parametrize("rules", [rules.name for rules in RULE_SETS])
def test_a_whole_game_by_numbers_is_kept_for_a_review(rules, data_folder):
    output = play(f"--rules {rules} --seed 1", *["1"] * 400)
    [kept] = data_folder.rglob("*.json")
    assert ("The game is over" in output, load(kept).result is not None, list(Path().iterdir())) == (True, True, [])
    assert words_of(output.splitlines()[-1].partition(": ")[2]) == ["nardy", "review", str(kept)]


@pytest.mark.parametrize("name", ["game.json", "my game.json", "Аня's.json", "a&b(1);.json"])
def test_the_command_to_resume_suits_the_systems_shell(name, tmp_path):
    command = CliRunner().invoke(main, ["play", "--save", tmp_path / name]).output.splitlines()[-1].partition(": nardy")
    show = f'"{sys.executable}" -c "import sys; print(ascii(sys.argv[1:]))"'
    shown = subprocess.run(show + command[2], shell=True, capture_output=True, text=True, check=True)
    assert shown.stdout.strip() == ascii(["play", "--resume", str(tmp_path / name)])


def test_a_match_is_kept_in_one_file_however_often_it_is_resumed(data_folder):
    lose = "resign mars", ""
    play("--match 0 --seed 1", *lose, *lose, "quit")
    play(f"--resume {SAVED}", *lose, "quit")
    play("--match 0 --seed 1", *lose, "1", "resign mars", "quit")
    assert sorted(len(load(path).games) for path in data_folder.rglob("*.json")) == [2, 3]


def test_a_finished_game_that_the_data_folder_cannot_take_is_saved_here(data_folder):
    data_folder.parent.mkdir(exist_ok=True)
    data_folder.write_text("in the way")
    assert "Could not save" in play("--seed 1", *["1"] * 400)
    assert load(SAVED).result


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("options", ["--rules short --match 5", "--rules classic", "--rules giul"])
def test_the_computers_move_stays_in_sight_on_80_by_24(options, language):
    arguments, size = ["--lang", language, "play", "--seed", "2", *options.split()], {"COLUMNS": "80", "LINES": "24"}
    output = CliRunner().invoke(main, arguments, input="\n1\ntake\n" * 15, env=size).output
    move = {"en": "computer plays", "ru": "компьютер"}[language]
    turns = [turn for turn in output.split("> \n")[:-1] if re.search(f"^{move}.*/", turn, re.MULTILINE)]
    assert len(turns) > 5
    for turn in turns:
        rows = [line[at : at + 80] for line in turn.splitlines() for at in range(0, len(line) or 1, 80)]
        assert not [row for row in rows[:-24] if row.startswith(move)]
        assert "giul" in options or len([row for row in rows[-24:] if row.startswith("+-")]) == 2


def test_a_whole_match_with_the_cube(monkeypatch):
    always_decide(monkeypatch, doubles=False)
    output = play("--rules short --match 3 --seed 2 --save m.json", *["double", "take", "accept", "", "1"] * 400)
    assert "computer takes" in output
    assert f"T{load('m.json').status[1:]}." in output
    assert load("m.json").is_over


def test_a_hint_lists_the_best_plays_and_changes_nothing():
    output, game = six_five("hint")
    assert re.search(r"loses.*\n  24/13 ", output)
    assert game.to_play == (6, 5)


def test_a_hint_before_the_roll_is_about_the_cube():
    save(Game(Settings(cube=True), position=Position.parse("classic 6/6 w"), white=0), SAVED)
    assert "White should double" in play(f"--resume {SAVED}", "hint")


def test_weights_that_have_gone_since_the_save_are_named():
    shutil.copy(shipped_path(Variant.of(Position.start())), "mine.npz")
    play("--bot mine.npz")
    Path("mine.npz").unlink()
    result = CliRunner().invoke(main, ["play", "--resume", SAVED])
    assert "mine.npz is missing: give --bot" in result.stderr


@pytest.mark.parametrize(
    ("begun", "resumed", "level", "has_own_weights"),
    [
        ("--level 6", "", 6, False),
        ("--level 1 --bot mine.npz", "", 1, True),
        ("--level 1 --bot mine.npz", "--level 4 --bot network", 4, False),
        ("", "--bot mine.npz", 3, True),
    ],
)
def test_a_resumed_game_keeps_its_computer(monkeypatch, begun, resumed, level, has_own_weights):
    shutil.copy(shipped_path(Variant.of(Position.start())), "mine.npz")
    seated = []
    monkeypatch.setattr("nardy_core.cli.play.PlayLoop.run", lambda loop: seated.append(loop._computer))
    assert "nardy play --resume" in play(begun)
    play(f"--resume {SAVED} {resumed}")
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    play(f"--resume ../{SAVED}")
    assert [(each.level, each.advisor.bot != "network") for each in seated[1:]] == [(level, has_own_weights)] * 2


@pytest.mark.parametrize(
    ("tags", "message"),
    [({"Computer level": "9"}, "no level '9'"), ({"Computer weights": "os:getcwd"}, "os:getcwd")],
)
def test_a_save_with_an_impossible_computer_is_refused(tags, message):
    SAVED.write_text(json.dumps(json.loads(dumps(Game(players=("left", "computer")))) | {"tags": tags}))
    assert message in play(f"--resume {SAVED}", status=2)


def test_weights_for_another_game_are_refused_before_it_begins():
    shutil.copy(shipped_path(Variant.of(Position.start())), "mine.npz")
    assert "cannot judge" in play("--rules short --bot mine.npz", status=2)
    assert not SAVED.exists()


def test_the_level_changes_the_computers_play():
    for name, level in enumerate([1, 1, 3]):
        play(f"--rules short --seed 1 --level {level} --save {name}.json", *"11111")
    assert load("0.json").history == load("1.json").history != load("2.json").history


@pytest.mark.parametrize("lines", [["24/13"], ["24/18 18/13"], ["24/18", "18/13"], ["13/7", "undo", "24/18", "1"]])
def test_ways_to_type_a_play(lines):
    assert six_five(*lines)[1].position == Position.start("short").play("24/13", (6, 5))


@pytest.mark.parametrize(
    ("slip", "explanation"),
    [
        ("99", "choose from 1 to 7"),
        ("0", "choose from 1 to 7"),
        pytest.param("9" * 5000, "choose from 1 to 7", id="a long number"),
        ("udno", "did you mean `undo`?"),
        ("undo", "nothing to undo"),
        ("", "a number from the list"),
        ("double", "left must play 6-5"),
        ("take 2", "takes nothing"),
        ("resign all", "single, gammon or backgammon"),
        ("save no/such/folder.json", f"No such file or directory: {Path('no/such/folder.json')}"),
        ("24/19", "19"),
        ("24//", "24//"),
    ],
)
def test_a_slip_explains_itself_and_asks_again(slip, explanation):
    output, game = six_five(slip, "24/13")
    assert explanation in output.split("must play 6-5>")[1]
    assert game.status == "right must play 2-1"


def test_a_folder_that_cannot_be_written_loses_no_game(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    Path("home").mkdir()
    monkeypatch.setattr("nardy_core.cli._play_keeper.save_with_tags", lambda table, path, _: save(table, "gone" / path))
    assert "Could not save" in play("--seed 1", "1")
    assert len(load("home" / SAVED).history) > 3


def test_undo_takes_back_the_computers_answer_too():
    play("--seed 1 --save a.json")
    play("--seed 1 --save b.json", "1", "1", "undo", "undo")
    assert Path("a.json").read_text() == Path("b.json").read_text()


def test_no_other_file_is_overwritten():
    SAVED.write_text("precious")
    assert "--resume nardy-game-2.json" in play("", f"save {SAVED}", "quit")
    assert "already exists" in play(f"--save {SAVED}", status=2)
    assert "not JSON" in play(f"--resume {SAVED}", status=2)
    assert SAVED.read_text() == "precious"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--ending giveaway --cube", "without a cube"),
        ("--match 3 --beavers", "money play"),
        ("--level 7", "not in the range"),
        ("--resume x.json --rules short", "--rules cannot go with --resume"),
        ("--resume x.json", "x.json"),
        ("--dice verifiable --seed 1", "secret"),
        ("--opponent computer --players left right", "contradicts"),
    ],
)
def test_options_that_are_refused(arguments, message):
    assert message in play(arguments, status=2)


def test_the_computer_may_resign_and_double(monkeypatch):
    monkeypatch.setattr("nardy_core.bots.advice.player.resigns", lambda game: len(game.history) == 2)
    always_decide(monkeypatch, doubles=True)
    save(Game(Settings(cube=True), dice=SeededDice(1), players=("left", "computer"), white=0), SAVED)
    play(f"--resume {SAVED}", "1", "refuse", "drop")
    assert [str(event) for event in load(SAVED).history[2:]] == ["1 resign oin", "0 refuse", "1 double", "0 drop"]


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_a_signal_loses_no_game(name):
    command = [sys.executable, "-m", "nardy_core", "play", "--seed", "1"]
    number, pipes = getattr(signal, name), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    # A background job starts with some signals ignored.
    with subprocess.Popen(command, **pipes, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        while process.stdout.read(1) not in (b">", b""):
            pass
        process.send_signal(number)
        assert process.wait(timeout=20) == 128 + number
    assert load(SAVED).history


@pytest.mark.skipif(sys.platform != "win32", reason="sends the events of a Windows console")
@pytest.mark.parametrize("event", [consoles.BREAK, consoles.CLOSE], ids=["Ctrl-Break", "closed"])
def test_the_end_of_a_console_loses_no_game(event):
    command = [sys.executable, "-m", "nardy_core", "play", "--seed", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        while process.stdout.read(1) not in (b">", b""):
            pass
        consoles.send_event(process, event)
        process.wait(timeout=60)
    assert load(SAVED).history


def test_signals_during_the_saving_lose_no_game(monkeypatch):
    def save_amid_signals(table, path, _):
        signal.raise_signal(signal.SIGTERM)
        save(table, path)

    monkeypatch.setattr("nardy_core.cli._play_keeper.save_with_tags", save_amid_signals)
    assert play("--seed 1", "quit", status=128 + signal.SIGTERM).count("Saved to") == 1
    assert load(SAVED).history


@pytest.mark.parametrize("options", ["", "--rules short", "--numbering ascending"])
def test_each_of_two_people_sees_his_play_as_he_chose_it(options):
    output = play(f"--opponent person --seed 2 {options}", *"1111")
    chosen = re.findall(r"^ +1\. (.+?)(?:  |$)", output, re.MULTILINE)
    assert re.findall(r"plays (.*)\.", output) == chosen[:4]


@pytest.mark.parametrize(
    ("arguments", "is_said"),
    [
        ("--players Anna Bot", True),
        ("--resume people.json --level 3", True),
        ("--players Anna Bot --opponent person", False),
        ("--players Anna computer", False),
        ("", False),
    ],
)
def test_a_game_without_the_computer_says_so_unless_it_was_asked_for(arguments, is_said):
    save(Game(players=("Anna", "Computer")), "people.json")
    assert play(arguments, "quit").startswith("Two people play, since the computer plays only") == is_said


@pytest.mark.parametrize(("word", "kind"), [("single", "oin"), ("Gammon", "mars"), ("backgammon", "koks")])
def test_a_resignation_in_the_words_of_backgammon(word, kind):
    assert six_five(f"resign {word}")[1].resignation == kind


def test_the_last_board_gives_the_result_with_the_cube():
    last = Position.parse("classic 1/6:15 w")
    save(Game(Settings(cube=True), position=last, white=0, cube=Cube(2, 1), players=("left", "right")), SAVED)
    assert re.findall(r"wins.*?(\d) point", play(f"--resume {SAVED}", "1")) == ["4", "4"]
