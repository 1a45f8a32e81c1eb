"""Undoing as a person means it: back to what he last decided."""

from collections.abc import Container

from nardy_core._language import refusal
from nardy_core.position import PASS
from nardy_core.table._errors import IllegalActionError
from nardy_core.table._events import Action, Event
from nardy_core.table._game import Game


def last_decision(game: Game, seats: Container[int]) -> int | None:
    """Its place in the history. A roll is none, or a player could double after seeing it."""
    made = [
        place
        for place, event in enumerate(game.history)
        if event.seat in seats and event.action is not Action.ROLL and event.play != PASS
    ]
    return made[-1] if made else None


def undo_decision(game: Game, seats: Container[int]) -> Event:
    """Undoes the last one of these seats, with all that followed it."""
    if (place := last_decision(game, seats)) is None:
        raise IllegalActionError(refusal("nothing_to_undo", "there is nothing to undo in this game"))
    undone = game.history[place]
    while len(game.history) > place:
        game.undo()
    return undone
