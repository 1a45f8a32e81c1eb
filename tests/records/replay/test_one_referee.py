"""What a table refuses to resume, reading reports: saved games are changed at random, and put to both."""

import json
import random

import pytest

from nardy_core import Position, table

SEED = bytes(range(32))
SAVES = 12
TABLES = [
    lambda: table.Game(table.Settings("short", cube=True, beavers=True, jacoby=True), dice=table.SeededDice(1)),
    lambda: table.Game(table.Settings("classic", cube=True, automatic_doubles=2), dice=table.GivenDice()),
    lambda: table.Game(table.Settings("gulbar", cube=True), dice=table.DeckDice(2), white=1),
    lambda: table.Game(table.Settings("sport", stake="checker"), dice=table.VerifiableDice(SEED)),
    lambda: ending("short 6,2/bar,24,3:2 w", length=3, dice=table.GivenDice()),
    lambda: ending("short 4,3/5,1 w", length=0, dice=table.SeededDice(3)),
    lambda: ending("classic 7,2/6,4 w ending=draw", length=2, dice=table.GivenDice()),
    lambda: ending("crazy 9,5/8,6 w", length=5, dice=table.VerifiableDice(SEED, match_key=SEED)),
]
WORDS = ["double", "take", "drop", "beaver", "accept", "refuse", "3-1", "6-6: pass", "play pass", "2-1: ???"]
WORDS += [f"{act} {kind}" for act in ("resign", "forfeit") for kind in ("oin", "mars", "koks")]
FIELDS = {
    "white": [0, 1, None],
    "score": [[0, 0], [1, 2], None],
    "crawford": [True, False, None],
    "cube": [{"value": 2, "owner": 0}, {"value": 3}, {"value": 128, "owner": 1}],
    "position": [None],
    "opening": [True],
    "steps": [[[24, 18, 6]]],
    "dice_seed": ["0" * 64],
    "result": [None, *({"winner": 0, "kind": "oin", "points": 1, "reason": why} for why in table.Reason)],
}


def ending(text, **terms):
    position = Position.parse(text)
    return table.Match(table.Settings(position.rules, ending=position.ending, cube=True), position=position, **terms)


def played(make, rng):
    saved = make()
    for _ in range(rng.randrange(3, 40)):
        game = getattr(saved, "game", saved)
        if game.result:
            if game is saved or saved.is_over:
                break
            saved.next_game()
            continue
        seat = rng.randrange(2)
        actions = [action for action in game.actions(seat) if action not in ("step", "take_back", "finish")]
        if not actions or ((action := rng.choice(actions)) in ("forfeit", "accept", "drop") and rng.random() < 0.85):
            continue
        if action in ("throw_lot", "roll") and isinstance(game._dice, table.GivenDice):
            arguments = [(rng.randint(1, 6), rng.randint(1, 6))]
        elif action in ("play", "resign"):
            arguments = [rng.choice(game.plays() if action == "play" else game.concessions(seat))]
        else:
            arguments = []
        getattr(game, action)(*arguments, seat=seat)
    return saved


