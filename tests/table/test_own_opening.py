"""A host's own starting position, played as the usual one is."""

import pytest

from nardy_core import Position, records
from nardy_core.records.replay.record import transcript_of
from nardy_core.table import Game, GivenDice, Match, Settings, SettingsError, VerifiableDice, dumps, loads

OWN = Position.parse("short 24:15/24:15 w")
WITH_CUBE = Settings("short", cube=True)


@pytest.mark.parametrize("opens_with_lot", [None, True])
def test_it_is_played_with_the_dice_of_the_lot(opens_with_lot):
    settings = Settings("short", cube=True, opens_with_lot=opens_with_lot)
    game = Game(settings, position=OWN, opening=True, dice=GivenDice(["3-3", "2-5"]))
    game.throw_lot()
    game.throw_lot()
    assert (game.white, game.to_play) == (1, (2, 5))
    assert loads(dumps(game)).history == game.history


@pytest.mark.parametrize("opening", [False, True])
def test_no_double_comes_first(opening):
    game = loads(dumps(Game(WITH_CUBE, position=OWN, white=0, opening=opening)))
    assert ("double" in game.actions()) is not opening
    assert ('"opening"' in dumps(game)) is opening


def test_every_game_of_a_match_opens_so():
    match = Match(WITH_CUBE, length=9, position=OWN, opening=True, dice=GivenDice(["2-1", "4-6"]))
    match.game.throw_lot()
    match.game.forfeit(seat=0)
    match = loads(dumps(match))
    match.next_game().throw_lot()
    assert (match.game.position, match.game.to_play) == (OWN, (4, 6))
    assert dumps(loads(dumps(match))) == dumps(match)


@pytest.mark.parametrize("text", ["gulbar 24:15/24:15 b", "gulbar 24:15/24:15 w reroll=yes"])
def test_whites_first_roll_must_be_due(text):
    with pytest.raises(SettingsError, match="White's first roll is due"):
        Game("gulbar", position=Position.parse(text), opening=True)


def test_its_record_has_the_right_dice(tmp_path):
    game = Game(WITH_CUBE, position=OWN, opening=True, dice=VerifiableDice(bytes(range(32))))
    while game.white is None:
        game.throw_lot()
    game.play(game.plays()[0])
    game.forfeit()
    (tmp_path / "game.jsonl").write_text(dumps(game, secrets=False))
    [record] = records.read(tmp_path / "game.jsonl")
    assert (record.findings, transcript_of(record).dice_seed is not None) == ([], True)


def test_its_record_may_not_begin_with_a_double(tmp_path):
    game = Game(WITH_CUBE, position=OWN, white=0)
    game.double()
    game.drop()
    (tmp_path / "game.jsonl").write_text(dumps(game, secrets=False).replace('"position"', '"opening":true,"position"'))
    [record] = records.read(tmp_path / "game.jsonl")
    assert [finding.kind for finding in record.findings] == ["illegal_cube"]
