"""The names of rule sets, with their house rules."""

import pickle
from contextlib import suppress
from random import Random

import nardy_core as nardy
import nardy_reference as reference
from differential import lockstep
from fuzz.inputs import attempt, mutate_parts, text_of
from nardy_core import batch, table

MAX_LENGTH = 256
_LONGEST_MESSAGE = 400
_OWN_GAMES = ("hypergammon", "nackgammon")
_BASES = {
    name: rules.name
    for rules in nardy.RULE_SETS
    for name in (rules.name, rules.russian, rules.ukrainian, *rules.aliases)
} | {name: f"short+{name}" for name in _OWN_GAMES}
WORDS = [*_BASES, *(f"+{name}" for name in reference.HOUSE_RULES), *"+-_ \t\n\xa0\u2011\u212aſßİＫ＋"]


def _bare(word):
    return "".join(word.replace("-", " ").replace("_", " ").split()).casefold()


_SPELLINGS = {_bare(name): name for name in reference.HOUSE_RULES}
_BASE_SPELLINGS = {_bare(name): base for name, base in _BASES.items()}


def seeds():
    loose = ("Classic+walls-home+KOKS", "long nardy + free_head", "Гюльбар+koks", "nackgammon+no-koks")
    return [name.encode() for name in (*reference.RULE_SETS, *reference.MIXES[::8], *_OWN_GAMES, *loose)]


def mutate(data, rng):
    parts = text_of(data).split("+")
    match rng.randrange(5):
        case 0:
            parts[0] = rng.choice(list(_BASES))
        case 1:
            parts.append(rng.choice(reference.HOUSE_RULES))
        case 2:
            parts[1:] = rng.sample(reference.HOUSE_RULES, rng.randrange(4))
        case 3:
            parts = [rng.choice((str.upper, str.title, " {}_".format, _bare))(part) for part in parts]
        case 4:
            mutate_parts(parts, rng)
    return "+".join(parts).encode(errors="surrogateescape")


def _opinion(name):
    """The reference's rules, or None. It knows no aliases and no loose spelling, so it gets its own words."""
    base, *added = map(_bare, name.split("+"))
    with suppress(KeyError, ValueError):
        return reference.rule_set("+".join([_BASE_SPELLINGS[base], *(_SPELLINGS[word] for word in added)]))
    return None


def run(data):
    name, rng = text_of(data), Random(data)
    wanted = _opinion(name)
    try:
        rules = nardy.rule_set(name)
    except nardy.NotationError as error:
        messages = [error.message(language) for language in ("en", "ru", "uk")]
    else:
        assert wanted, "the reference refuses it"
        _check_names(name, rules, wanted)
        _check_game(name, rules, rng)
        return True
    assert wanted is None, "the reference accepts it"
    assert all(0 < len(message) < _LONGEST_MESSAGE and message.isprintable() for message in messages)
    assert attempt(nardy.Position.start, name) is attempt(table.Settings, name) is None
    attempt(nardy.Position.parse, f"{name} 6/6 w")
    return False


def _check_names(name, rules, wanted):
    assert (rules.name, rules.base.name, rules.house_rules) == (wanted.name, wanted.base, wanted.house_rules)
    assert rules.start == wanted.start
    assert set(rules.house_rules) <= set(rules.fitting_house_rules)
    assert all(nardy.rule_set(rules.label(language)) == rules for language in ("en", "ru", "uk"))
    assert pickle.loads(pickle.dumps(rules)) == rules
    assert table.Settings(name) == table.Settings(rules.name)


def _check_game(name, rules, rng):
    """The start, and what one roll makes of it."""
    ending = rng.choice(list(nardy.Ending))
    pair = lockstep.start(rules.name, str(ending))
    assert nardy.Position.start(name, ending) == pair.position
    assert str(pair.position) == pair.state.text
    children = lockstep.compare_stage(pair, rng.choice(reference.ROLLS)).children
    for position in (pair.position, rng.choice(children).position):
        text = str(position)
        copies = [
            nardy.Position.parse(text),
            nardy.Position.parse(text.replace(rules.name, "".join(name.split()), 1)),
            nardy.Position.from_bytes(position.to_bytes()),
            *batch.unpack(batch.pack([position])),
            pickle.loads(pickle.dumps(position)),
        ]
        assert all((copy, copy.rules) == (position, rules.name) for copy in copies)
