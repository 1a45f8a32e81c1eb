"""The names and starting boards of the rule sets. How each one plays is its row in kernel/rules.pxd."""

import re
from dataclasses import dataclass

from nardy_core.errors import NotationError, excerpt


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


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


_IDS = {
    _key(name): index
    for index, rules in enumerate(RULE_SETS)
    for name in (rules.name, rules.russian, rules.ukrainian, *rules.aliases)
}


def rule_set_id(name: str) -> int:
    """The id that packed positions use for a name or an alias."""
    if not isinstance(name, str):
        raise TypeError(f"a rule set is named by a str, not by {type(name).__name__}")
    try:
        return _IDS[_key(name)]
    except KeyError:
        known = ", ".join(rules.name for rules in RULE_SETS)
        raise NotationError(f"unknown rule set {excerpt(name)}: choose from {known}") from None


def rule_set(name: str) -> RuleSet:
    """Find a rule set by its name or an alias. Letter case, spaces and hyphens do not matter."""
    return RULE_SETS[rule_set_id(name)]
