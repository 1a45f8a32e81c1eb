"""Holds a saved table to all that resuming checks, without making its plays a second time.

The replay of records has already been through the plays and the stakes, and much faster. What is left is the terms,
the lot, the dice, the order of the games, and what the file says about each of them.
"""

from collections.abc import Iterable, Iterator, Sequence

from nardy_core._values import Roll
from nardy_core.table._dice import GivenDice, UnsavedDice
from nardy_core.table._errors import SavedGameError
from nardy_core.table._events import Action
from nardy_core.table._game import Game, Replayed, skip_to, starts_as
from nardy_core.table._saving import replay_events, resume
from nardy_core.table._schema import StoredGame, StoredTable, read_event


def skim(stored: StoredTable, games: Iterable[Replayed]) -> None:
    """Raises the SavedGameError that resuming would, if the replay of each game has found nothing."""
    replays, has_dice = iter(games), stored.dice is not None and not isinstance(stored.dice, UnsavedDice)
    # A players' copy has the hash of dice that it does not hold.
    if stored.dice is None and any(game.dice_hash or game.dice_seed for game in stored.games):
        stored = stored._replace(games=tuple(game._replace(dice_hash=None, dice_seed=None) for game in stored.games))

    def skip(game: Game, saved: StoredGame, place: str) -> None:
        replayed = next(replays)
        if not starts_as(game, replayed):
            replay_events(game, saved, place)  # The file leaves out something that the table works out.
            return
        opening = 0 if game.white is not None else _events_to_first_roll(saved, place)
        replay_events(game, saved._replace(events=saved.events[:opening]), place)
        skip_to(game, replayed, _rolls(saved.events, opening, place, has_dice))

    resume(stored, stored.dice or GivenDice(), skip)


def _events_to_first_roll(saved: StoredGame, place: str) -> int:
    events = (next(read_event(line, place)) for line in saved.events)
    return next((count for count, event in enumerate(events, 1) if event.action is Action.ROLL), len(saved.events))


def _rolls(lines: Sequence[str], first: int, place: str, are_wanted: bool) -> Iterator[tuple[str, Roll]]:
    """Each roll after the lot, with its place."""
    for index, line in enumerate(lines[first:] if are_wanted or "lot" in "".join(lines[first:]) else (), first):
        event = next(read_event(line, at := f"{place}.events[{index}]"))
        if event.action is Action.THROW_LOT:
            raise SavedGameError(f"{at}: the lot is decided already")
        if event.roll and are_wanted:
            yield at, event.roll
