"""Every mix of house rules in both engines, and proof that each house rule decided some of the cases."""

import random
from collections import Counter
from functools import cache

import pytest

import nardy_core as nardy
import nardy_reference as reference
from nardy_core.position import every_mix, rule_set_of_mix

from . import built, events, games, lockstep


def test_both_know_the_same_mixes():
    names = [rule_set_of_mix(mix).name for mix in every_mix()]
    assert sorted(names) == sorted([*reference.RULE_SETS, *reference.MIXES])
    assert len(reference.MIXES) == 188


def openings(rng, rules):
    """White's doubles, and Black's after some plays."""
    start = lockstep.start(rules)
    first = [lockstep.compare_stage(start, (die, die)) for die in range(1, 7)]
    replying = rng.choice(lockstep.compare_stage(start, (2, 1)).children)
    return first + [lockstep.compare_stage(replying, (die, die)) for die in range(1, 7)]


@cache
def decided(rules):
    rng, tally = random.Random(rules), Counter()
    visits = openings(rng, rules)
    lockstep.compare_batch(visits)
    visits += games.stages(rng, rules, "built", 100)
    for builder in [built.behind_a_runner, built.about_to_be_marsed] * 12:
        visits += games.built_game(rng, rules, "normal", Counter(), builder)
    visits += games.play_out(rng, lockstep.start(rules), Counter(), throw=games.doubles_often, limit=20)
    for visit in visits:
        tally.update(events.of_house_rules(visit))
        # The roll counts are all that the text holds beside the board and the turn in progress.
        position, state = rng.choice(visit.children)
        if not (position.owed or position.is_reroll):
            assert nardy.Position.parse(state.text) == position
    return tally


@pytest.mark.parametrize("house_rule", reference.HOUSE_RULES)
def test_each_house_rule_decided_cases_in_mixes_that_all_agree(house_rule):
    met = Counter()
    for rules in reference.MIXES:
        if house_rule in rules.split("+"):
            met[rules.partition("+")[0]] += decided(rules)[house_rule]
    assert min(met.values()) >= (3 if house_rule == "koks" else 10), met
