"""The house rules, each told by what it changes, and the names of the rule sets that they make."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from typing import Any, TypeAlias

from nardy_reference._rules import RULE_SETS, Head, Rules, Walls

Change: TypeAlias = Callable[[Rules], Rules]

_WITH_THE_CLASSIC_HEAD = frozenset({"classic", "sport", "gulbar", "crazy", "crazy-gulbar"})
_LONG_GAMES = frozenset(name for name, rules in RULE_SETS.items() if not rules.sides_meet)
_SHORT = frozenset({"short"})


def _changing(**fields: Any) -> Change:
    return lambda rules: replace(rules, **fields)


# A row holds the rule sets that it is for, then its house rules, of which a mix may have one.
_ROWS: tuple[tuple[frozenset[str], dict[str, Change]], ...] = (
    (
        _WITH_THE_CLASSIC_HEAD,
        {
            "first-roll-none": _changing(opening_doubles=(), fives_answer_threes=False),
            "first-roll-any": _changing(opening_doubles=(1, 2, 3, 4, 5, 6), fives_answer_threes=False),
            "free-head": _changing(head=Head.FREE),
        },
    ),
    (
        _WITH_THE_CLASSIC_HEAD,
        {"walls-free": _changing(walls=Walls.FREE), "walls-home": _changing(walls_wait_for_home=True)},
    ),
    (_WITH_THE_CLASSIC_HEAD - {"sport"}, {"clean-steps": _changing(walls=Walls.AT_EVERY_STEP)}),
    (_LONG_GAMES, {"koks": _changing(koks=True)}),
    (_SHORT, {"no-koks": _changing(koks=False)}),
    (
        _SHORT,
        {
            "nackgammon": _changing(start="24:2,23:2,13:4,8:3,6:4"),
            "hypergammon": _changing(start="24,23,22", checkers=3),
        },
    ),
)

_CHANGES = {name: change for _, row in _ROWS for name, change in row.items()}
_FITS = {name: bases for bases, row in _ROWS for name in row}
_CLASHES = (
    *(pair for _, row in _ROWS for pair in combinations(row, 2)),
    ("clean-steps", "walls-free"),  # Where no wall is banned, no step can leave one.
)

HOUSE_RULES = tuple(sorted(_CHANGES))


def _objection(base: str, house_rules: Sequence[str]) -> str | None:
    """Why these house rules make no mix with the rule set, or None if they do."""
    if base not in RULE_SETS:
        return f"there is no rule set {base!r}"
    for name in house_rules:
        if name not in HOUSE_RULES:
            return f"there is no house rule {name!r}"
        if base not in _FITS[name]:
            return f"{name} does not apply to {base}"
        if house_rules.count(name) > 1:
            return f"{name} is given twice"
    for one, other in _CLASHES:
        if one in house_rules and other in house_rules:
            return f"{one} and {other} exclude each other"
    return None


def _written(base: str, house_rules: Sequence[str]) -> str:
    return "+".join([base, *sorted(house_rules)])


@cache
def rule_set(name: str) -> Rules:
    """The rules of a name such as "classic" or "classic+koks+walls-home", in any order and letter case."""
    base, *house_rules = name.lower().split("+")
    if objection := _objection(base, house_rules):
        raise ValueError(objection)
    rules = RULE_SETS[base]
    for house_rule in house_rules:
        rules = _CHANGES[house_rule](rules)
    return replace(rules, name=_written(base, house_rules))


def _mixes_of(base: str) -> list[str]:
    one_or_none_of_each_row = product(*([None, *row] for bases, row in _ROWS if base in bases))
    choices = ([name for name in choice if name] for choice in one_or_none_of_each_row)
    return sorted(_written(base, choice) for choice in choices if choice and not _objection(base, choice))


MIXES = tuple(mix for base in RULE_SETS for mix in _mixes_of(base))
"""The name of every rule set that has at least one house rule."""
