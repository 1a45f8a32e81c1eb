"""Holds a saved table to all that resuming checks, without making its plays a second time.

The replay of records has already been through the plays and the stakes, and much faster. What is left is the terms,
the lot, the dice, the order of the games, and what the file says about each of them.
"""

from collections.abc import Iterable
from typing import NamedTuple

from nardy_core import Position
from nardy_core._values import Roll
from nardy_core.table._dice import GivenDice, Throw, UnsavedDice, check_throw
from nardy_core.table._events import Action
from nardy_core.table._game import Game
from nardy_core.table._json import Node, errors_at
from nardy_core.table._saving import replay_events, resume
from nardy_core.table._schema import StoredGame, StoredTable, read_event
from nardy_core.table.stakes import Stakes


class Replayed(NamedTuple):
    """Where a game began, and how it stood after its last event."""

    start: Position
    is_opening: bool
    position: Position
    roll: Roll | None
    stakes: Stakes


def skim(stored: StoredTable, games: Iterable[Replayed]) -> None:
    """Raises the SavedGameError that resuming would, if the replay of each game has found nothing."""
    replays, has_dice = iter(games), stored.dice is not None and not isinstance(stored.dice, UnsavedDice)
    # A players' copy has the hash of dice that it does not hold.
    if stored.dice is None and any(game.dice_hash or game.dice_seed for game in stored.games):
        stored = stored._replace(games=tuple(game._replace(dice_hash=None, dice_seed=None) for game in stored.games))

    def skip(game: Game, saved: StoredGame, place: str) -> None:
        replayed = next(replays)
        assumed = replayed.start, replayed.is_opening, replayed.stakes.is_crawford
        if assumed != (game.position, game._now.is_opening, game.is_crawford):
            replay_events(game, saved, place)  # The file leaves out something that the table works out.
            return
        opening = 0 if game.white is not None else _events_to_first_roll(saved)
        if opening:
            replay_events(game, saved._replace(events=saved.events[:opening]), place)
        now = game._now
        rolls, throws = now.rolls, now.throws
        rest = saved.events[opening:]
        for index, line in enumerate(rest if has_dice or "lot" in "".join(rest) else (), opening):
            if has_dice or "lot" in line:
                node = Node(line, f"{place}.events[{index}]")
                event = next(read_event(node))
                if event.action is Action.THROW_LOT:
                    raise node.error("the lot is decided already")
                if event.roll:
                    rolls, throws = rolls + 1, throws + 1
                    _check_roll(game, Throw(game._number, f"turn:{rolls}", throws - 1), event.roll, node.place)
        now = now._replace(position=replayed.position, roll=replayed.roll, rolls=rolls, throws=throws)
        game._advance(now.with_stakes(replayed.stakes))

    resume(stored, stored.dice or GivenDice(), skip)


def _events_to_first_roll(saved: StoredGame) -> int:
    events = (next(read_event(Node(line))) for line in saved.events)
    return next((count for count, event in enumerate(events, 1) if event.action is Action.ROLL), len(saved.events))


def _check_roll(game: Game, throw: Throw, written: Roll, place: str) -> None:
    thrown = game._dice.throw(throw)
    if thrown is not None and thrown != written:
        with errors_at(place):
            check_throw(throw.name, written, thrown, secret=True)
