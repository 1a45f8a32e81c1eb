"""What is said of a position."""

from nardy_core._language import Phrase, phrase, points_phrase
from nardy_core._values import Ending, Outcome, OutcomeKind, Side
from nardy_core.position._notation import write_dice
from nardy_core.position._result_words import in_words_of
from nardy_core.position._rule_sets import RuleSet, rule_set
from nardy_core.position.objects import Position


def title_of(position: Position) -> Phrase | RuleSet:
    rules, ending = rule_set(position.rules), position.ending
    return rules if ending == Ending.NORMAL else phrase("{rules}, {ending} ending", rules=rules, ending=ending)


def cube_phrase(value: int, owner: Side | None) -> Phrase:
    if owner is None:
        return phrase("cube at {value}, centred", value=value)
    return phrase("cube at {value}, with {side}", value=value, side=owner)


def status_of(position: Position, dice: tuple[int, ...] = (), has_moved: bool = False) -> Phrase:
    """In a few words, the result or what is due."""
    if outcome := position.outcome():
        return outcome_phrase(outcome, position.rules)
    mover, faces = position.turn, write_dice(dice or position.owed)
    if has_moved and not dice:
        return phrase("{mover} has played", mover=mover)
    if position.is_inherited:
        return phrase("{mover} owes {dice}, left over by {other}", mover=mover, dice=faces, other=mover.opponent)
    if position.owed:
        return phrase("{mover} owes {dice}", mover=mover, dice=faces)
    due = phrase("{mover} to play {dice}", mover=mover, dice=faces) if dice else phrase("{mover} to roll", mover=mover)
    if position.is_reroll:
        return phrase("{due} (re-roll)", due=due)
    return phrase("{due} (last roll)", due=due) if position.is_last_roll else due


def outcome_phrase(outcome: Outcome, rules: str) -> Phrase:
    winner, kind, points = outcome
    if winner is None:
        return phrase("Draw") if kind == OutcomeKind.DRAW else phrase("Draw by stalemate")
    return phrase(
        "{side} wins: {kind}, {points}", side=winner, kind=in_words_of(rules, kind), points=points_phrase(points)
    )
