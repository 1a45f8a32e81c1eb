"""One position at a time: Position, Play and Draft, their text and notation, and the rule sets.

This module is not public. Users import their share of these names from `nardy_core`, and the others are for the
layers above.
"""

from nardy_core.position._draft import Draft
from nardy_core.position._house_rules import HOUSE_RULES
from nardy_core.position._notation import PASS, write_dice, write_play, write_point
from nardy_core.position._numbering import NUMBERINGS, checked_numbering
from nardy_core.position._perft import perft, perft_by_play
from nardy_core.position._refusals import GAME_OVER
from nardy_core.position._result_words import BACKGAMMON_NAMES, chance_columns, in_words_of
from nardy_core.position._rolls import parse_roll
from nardy_core.position._rule_sets import RULE_SETS, RuleSet, every_mix, rule_set, rule_set_of_mix
from nardy_core.position._stored_names import keep_stored_names
from nardy_core.position._variant import (
    LOT_ROLLS,
    Variant,
    due_roll,
    opens_with_lot,
    require_position,
    require_unfinished,
)
from nardy_core.position.objects import Play, Position, checkers_a_side, most_points_to_lose, sides_meet
from nardy_core.position.stages import ROLL_CHANCES

__all__ = [
    "BACKGAMMON_NAMES",
    "GAME_OVER",
    "HOUSE_RULES",
    "LOT_ROLLS",
    "NUMBERINGS",
    "PASS",
    "ROLL_CHANCES",
    "RULE_SETS",
    "Draft",
    "Play",
    "Position",
    "RuleSet",
    "Variant",
    "chance_columns",
    "checked_numbering",
    "checkers_a_side",
    "due_roll",
    "every_mix",
    "in_words_of",
    "most_points_to_lose",
    "opens_with_lot",
    "parse_roll",
    "perft",
    "perft_by_play",
    "require_position",
    "require_unfinished",
    "rule_set",
    "rule_set_of_mix",
    "sides_meet",
    "write_dice",
    "write_play",
    "write_point",
]

keep_stored_names()
