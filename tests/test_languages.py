"""The catalogues, and what is said in Russian and Ukrainian."""

import json
import pickle
import re
from pathlib import Path
from string import Formatter

import pytest
from click.testing import CliRunner

import messages
import nardy_core as nardy
from messages import LANGUAGES
from nardy_core import bots, records, table
from nardy_core.cli import main
from nardy_core.position._refusals import rule_phrase
from nardy_core.table import Action, Game, GivenDice, Match, Reason, Settings
from places import DOCS, GOLDEN

# What is written in Latin letters in every language: notation, keys, and the names of house rules and files.
SAME_EVERYWHERE = {"bar", "off", "pass", "koks", "enter", "ctrl", "json", "nardy", "game", "lang", "play", "resume"}


def english_in(text):
    return set(re.findall("[a-z]{3,}", text.lower())) - SAME_EVERYWHERE


def gaps(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def run(language, *arguments, **options):
    return CliRunner().invoke(main, ["--lang", language, *map(str, arguments)], catch_exceptions=False, **options)


def error_of(action, *arguments, **options):
    with pytest.raises(nardy.NardyError) as caught:
        action(*arguments, **options)
    return caught.value


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_message_lacks_a_translation_and_none_is_left_over(language):
    assert len(messages.messages()) > 400
    assert set(messages.catalogue(language)) == set(messages.messages())


@pytest.mark.parametrize("language", LANGUAGES)
def test_translations_fill_the_same_gaps_and_have_three_plural_forms(language):
    for message, entry in messages.catalogue(language).items():
        forms = list(entry.msgstr_plural.values()) if message.plural else [entry.msgstr]
        assert len(forms) == (3 if message.plural else 1), message
        # Whose leftovers they are goes without saying.
        wanted = gaps(message.english) - ({"other"} if "left over" in message.english else set())
        assert all(gaps(form) == wanted for form in forms), message


@pytest.mark.parametrize(
    ("language", "terms"), [("ru", "голова дом зары куш марс"), ("uk", "голова дім зари куш марс")]
)
def test_the_players_own_terms_are_used(language, terms):
    words = {word for entry in messages.catalogue(language).values() for word in re.findall(r"\w+", entry.msgstr)}
    assert set(terms.split()) <= words


def test_every_refusal_of_the_kernel_has_a_code():
    faults = messages.kernel_sentences("validity.pxd")
    refusals = [sentence for sentence in messages.kernel_sentences() if sentence not in faults]
    assert len(refusals) > 25
    assert [sentence for sentence in refusals if not rule_phrase(sentence).code] == []


def test_codes_last_and_are_all_documented():
    assert set((GOLDEN / "error-codes.txt").read_text().split()) == messages.codes()
    page = (DOCS / "languages.md").read_text(encoding="utf-8")
    assert messages.codes() <= set(re.findall(r"`(\w+)`", page))


def test_an_error_in_three_languages():
    error = error_of(nardy.Position.start().play, "24/18 24/19", "65")
    assert error.code == "head_limit"
    assert str(error) == error.message("en") == error.args[0]
    assert error.message("ru") == "ход '24/18 24/19' невозможен при 6-5: с головы можно снять только одну шашку (24/19)"
    assert (
        error.message("uk_UA")
        == "хід '24/18 24/19' неможливий з кидком 6-5: з голови можна зняти лише одну шашку (24/19)"
    )
    again = pickle.loads(pickle.dumps(error))
    assert (again.code, again.message("RU")) == (error.code, error.message("ru"))


def test_an_error_that_no_player_meets_stays_english_and_has_the_code_of_its_class():
    error = error_of(table.loads, "{")
    assert (error.code, error.message("ru")) == ("saved_game", str(error))
    assert nardy.NardyError("a host's own {words}").message("uk") == "a host's own {words}"


def test_an_unknown_language_is_refused():
    assert "choose from en, ru, uk" in str(error_of(Game().status_in, "de"))
    with pytest.raises(TypeError, match="a language is named by a str"):
        error_of(Game().roll).message(None)


@pytest.mark.parametrize(
    ("points", "russian", "ukrainian"),
    [(1, "1 очко", "1 очко"), (2, "2 очка", "2 очки"), (11, "11 очков", "11 очок"), (15, "15 очков", "15 очок")],
)
def test_plural_forms(points, russian, ukrainian):
    position = nardy.Position({6: points}, {6: 1})
    game = Game(Settings(stake="checker"), position=position, white=0)
    game.forfeit(seat=0)
    assert russian in game.status_in("ru")
    assert ukrainian in game.status_in("uk")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", ["short", "crazy-gulbar", "gulbar"])
def test_all_that_is_said_or_refused_in_a_match_is_translated(language, rules):
    match = Match(Settings(rules, cube=True), length=2, dice=table.SeededDice(5))
    player, said, codes = bots.Player(1, seed=1), set(), set()
    while not match.is_over:
        game = match.game
        said |= {match.status_in(language), table.diagram(match, language=language).split("+\n")[-1]}
        for seat in (0, 1):
            for action in set(Action) - set(game.actions(seat)):
                arguments = ["24/1"] * (action in (Action.PLAY, Action.STEP))
                error = error_of(getattr(game, action), *arguments, seat=seat)
                said.add(error.message(language))
                codes.add(error.code)
        player.act(match)
    said |= {game.describe(event, language=language) for game in match.games for event in game.history}
    assert english_in(" ".join([*said, match.status_in(language)])) == set()
    assert {"opponents_turn", "lot_due", "roll_due", "play_due"} < codes <= messages.codes()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_term_has_a_label(language):
    terms = [*Action, *Reason, *nardy.OutcomeKind, *nardy.Ending, *nardy.Side, *nardy.RULE_SETS]
    assert not any(re.search("[a-z]", term.label(language)) for term in terms)
    assert (Action.TAKE_BACK.label(), nardy.Side.BLACK.label()) == ("take back", "Black")


def test_what_the_prompt_asks_for_can_be_typed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    typed = "1\nудвоить\nобъявить бивер\nбросить зары\n"
    shown = run("ru", "play", "--seed", 3, "--beavers", "--opponent", "person", input=typed).output
    assert "длинные нарды: левый: предложено удвоение до 2" in shown
    assert "бросает" in shown.partition("объявляет бивер.")[2]


@pytest.mark.parametrize(
    ("language", "said"), [("ru", "пас +грубая ошибка.*лучше принять"), ("uk", "пас +груба помилка.*краще прийняти")]
)
def test_a_drop_is_typed_and_judged_in_the_players_words(language, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = run(language, "play", "--seed", 3, "--cube", "--opponent", "person", input="1\ndouble\nпас\n").output
    assert re.search(said, run(language, "review", shown.split()[-1], "--depth", 0).output)


def test_names_are_not_translated_or_taken_for_gaps():
    game = Game(players=("{player}", "mars"), dice=GivenDice(["2-1"]))
    game.throw_lot()
    assert game.describe(game.history[0], language="ru") == "Жребий: {player} 2, mars 1. {player} играет белыми."


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "command",
    [
        ["moves", "3-3", "--rules", "crazy-gulbar", "--ending", "draw"],
        ["moves", "7-1"],
        ["hint", "6-5", "--match", "5", "--depth", "0"],
        ["hint", "--rules", "short", "--depth", "0", "--jacoby", "--beavers"],
        ["moves", "6-5", "--position", "classic 24:16/24:15 w"],
    ],
    ids=" ".join,
)
def test_commands_speak_the_language(language, command):
    assert english_in(run(language, *command).output.replace("BAR", "")) == set()


@pytest.mark.parametrize("command", [["moves", "6-5"], ["hint", "6-5", "--depth", "0"], ["moves", "-"]], ids=" ".join)
def test_json_never_changes(command):
    assert len({run(language, *command, "--json", input="7-1\n").stdout for language in ("en", *LANGUAGES)}) == 1


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("ru", "помощь\nсовет\nподсказка\n1\nотменить\n24/1\nсдаться кокс\nвыход"),
        ("uk", "довідка\nпорада\nпідказка\n1\nскасувати\n24/1\nздатися кокс\nвихід"),
    ],
)
def test_play_takes_commands_in_the_language_and_saves_the_same_file(language, typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(language, "play", "--seed", 3, "--match", 3, input=typed)
    assert english_in(result.output) == set()
    assert f"nardy --lang {language} play --resume nardy-game.json" in result.output
    assert "нет:" not in result.output
    assert "немає:" not in result.output
    run("en", "play", "--seed", 3, "--match", 3, input="1\nundo\nquit")
    assert Path("nardy-game.json").read_bytes() == Path("nardy-game-2.json").read_bytes()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_review_and_its_page(language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records.write(records.selfplay(1, rules="short", players=("Аня", "Борис"), seed=1, match_length=2), "1.mat")
    text = Path("1.mat").read_text(encoding="utf-8")
    Path("1.mat").write_text(re.sub(r"(?m)^( +9\) \d\d: )\d+/\d+", r"\g<1>1/2", text), encoding="utf-8")
    shown = run(language, "review", "1.mat", "--depth", 0, "--html", "1.html").output
    assert re.search("по правилам|за правилами", shown)
    assert english_in(shown) == {"mat"}
    page = Path("1.html").read_text(encoding="utf-8")
    assert f'<html lang="{language}">' in page
    assert english_in(re.sub(r"(?s)<(style|script).*?</\1>|<.*?>", "", page)) == set()
    english, other = (
        json.loads(run(one, "review", "1.mat", "--depth", 0, "--json").stdout) for one in ("en", language)
    )
    assert english == other
