"""Saved games, and JSON Lines records, which have the same schema. Each input is tried as both."""

import json
from contextlib import suppress
from functools import cache
from random import Random

from fuzz.inputs import attempt, mutate_parts, places
from fuzz.record_checks import check_file
from nardy_core import Position, table

_ACTS = ("double", "take", "drop", "beaver", "accept", "refuse", "resign mars", "forfeit oin", "6-6", "play pass")
_EVENTS = ["lot 6-3", "lot 2-2", *(f"{seat} {act}" for seat in (0, 1) for act in _ACTS)]
_ODD_VALUES = [None, True, False, -1, 0, 1, 2, 64, 2**30, 2**31, 2**64, 1.5, float("nan"), "", "\ud800", "\n", [], {}]
_RARE_FIELDS = {
    "tags": {"Site": "club"},
    "illegal_plays": [{"event": 1, "position": "short 24:2,6/13 b"}],
    "written_result": {"winner": 0, "points": 4},
    "forfeited_by": 1,
    "crawford": True,
    "colours": "lot",
    "stake": "checker",
    "mars": False,
    "cube_limit": 2,
    "opens_with_lot": True,
}
WORDS = [*(f'"{event}",' for event in _EVENTS), "null", "1e999", "\\ud800", "\\u0000", "[[[[", "\n"]


def _tables():
    money = table.Settings("short", cube=True, beavers=True, jacoby=True, automatic_doubles=1)
    ending = Position.parse("short 3,2/6,5:2 w")
    yield table.Game(money, dice=table.SeededDice(1), players=("Игрок 1", "north"))
    yield table.Game(table.Settings("crazy-gulbar", ending="giveaway"), dice=table.DeckDice(2))
    yield table.Game("khachapuri", dice=table.GivenDice(["6-3", "2-2", "5-5", "4-1"] * 4))
    yield table.Game(money, dice=table.SeededDice(3), white=1, position=ending, cube=table.Cube(2, 0))
    yield table.Game("gulbar", dice=table.SeededDice(4), position=Position.parse("gulbar 9,4/8:2 w"))
    verifiable = table.VerifiableDice(b"s" * 32, match_key=b"k" * 32)
    yield table.Match(table.Settings("classic", cube=True), length=3, dice=verifiable)
    yield table.Match(
        table.Settings("short", cube=True), length=5, score=(3, 3), position=ending, dice=table.SeededDice(5)
    )


def _act(saved, rng):
    """One action at random, which may be refused."""
    game = saved.game if isinstance(saved, table.Match) else saved
    if game.result and saved is not game:
        attempt(saved.next_game)
    elif game.draft and game.draft.next_steps:
        game.step(rng.choice(game.draft.next_steps))
    else:
        rare = [game.double, game.beaver, game.take, game.drop, game.resign, game.accept, game.refuse]
        for action in (*rng.sample(rare, 1), game.throw_lot, game.finish, game.roll):
            attempt(action)


@cache
def seeds():
    rng, found = Random(1), []
    for saved in _tables():
        for _ in range(3):
            for _ in range(10):
                _act(saved, rng)
            found.append(table.dumps(saved).encode())
    return list(dict.fromkeys(found))


def mutate(data, rng):
    """Change one value, and leave it JSON."""
    with suppress(ValueError, RecursionError):
        if found := list(places(document := json.loads(data))):
            container, key = rng.choice(found)
            donors = [(name, node[name]) for node, name in places(json.loads(rng.choice(seeds())))]
            match rng.randrange(5), container:
                case 0, _:
                    container[key] = rng.choice(_ODD_VALUES)
                case 1, _:
                    del container[key]
                case 2, list():
                    container.insert(key + 1, rng.choice(_EVENTS))
                case _, list():
                    mutate_parts(container, rng)
                case 2, dict():
                    container.update([rng.choice(list(_RARE_FIELDS.items()))])
                case _:
                    container.update([rng.choice([donor for donor in donors if isinstance(donor[0], str)])])
            return json.dumps(document).encode()
    return data + b"\n" + rng.choice(seeds())


def run(data):
    saved = attempt(table.loads, data)
    if saved is not None:
        assert json.dumps(table.view(saved))
        for _ in range(2):  # As it was loaded, and after it has gone on.
            text = table.dumps(saved)
            assert table.dumps(table.loads(text.encode())) == text
            _act(saved, Random(len(data)))
    return check_file(data, "game.jsonl") or saved is not None
