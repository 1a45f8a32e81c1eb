"""The half of Game that only looks: what stands on the table, and who may do what."""

from itertools import pairwise

from nardy_core import Draft, OutcomeKind, Play, Position, Side
from nardy_core._integers import checked_integer
from nardy_core._language import Phrase, refusal
from nardy_core._values import Numbering
from nardy_core.errors import excerpt
from nardy_core.position import checked_numbering
from nardy_core.table._cube import Cube
from nardy_core.table._dice import Dice, VerifiableDice, seed_hash
from nardy_core.table._errors import IllegalActionError, SettingsError
from nardy_core.table._events import Action, Event
from nardy_core.table._scoring import Result
from nardy_core.table._settings import Settings
from nardy_core.table._state import State
from nardy_core.table._wording import Names, event_phrase, shown_names, status_phrase


def checked_seat(seat: int) -> int:
    try:
        return checked_integer(seat, "seat", 0, 1, error=SettingsError)
    except SettingsError:
        raise IllegalActionError(
            refusal("no_such_seat", "the seats are 0 and 1, not {given}", given=excerpt(seat))
        ) from None


class GameView:
    def __init__(self, start: State, dice: Dice, players: tuple[str, str]) -> None:
        self._states = [start]
        self._dice = dice
        self._players = players
        self._number = 0

    def __repr__(self) -> str:
        return f"<Game {self.position}: {self.status}>"

    @property
    def _now(self) -> State:
        return self._states[-1]

    @property
    def settings(self) -> Settings:
        """The terms of the game."""
        return self._now.settings

    @property
    def players(self) -> tuple[str, str]:
        """The names of seats 0 and 1."""
        return self._players

    @property
    def position(self) -> Position:
        """The position after the last whole play."""
        return self._now.position

    @property
    def white(self) -> int | None:
        """The seat that plays White; None until the lot is decided."""
        return self._now.white

    @property
    def cube(self) -> Cube:
        """The cube. A double changes it only when it is taken."""
        return self._now.cube

    @property
    def is_crawford(self) -> bool:
        """Whether this is the Crawford game of a match."""
        return self._now.is_crawford

    @property
    def actor(self) -> int | None:
        """The seat that must act; None while the lot is due, and when the game is over."""
        return self._now.actor

    @property
    def status(self) -> str:
        """What is due, in words."""
        return str(self._status())

    def status_in(self, language: str) -> str:
        """`status` in "en", "ru" or "uk"."""
        return self._status().label(language)

    def describe(self, event: Event, *, language: str = "en", numbering: Numbering = "own") -> str:
        """A sentence for an event of this game's history, such as "north plays 24/13."."""
        return described(self, event, numbering).label(language)

    def side_of(self, seat: int) -> Side:
        """The side that a seat plays. Until the lot is decided, seat 0 stands for White."""
        return Side(checked_seat(seat) ^ (self.white or 0))

    @property
    def _names(self) -> Names:
        return shown_names(self._players)

    def _status(self) -> Phrase:
        return status_phrase(self._now, self._names)

    def _renumbered(self, event: Event, numbering: Numbering) -> Event:
        if event.play is None or event.seat is None or numbering == "own":
            return event
        return event._replace(play=self.position.renumber(event.play, numbering, side=self.side_of(event.seat)))

    def actions(self, seat: int | None = None) -> tuple[Action, ...]:
        """What a seat may do now; by default, the one that must act."""
        return self._now.actions(None if seat is None else checked_seat(seat))

    @property
    def to_play(self) -> tuple[int, ...]:
        """The roll that waits to be played, or the owed dice, or ()."""
        return self._now.to_play

    def plays(self) -> list[Play]:
        """The legal plays; none unless a play is due."""
        now = self._now
        return [] if now.objection(Action.PLAY, None) else now.position.plays(now.roll)

    @property
    def draft(self) -> Draft | None:
        """The play as made so far, with its next steps; None unless a play is due."""
        now = self._now
        return None if now.objection(Action.PLAY, None) else now.draft

    @property
    def last_play(self) -> Play | None:
        """The play that left `position`; None before the first."""
        for after, before in pairwise(reversed(self._states)):
            if after.events and (play := after.events[0].play):
                return before.position.find_play(play, before.roll)
        return None

    def concessions(self, seat: int) -> tuple[OutcomeKind, ...]:
        """The kinds of loss that a seat can resign or forfeit, from the smallest."""
        return self._now.stakes.concessions(checked_seat(seat), self._now)

    @property
    def resignation(self) -> OutcomeKind | None:
        """The kind of resignation that waits for an answer."""
        return self._now.offered_kind

    @property
    def result(self) -> Result | None:
        """None until the game is over."""
        return self._now.result

    @property
    def history(self) -> tuple[Event, ...]:
        """All that has happened and has not been undone."""
        return tuple(event for state in self._states for event in state.events)

    @property
    def dice_hash(self) -> str | None:
        """With verifiable dice, the hash to publish before the game."""
        return seed_hash(self._dice._game_seed(self._number)) if isinstance(self._dice, VerifiableDice) else None

    @property
    def dice_seed(self) -> str | None:
        """With verifiable dice, the seed in hex; None until the game is over."""
        if self.result and isinstance(self._dice, VerifiableDice):
            return self._dice._game_seed(self._number).hex()
        return None


def is_doubled(game: GameView) -> bool:
    """Whether a double waits for its answer, perhaps behind a resignation."""
    return game._now.is_doubled


def described(game: GameView, event: Event, numbering: Numbering) -> Phrase:
    if not isinstance(event, Event):
        raise TypeError(f"event must be an Event of the history, not {type(event).__name__}")
    return event_phrase(game._renumbered(event, checked_numbering(numbering)), game._names)
