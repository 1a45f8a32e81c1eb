"""No save and no finished table tells of dice that are still to come."""

import copy
import json
import pickle

import pytest

from nardy_core import bots, records
from nardy_core.table import Game, Match, SavedGameError, SettingsError, VerifiableDice, dumps, load, loads, save
from places import GOLDEN

GOLDEN_SAVE = GOLDEN / "table-v3.json"


def played(table, actions):
    for _ in range(actions):
        bots.Player(1, seed=1).act(table)
    return table


def test_a_default_save_holds_only_the_kind_of_its_dice():
    text = dumps(Game(white=0))
    assert json.loads(text)["dice"] == {"kind": "fair"}
    assert len({loads(text).roll() for _ in range(60)}) > 10


def test_the_golden_file_resumes_and_is_written_the_same():
    match = load(GOLDEN_SAVE)
    assert (match.score, match.game.to_play) == ((1, 0), (4, 2))
    assert dumps(match) == GOLDEN_SAVE.read_text(encoding="utf-8").strip()


@pytest.mark.parametrize("rules", ["short", "classic", "gulbar"])
def test_every_saved_throw_stays_the_same_after_undo(rules):
    game = played(Game(rules), 20)
    loaded = loads(dumps(game))
    while loaded.can_undo:
        loaded.undo()
    assert played(loaded, 20).history == game.history


def test_an_undone_throw_comes_again_for_a_host_that_saves_after_every_action():
    game = played(Game("short"), 12)
    text = dumps(game)
    while (loaded := loads(text)).can_undo:
        loaded.undo()
        text = dumps(loaded)
    assert "undone" not in dumps(loaded, secrets=False)
    for _ in range(12):
        text = dumps(played(loads(text), 1))
    assert text == dumps(game)


def test_what_a_copy_throws_is_not_in_the_save():
    before = dumps(game := Game(white=0))
    (twin := copy.copy(game)).roll()
    twin.undo()
    assert dumps(game) == before != dumps(twin)


def test_rolls_that_were_undone_do_not_come_back_in_the_next_game():
    text = dumps(played(Match("classic", white=0), 12))
    firsts = set()
    for _ in range(30):
        match = loads(text)
        while match.game.can_undo:
            match.game.undo()
        match.game.forfeit(seat=0)
        firsts.add(match.next_game().roll())
    assert len(firsts) > 5


def test_a_default_save_is_a_clean_record_and_the_players_copy_is_still_refused(tmp_path):
    match = played(Match("short", length=25), 400)
    save(match, tmp_path / "a.json")
    assert [game.findings for game in records.read(tmp_path / "a.json")] == [[]] * len(match.games)
    with pytest.raises(SavedGameError, match="dice: missing"):
        loads(dumps(match, secrets=False))


@pytest.mark.parametrize("second", [Game, Match])
@pytest.mark.parametrize("passed_on", [lambda dice: dice, copy.copy, lambda dice: pickle.loads(pickle.dumps(dice))])
def test_verifiable_dice_serve_one_table(second, passed_on):
    dice = VerifiableDice()
    with pytest.raises(SettingsError):
        Game(dice=dice, players=("one",))
    Game(dice=dice)
    with pytest.raises(SettingsError, match="serve another table"):
        second(dice=passed_on(dice))


def test_their_own_match_goes_on_with_them():
    match = Match(dice=(dice := VerifiableDice()), white=0)
    match.game.forfeit(seat=0)
    twins = match, copy.copy(match), loads(dumps(match)), loads(dumps(match, secrets=False), dice=dice)
    assert len({twin.next_game().dice_hash for twin in twins}) == 1
