"""The codes of the kernel's refusals. The kernel gives each in English, which is what the C API hands out."""

from nardy_core._language import Phrase, by_english, phrase, refusal

_RULES = by_english(
    refusal("no_checker", "there is no checker to move"),
    refusal("bar_first", "a checker on the bar must enter first"),
    refusal("not_all_home", "bearing off needs all checkers at home"),
    refusal("exact_bear_off", "a checker is borne off only by its exact die"),
    refusal("higher_point_occupied", "a larger die bears off only from the highest occupied point"),
    refusal("point_closed", "the point is closed"),
    refusal("home_frozen", "no checker may move inside home"),
    refusal("home_locked", "no checker may move inside home once all are home"),
    refusal("runner_first", "no other checker may leave the head until the first has passed the opponent's head"),
    refusal("first_roll_head_limit", "only two checkers may leave the head on this first roll"),
    refusal("run_head_limit", "only one checker may leave the head in a whole run"),
    refusal("head_limit", "only one checker may leave the head"),
    refusal("wall_before_home", "a wall of six points may not stand until an opposing checker has come home"),
    refusal("wall", "a wall of six points may not stand with all 15 opposing checkers behind it"),
    refusal("wall_in_starting_quarter", "a wall may not close all of a side's starting quarter, 24 to 19"),
    refusal("wall_directly_in_front", "a wall may not stand directly in front of all 15 opposing checkers"),
    refusal("passing_wall_before_home", "no step may leave a wall until an opposing checker has come home"),
    refusal("passing_wall", "no step may leave a wall with all 15 opposing checkers behind it"),
    refusal("dice_unplayed", "as many dice as possible must be played"),
    refusal("larger_die", "when only one die can be played, it must be the larger"),
    refusal("no_blot", "a hit is marked where there is no blot"),
    refusal("backwards", "a checker moves only forwards, to a lower point"),
    refusal("ambiguous_hit", "either way round hits a different blot, so the point between must be written"),
    refusal("wrong_distance", "the steps do not fit the dice"),
    refusal("turn_not_due", "the turn is not due"),
    refusal("source_expected", "expected a point from 1 to 24, or 'bar'"),
    refusal("target_expected", "expected a point from 1 to 24, or 'off'"),
    refusal("slash_expected", "expected '/' and the point to move to"),
    refusal("count_expected", "expected a number of checkers, as in 24/18(2)"),
    refusal("too_many_steps", "there are too many steps"),
)
# Other words for two of those, whose usual ones are true only in a side's own numbering.
_WITHOUT_NUMBERS = (
    refusal("wall_in_starting_quarter", "a wall may not close all of a side's starting quarter"),
    refusal("backwards", "a checker moves only forwards"),
)

GAME_OVER = refusal("game_over", "the game is over")


def rule_phrase(english: str, numbering: object = "own") -> Phrase:
    """The Phrase for one of the kernel's texts. A fault of a position has a translation too, but no code."""
    rule = _RULES.get(english) or phrase(english)
    return rule if numbering == "own" else next((same for same in _WITHOUT_NUMBERS if same.code == rule.code), rule)


def rule_with_code(code: str, numbering: object = "own") -> Phrase:
    return rule_phrase(next(english for english, rule in _RULES.items() if rule.code == code), numbering)