def mutate(document, rng):
    game = rng.choice(document["games"])
    events = game.setdefault("events", [])
    at = rng.randrange(len(events) + 1)
    event = events[at] if at < len(events) else "0 double"
    match rng.randrange(10):
        case 0:
            del events[at : at + rng.randint(1, 2)]
        case 1:
            events.insert(at, rng.choice([*events, "lot 2-2", "lot 5-1"]))
        case 2:
            events[at : at + 2] = events[at : at + 2][::-1]
        case 3:
            events[at : at + 1] = [event.translate(str.maketrans("01", "10"))[0] + event[1:]]
        case 4:
            events[at : at + rng.randrange(2)] = [f"{rng.randrange(2)} {rng.choice(WORDS)}"]
        case 5:
            events[at : at + 1] = [rng.choice([event + "*", event + " 0/0", event.partition(":")[0], event[:-2]])]
        case 6:
            roll, _, play = event.partition(": ")
            between = [
                f"{rng.randrange(2)} {word}" for word in rng.choice([("double", "take"), ("resign oin", "refuse")])
            ]
            events[at : at + 1] = [roll, *between, f"{roll[0]} play {play}"]
        case 7:
            name = rng.choice(list(FIELDS))
            game[name] = rng.choice(FIELDS[name])
        case 8:
            document["games"].insert(rng.randrange(2), document["games"].pop() if rng.random() < 0.5 else dict(game))
        case 9:
            document["settings"][rng.choice(["cube", "beavers", "jacoby", "mars", "opens_with_lot"])] = (
                rng.random() < 0.5
            )
    if "match" in document and "dice" in document and rng.random() < 0.2:
        del document["match"]["colours"]
    if rng.random() < 0.5:  # Or the result alone would give most changes away.
        game.pop("result", None)


def is_refused(text, dice):
    try:
        table.loads(text, dice=dice)
    except table.SavedGameError:
        return True
    return False


@pytest.mark.parametrize("number", range(len(TABLES)))
def test_what_a_table_refuses_is_reported(read, number):
    rng, refused = random.Random(number), 0

    def complaints(text):
        unreadable = []
        games = read(text, on_unreadable=unreadable.append)
        return unreadable + [finding for game in games for finding in game.findings]

    for _ in range(SAVES):
        saved = played(TABLES[number], rng)
        game = getattr(saved, "game", saved)
        keeps_dice = game.white is None or game.dice_hash is not None or rng.random() < 0.5
        original = table.dumps(saved, secrets=keeps_dice)
        assert complaints(original) == complaints(table.dumps(saved, secrets=False)) == []
        for _ in range(20):
            mutate(document := json.loads(original), rng)
            # Without its dice a table cannot judge a seed, and without White a game may be written by hand.
            is_a_tables = keeps_dice or ("dice_seed" not in str(document) and "white': None" not in str(document))
            if is_a_tables and is_refused(text := json.dumps(document), None if keeps_dice else table.GivenDice()):
                refused += 1
                assert complaints(text), text
    assert refused > 5 * SAVES


@pytest.mark.parametrize(
    ("rules", "events", "rule"),
    [
        ("short", ["1 double", "1 take"], "opponent's turn to answer"),
        ("short", ["1 resign oin", "1 accept"], "opponent's turn to answer"),
        ("short", ["1 accept"], "no resignation has been offered"),
        ("short", ["1 resign oin", "1 2-1"], "the resignation is not answered"),
        ("short", ["1 double", "0 resign oin"], "the double is not answered"),
        ("classic", ["1 resign koks", "0 accept"], "can give up oin or mars, not 'koks'"),
        ("classic", ["1 forfeit koks"], "can give up oin or mars, not 'koks'"),
    ],
)
@pytest.mark.parametrize("source", [{"white": 0}, {}], ids=["a table's", "by hand"])
def test_both_name_the_same_rule(read, rules, events, rule, source):
    game = {**source, "events": ["0 6-5: 24/13", *events]}
    text = json.dumps(
        {"format": "nardy-table", "version": 1, "settings": {"rules": rules, "cube": True}, "games": [game]}
    )
    [finding] = read(text)[0].findings
    assert (finding.kind, rule in finding.message) == ("illegal_cube", True)
    if source:
        with pytest.raises(table.SavedGameError, match=rule):
            table.loads(text, dice=table.GivenDice())


def test_only_a_tables_own_record_is_denied_the_leniencies(read):
    game = table.Game(table.Settings("short", cube=True), dice=table.GivenDice(), white=0)
    game.roll("65"), game.play("24/13")
    text = table.dumps(game, secrets=False).replace('"]}]', '","0 double"]}]')
    assert "before his own roll" in read(text)[0].findings[0].message
    assert "a turn is missing" in read(text.replace('"white":0,', ""))[0].findings[0].message
