"""The replay has a quick way for the usual turn. It must judge as Position does, in every rule set."""

import json
import random

import pytest

import nardy_core as nardy
from nardy_core import records
from nardy_core.cli._workload import random_stages


def written_plays(position, roll, rng):
    """A legal play's steps in some order, and the same with one step changed."""
    steps = [step[:2] for step in rng.choice(position.plays(roll)).steps]
    if steps:
        yield rng.sample(steps, len(steps))
        source = rng.choice(list(position.checkers(position.turn)))
        steps[rng.randrange(len(steps))] = source, max(source - rng.choice(roll), 0)
        yield steps


def result_of(position, play, roll):
    try:
        return position.play(play, roll)
    except nardy.IllegalPlayError:
        return None


@pytest.mark.parametrize("rules", [rules.name for rules in nardy.RULE_SETS])
def test_a_turn_is_legal_and_forced_just_when_position_says_so(saved, rules):
    rng, lines, wanted, forced = random.Random(1), [], [], 0
    for position, roll in random_stages(rules, 8, seed=1).calls():
        for steps in () if position.owed else written_plays(position, roll, rng):
            play = " ".join(f"{source}/{target}" for source, target in steps)
            event = f"{position.turn:d} {roll[0]}-{roll[1]}: {play}"
            game = {"white": 0, "position": str(position), "events": [event]}
            table = {"format": "nardy-table", "version": 1, "settings": {"rules": rules}, "games": [game]}
            lines.append(json.dumps(table) + "\n")
            wanted.append(result_of(position, play, roll))
            forced += bool(wanted[-1]) and len(position.plays(roll)) == 1
    path = saved("".join(lines))
    turns = [turn for game in records.read(path) for turn in game.turns()]
    assert [turn.after if turn.legal else None for turn in turns] == wanted
    assert records.analyze(path).to_dict()["turns"]["forced"] == forced
    assert min(forced, wanted.count(None), len(wanted) - wanted.count(None)) > 20
