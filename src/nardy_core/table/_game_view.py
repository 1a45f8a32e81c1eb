"""The half of Game that only looks: what stands on the table, and who may do what."""

from nardy_core import Draft, OutcomeKind, Play, Position
from nardy_core.errors import excerpt
from nardy_core.table._checks import whole_number
from nardy_core.table._cube import Cube
from nardy_core.table._dice import Dice, VerifiableDice, seed_hash
from nardy_core.table._errors import IllegalActionError, SettingsError
from nardy_core.table._events import Action, Event
from nardy_core.table._scoring import Result
from nardy_core.table._settings import Settings
from nardy_core.table._state import State


def checked_seat(seat: int) -> int:
    try:
        return whole_number("seat", seat, 0, 1)
    except SettingsError:
        raise IllegalActionError(f"the seats are 0 and 1, not {excerpt(seat)}") from None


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
        return self._now.status(self._players)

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
