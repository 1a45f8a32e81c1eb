"""A family is the games that one network serves: a rule set with any house rules, or else hypergammon.

Giveaway makes a family of its own, and the draw ending does not. bots/networks/families.py has them in this order.
"""

from nardy_core.kernel.position cimport GIVEAWAY_ENDING, ending_of, house_rules_of, position_t, rule_set_of
from nardy_core.kernel.rules cimport RULE_SET_COUNT, THREE_CHECKERS


cdef enum:
    HYPERGAMMON = RULE_SET_COUNT
    FAMILIES = 2 * (HYPERGAMMON + 1)


cdef inline int family_of(const position_t* position) noexcept nogil:
    """The position must be valid."""
    cdef int rules = HYPERGAMMON if house_rules_of(position) & THREE_CHECKERS else rule_set_of(position)
    return 2 * rules + (ending_of(position) == GIVEAWAY_ENDING)
