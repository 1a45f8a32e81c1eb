"""The names and starting boards of the rule sets. How each one plays is its row in kernel/rules.pxd."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from nardy_core._language import Phrase, checked_language, phrase, refusal
from nardy_core.errors import NotationError, excerpt
from nardy_core.position._fit import clashing_bits, fitting_bits
from nardy_core.position._house_rules import HOUSE_RULES, house_rules_in


@dataclass(frozen=True, slots=True)
class RuleSet:
    """What a rule set is called, and how its games begin."""

    name: str
    russian: str
    ukrainian: str
    summary: str
    aliases: tuple[str, ...] = ()
    start: str = "24:15"
    """Each side's checkers, as in position text."""
    opens_with_lot: bool = False
    """Whether White plays the dice of the lot as his first roll."""

    @property
    def base(self) -> "RuleSet":
        """The rule set without its house rules."""
        return rule_set(self.name.partition("+")[0])

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The house rules in force."""
        return tuple(self.name.split("+")[1:])

    @property
    def fitting_house_rules(self) -> tuple[str, ...]:
        """The house rules that `base` takes. Some of them exclude each other."""
        return tuple(rule.name for rule in house_rules_in(fitting_bits(mix_named(self.base.name))))

    def label(self, language: str = "en") -> str:
        """Its `name`, or its `russian` or `ukrainian` one."""
        return {"en": self.name, "ru": self.russian, "uk": self.ukrainian}[checked_language(language)]


# A row's index is the id in packed positions: add at the end, and never reorder.
RULE_SETS = (
    RuleSet(
        "classic",
        "длинные нарды",
        "довгі нарди",
        "Long nardy: no hits, one from the head, no wall before all 15.",
        aliases=("long", "long nardy", "long narde", "длинные", "довгі", "классика", "класика"),
    ),
    RuleSet(
        "sport",
        "спортивные нарды",
        "спортивні нарди",
        "No banned wall even in passing; only Black has the first-roll exception.",
        aliases=("nardgammon", "нардгаммон", "нардгамон"),
        opens_with_lot=True,
    ),
    RuleSet(
        "tbilisi",
        "тбилиси",
        "тбілісі",
        "Eleven checkers start at home; any number may leave the head.",
        start="24:4,6:11",
    ),
    RuleSet(
        "gulbar",
        "гюльбар",
        "гюльбар",
        "A double played in full rolls again; its leftovers go to the opponent.",
        aliases=("gulbara", "гюльбара"),
    ),
    RuleSet(
        "khachapuri",
        "хачапури",
        "хачапурі",
        "Tbilisi's start and head, with gulbar's re-roll and leftovers.",
        start="24:4,6:11",
    ),
    RuleSet(
        "crazy",
        "бешеные нарды",
        "скажені нарди",
        "From the sixth roll doubles run up to sixes; exact bear-off, no step inside home.",
        aliases=("crazy nardy", "бешеные", "скажені"),
    ),
    RuleSet(
        "crazy-gulbar",
        "бешеный гюльбар",
        "скажений гюльбар",
        "Doubles run up to sixes, with one from the head in a run; exact bear-off.",
    ),
    RuleSet(
        "fevga",
        "февга",
        "февга",
        "The first checker must pass the opponent's head; walls are almost free.",
    ),
    RuleSet(
        "giul",
        "гюль",
        "гюль",
        "Fevga in which doubles run up to sixes.",
        aliases=("crazy fevga", "бешеная февга", "скажена февга"),
    ),
    RuleSet(
        "short",
        "короткие нарды",
        "короткі нарди",
        "Backgammon: the sides meet, and a blot can be hit.",
        aliases=("backgammon", "short nardy", "short narde", "короткие", "короткі"),
        start="24:2,13:5,8:3,6:5",
        opens_with_lot=True,
    ),
)
"""The ten rule sets, without house rules."""


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


_IDS = {
    _key(name): index
    for index, rules in enumerate(RULE_SETS)
    for name in (rules.name, rules.russian, rules.ukrainian, *rules.aliases)
}
_HOUSE_BITS = {_key(rule.name): bit for bit, rule in HOUSE_RULES.items()}
# A house rule with a start of its own is known as a game by that name.
_GAMES_OF_THEIR_OWN = {_key(rule.name) for rule in HOUSE_RULES.values() if rule.start}


def mix_named(name: str) -> int:
    """The rule set's id in packed positions, with the bits of its house rules added."""
    if not isinstance(name, str):
        raise TypeError(f"a rule set is named by a str, not by {type(name).__name__}")
    first, *added = name.split("+")
    key = _key(first)
    if key in _GAMES_OF_THEIR_OWN:
        key, added = "short", [first, *added]
    if key not in _IDS:
        known = ", ".join(rules.name for rules in RULE_SETS)
        given = excerpt(first or name)
        raise NotationError(
            refusal("unknown_rule_set", "unknown rule set {given}: choose from {known}", given=given, known=known)
        )
    mix = index = _IDS[key]
    for word in added:
        bit = _HOUSE_BITS.get(_key(word), 0)
        if objection := _objection(index, mix, word, bit):
            plain = RULE_SETS[index]
            known = ", ".join(plain.fitting_house_rules)
            raise NotationError(phrase("{why}: {rules} takes {known}", why=objection, rules=plain.name, known=known))
        mix |= bit
    return mix


def _objection(index: int, mix: int, word: str, bit: int) -> Phrase | None:
    """Why a house rule cannot join a mix."""
    if not bit:
        return refusal("unknown_house_rule", "unknown house rule {given}", given=excerpt(word))
    name, rules = HOUSE_RULES[bit].name, RULE_SETS[index].name
    if not bit & fitting_bits(index):
        return refusal("unfit_house_rule", "the house rule {name} does not apply to {rules}", name=name, rules=rules)
    if bit & mix:
        return refusal("repeated_house_rule", "the house rule {name} is named twice", name=name)
    if clash := clashing_bits(mix | bit):
        one, other = (rule.name for rule in house_rules_in(clash))
        return refusal(
            "clashing_house_rules", "the house rules {one} and {other} exclude each other", one=one, other=other
        )
    return None


@cache
def rule_set_of_mix(mix: int) -> RuleSet:
    rules = RULE_SETS[mix & ~sum(HOUSE_RULES)]
    for rule in house_rules_in(mix):
        name, russian, ukrainian = (f"{own}+{rule.name}" for own in (rules.name, rules.russian, rules.ukrainian))
        summary = f"{rules.summary} With {rule.name}: {rule.summary}."
        rules = RuleSet(name, russian, ukrainian, summary, (), rule.start or rules.start, rules.opens_with_lot)
    return rules


def every_mix() -> Iterator[int]:
    """Each rule set, alone and with each choice of house rules that it allows."""
    for index in range(len(RULE_SETS)):
        mixes = [index]
        for bit in HOUSE_RULES:
            mixes += [mix | bit for mix in mixes if bit & fitting_bits(index) and not clashing_bits(mix | bit)]
        yield from mixes


def rule_set(name: str) -> RuleSet:
    """Find a rule set by its name or an alias, with any house rules after it, as in "classic+koks+walls-home".

    Letter case, spaces, hyphens and the order of the house rules do not matter.
    """
    return rule_set_of_mix(mix_named(name))
