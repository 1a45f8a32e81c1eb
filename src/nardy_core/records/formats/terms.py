"""From what a record says about its game and its cube to Settings, and back."""

from functools import lru_cache

from nardy_core import NotationError, rule_set
from nardy_core.errors import excerpt
from nardy_core.records._errors import RecordError
from nardy_core.table import Settings

# A record that names no limit is held to GNU Backgammon's, the highest in use.
OPEN_CUBE_LIMIT = 4096
NO_CUBE = 1
MOST_DOUBLINGS = 30  # Those of the highest limit that Settings take.

# The names that other programs know. GNU Backgammon reads only the beginning of one, so more house rules can follow.
_WRITTEN = {
    "short+hypergammon": "HyperGammon (3)",
    "short+nackgammon": "NackGammon",
    "short": "Backgammon",
    "classic": "Long Narde",
}
_READ = {
    **dict.fromkeys(("standard", "normal", "regular", "standardbackgammon"), "short"),
    **dict.fromkeys(("hypergammon(3)", "hypergammon3"), "short+hypergammon"),
    **dict.fromkeys(("narde", "longnard"), "classic"),
    "nardegammon": "sport",
    "hachapuri": "khachapuri",
}


def key_of(name: str) -> str:
    return "".join(name.split()).replace("_", "").replace("-", "").lower()


def variation_of(rules: str) -> str:
    parts = rules.split("+")
    for known, name in _WRITTEN.items():
        if set(covered := known.split("+")) <= set(parts):
            return "+".join([name, *(part for part in parts if part not in covered)])
    return rules


def rules_named(variation: str) -> str:
    first, plus, house_rules = variation.partition("+")
    try:
        return rule_set(_READ.get(key_of(first), first) + plus + house_rules).name
    except NotationError as error:
        why = f": {error}" if plus else ", which is none of the rule sets that `nardy rules` lists"
        raise RecordError(f"it is a game of {excerpt(variation)}{why}") from None


def with_house_rules(named: str, given: str | None) -> str:
    """Other programs write no house rules, so a file takes the reader's, if they are for its rule set and its start."""
    if given is None:
        return named
    own, readers = rule_set(named), rule_set(given)
    is_same_game = (own.base, own.start) == (readers.base, readers.start)
    return given if is_same_game and set(own.house_rules) <= set(readers.house_rules) else named


@lru_cache(maxsize=256)
def cube_settings(
    rules: str, limit: int, *, beavers: bool, jacoby: bool, opens_with_lot: bool | None = None
) -> Settings:
    """Terms that never contradict each other, whatever a record says. `limit` is 0 if it says none, or NO_CUBE."""
    if opens_with_lot == rule_set(rules).opens_with_lot:
        opens_with_lot = None
    if limit == NO_CUBE:
        # A cube that is never turned leaves the Jacoby rule to hold in every game.
        return Settings(rules, mars=False if jacoby else None, opens_with_lot=opens_with_lot)
    highest = 1 << limit.bit_length() - 1 if limit else OPEN_CUBE_LIMIT
    return Settings(
        rules,
        cube=True,
        cube_limit=highest,
        beavers=beavers and highest > 2,
        jacoby=jacoby,
        opens_with_lot=opens_with_lot,
    )
