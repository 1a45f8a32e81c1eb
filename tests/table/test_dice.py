"""The published vectors, the frozen seeds, and who may see a secret."""

import json
from collections import Counter
from itertools import product

import pytest
from click.testing import CliRunner

from nardy_core.cli import main
from nardy_core.table import (
    DeckDice,
    DiceMismatchError,
    Game,
    IllegalActionError,
    Match,
    SeededDice,
    Throw,
    VerifiableDice,
    dumps,
    verify_dice,
    view,
)
from places import GOLDEN

SEED = bytes(range(32)).hex()
HASH = "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
STORED = json.loads((GOLDEN / "dice-v1.json").read_text())


def throws(dice, count, game=0):
    return [dice.throw(Throw(game, f"turn:{serial + 1}", serial)) for serial in range(count)]


@pytest.mark.parametrize(
    ("rules", "rolls"), [("classic", [(3, 5), (6, 4), (3, 2)]), ("short", [(6, 3), (6, 4), (3, 2)])]
)
def test_the_published_vectors_in_a_game(rules, rolls):
    game = Game(rules, dice=VerifiableDice(SEED))
    assert (game.dice_hash, game.throw_lot(), game.throw_lot()) == (HASH, (5, 5), (6, 3))
    for roll in rolls:
        assert (game.to_play or game.roll()) == roll
        game.play(game.plays()[0])


@pytest.mark.parametrize("case", STORED, ids=lambda case: f"{case['dice']}-{case['seed']}-{case['game']}")
def test_seeded_dice_are_frozen(case):
    dice = {"seeded": SeededDice, "deck": DeckDice}[case["dice"]](case["seed"])
    assert " ".join(f"{a}{b}" for a, b in throws(dice, 40, case["game"])) == case["rolls"]


def test_seeded_dice_are_fair():
    counts = Counter(throws(SeededDice(1), 36 * 500))
    chi_squared = sum((counts[roll] - 500) ** 2 / 500 for roll in product(range(1, 7), repeat=2))
    assert 15 < chi_squared < 67  # The 0.1% tails, for 35 degrees of freedom.


def test_a_deck_deals_each_roll_once_and_is_shuffled_anew():
    dealt = throws(DeckDice(5), 72)
    assert sorted(dealt[:36]) == sorted(dealt[36:]) == list(product(range(1, 7), repeat=2))
    assert dealt[:36] != dealt[36:]


def test_a_throw_cannot_be_chosen_and_the_refusal_does_not_give_it_away():
    game = Game(dice=VerifiableDice(SEED), white=0)
    with pytest.raises(DiceMismatchError) as refusal:
        game.roll((6, 6))
    assert str(refusal.value) == "throw 1 (turn:1) differs: the dice do not give 6-6"


def test_players_see_no_seed_before_its_game_is_over():
    dice = VerifiableDice()
    match = Match(length=9, dice=dice, white=0)
    for _ in range(3):
        game = match.game
        roll = game.roll()
        shown = json.dumps(view(match)) + dumps(match, secrets=False) + repr([match, game, dice, game.history])
        assert game.dice_hash in shown
        game.forfeit(seat=0)
        verify_dice(game.dice_hash, game.dice_seed, [roll])
        assert game.dice_seed not in shown
        assert dice.match_key.hex() not in shown
        assert view(match)["dice_seed"] == game.dice_seed
        with pytest.raises(IllegalActionError, match="revealed"):
            game.undo()
        match.next_game()
    assert len({game.dice_hash for game in match.games}) == 4


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("3-5 6-4 3-2", 0, "throws 1 to 3"),
        ("53 46", 0, "throws 1 to 2"),
        ("--lot 5-5 --lot 6-3 --first 2 6-4", 0, "the lot and throw 2"),
        ("--first 10 2-2", 0, "throw 10"),
        (f"--seed {SEED.upper()} 35", 0, "Verified"),
        ("3-5 6-5 1-1", 1, "throw 2 (turn:2) differs: the dice give 6-4, not 6-5"),
        ("--lot 5-5 --lot 3-6 1-1", 1, "attempt 1 of the lot"),
        (f"--hash {SEED} 3-5", 1, "does not match the hash"),
        ("--seed 00ff 3-5", 2, "64 hex digits, not 4"),
        ("--hash xyz 3-5", 2, "'x' is not one"),
        ("1-1 7-1", 2, "7"),
        ("--first 0 3-5", 2, "--first"),
        ("", 2, "at least one ROLL"),
    ],
)
def test_the_command(arguments, status, message):
    result = CliRunner().invoke(main, ["verify-dice", "--hash", HASH, "--seed", SEED, *arguments.split()])
    assert (result.exit_code, message in result.output) == (status, True), result.output
