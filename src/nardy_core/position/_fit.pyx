"""The kernel's word on which house rules go together, for the code that reads their names."""

from libc.stdint cimport uint32_t

from nardy_core.kernel.rules cimport HOUSE_SHIFT, clashing_house_rules, fitting_house_rules

FIRST_BIT = 1 << HOUSE_SHIFT


def fitting_bits(uint32_t rule_set):
    return fitting_house_rules(rule_set)


def clashing_bits(uint32_t mix):
    return clashing_house_rules(mix)
