"""What is said of a table."""

from nardy_core import OutcomeKind
from nardy_core._language import Phrase, either, phrase, points_phrase
from nardy_core.position import PASS, write_dice
from nardy_core.table._checks import UNNAMED
from nardy_core.table._events import Action, Event
from nardy_core.table._scoring import Reason, Result
from nardy_core.table._state import OPEN_TO_BOTH, State

Names = tuple[Phrase | str, ...]


def shown_names(players: tuple[str, str]) -> Names:
    return tuple(phrase("seat {seat}", seat=UNNAMED.index(name)) if name in UNNAMED else name for name in players)


def status_phrase(now: State, names: Names) -> Phrase:
    if now.result:
        return phrase("the game is over: {result}", result=_result(now.result, names))
    if now.actor is None:
        return phrase("the lot must be thrown")
    player, dice = names[now.actor], write_dice(now.to_play)
    if now.resignation:
        return phrase("{player} must accept or refuse the resignation ({kind})", player=player, kind=now.offered_kind)
    if now.roll:
        return phrase("{player} must play {dice}", player=player, dice=dice)
    if now.to_play:
        return phrase("{player} must play the owed {dice}", player=player, dice=dice)
    act = either(action for action in now.actions(None) if action not in OPEN_TO_BOTH)
    if now.is_doubled:
        return phrase("{player} must {act} the double to {cube}", player=player, act=act, cube=now.cube.value * 2)
    return phrase("{player} must {act}", player=player, act=act)


def _result(result: Result, names: Names) -> Phrase | OutcomeKind:
    winner, kind, points, reason = result
    if winner is None:
        return kind
    how: object = kind if reason is Reason.BOARD else reason
    if reason is not Reason.BOARD and kind != OutcomeKind.OIN:
        how = phrase("{kind} by {reason}", kind=kind, reason=reason)
    return phrase("{player} wins {points} ({how})", player=names[winner], points=points_phrase(points), how=how)


def event_phrase(event: Event, names: Names) -> Phrase:
    """A sentence, with the play in whatever numbering the event has it."""
    if event.seat is None:
        assert event.roll
        first, second = event.roll
        lot = phrase(
            "The lot: {one} {first}, {other} {second}.", one=names[0], other=names[1], first=first, second=second
        )
        if first == second:
            return phrase("{lot} A tie.", lot=lot)
        return phrase("{lot} {player} is White.", lot=lot, player=names[second > first])
    player = names[event.seat]
    if event.roll:
        return phrase("{player} rolls {dice}.", player=player, dice=write_dice(event.roll))
    if event.play == PASS:
        return phrase("{player} cannot move.", player=player)
    return {
        Action.PLAY: phrase("{player} plays {play}.", player=player, play=event.play),
        Action.DOUBLE: phrase("{player} doubles.", player=player),
        Action.TAKE: phrase("{player} takes.", player=player),
        Action.DROP: phrase("{player} drops.", player=player),
        Action.BEAVER: phrase("{player} beavers.", player=player),
        Action.RESIGN: phrase("{player} offers to resign ({kind}).", player=player, kind=event.kind),
        Action.ACCEPT: phrase("{player} accepts.", player=player),
        Action.REFUSE: phrase("{player} refuses.", player=player),
        Action.FORFEIT: phrase("{player} forfeits.", player=player),
    }[event.action]
