"""The games that one network serves, as engine/network/families.pxd numbers them."""

from functools import cache

from nardy_core import RULE_SETS, Ending, batch
from nardy_core.bots.networks.sights import families_in
from nardy_core.position import Variant

_RULES = [*(rules.name for rules in RULE_SETS), "short+hypergammon"]
FAMILIES = tuple(Variant(rules, ending) for rules in _RULES for ending in (Ending.NORMAL, Ending.GIVEAWAY))
"""Each by the game that its shipped network was trained on."""
EVERY_FAMILY = (1 << len(FAMILIES)) - 1


def members(families: int) -> list[Variant]:
    """Those of a set that has a bit for each."""
    return [family for nth, family in enumerate(FAMILIES) if families >> nth & 1]


@cache
def family_bit(variant: Variant) -> int:
    return families_in(batch.pack([variant.start]))


@cache
def family_name(variant: Variant) -> str:
    """Without its ending."""
    return members(family_bit(variant))[0].rules.rpartition("+")[2]
