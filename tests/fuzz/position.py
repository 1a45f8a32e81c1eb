"""Position text."""

import pickle

import nardy_core as nardy
from fuzz.inputs import attempt, sample_stages, text_of

WORDS = [
    *(rules.name for rules in nardy.RULE_SETS),
    *sorted({f"+{name}" for rules in nardy.RULE_SETS for name in rules.fitting_house_rules}),
    *(f" ending={ending}" for ending in nardy.Ending),
    *(f" {flag}=yes" for flag in ("inherited", "cancelled", "head-spent", "reroll")),
    *(" owed=5,5", " owed=2,2,2,2", " rolls=3/2", "bar:2,", ",6,5,4,3,2,1", "-", "=no", "İ", "٣", "²"),
]


def seeds():
    return [str(position).encode() for position, _, _ in sample_stages()]


def run(data):
    position = attempt(nardy.Position.parse, text_of(data))
    if position is None:
        return False
    assert nardy.Position.parse(str(position)) == position
    assert nardy.Position.from_bytes(position.to_bytes()) == position
    assert pickle.loads(pickle.dumps(position)) == position
    assert position.diagram()

    plays = position.plays(None if position.owed else (1 + sum(data) % 6, 1 + len(data) % 6))
    assert bool(plays) == (position.outcome() is None)
    for play in plays[:1] + plays[-1:]:
        assert nardy.Position.parse(str(play.position)) == play.position
    return True
