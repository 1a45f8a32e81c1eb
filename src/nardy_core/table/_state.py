"""One moment of a game, and what each player may do in it."""

from typing import NamedTuple

from nardy_core import Draft, OutcomeKind, Position
from nardy_core._values import Roll
from nardy_core.position import write_dice
from nardy_core.table._checks import either
from nardy_core.table._cube import Cube, why_no_beaver, why_no_double
from nardy_core.table._events import Action, Event
from nardy_core.table._scoring import Result
from nardy_core.table._settings import Settings

_OPEN_TO_BOTH = (Action.THROW_LOT, Action.RESIGN, Action.FORFEIT)


class State(NamedTuple):
    """Immutable, so that an action either happens whole or not at all, and undoing is forgetting the last one."""

    settings: Settings
    position: Position
    cube: Cube
    white: int | None
    is_opening: bool
    """Whether the next roll is the first from the usual start, or from one that the host calls an opening."""
    is_crawford: bool
    events: tuple[Event, ...] = ()
    """What led here from the state before."""
    lots: int = 0
    rolls: int = 0
    throws: int = 0
    """Lots and rolls that came from the dice. A lot whose dice are played is one throw."""
    roll: Roll | None = None
    drafts: tuple[Draft, ...] = ()
    """The half-made play after each of its steps."""
    is_doubled: bool = False
    resignation: Event | None = None
    result: Result | None = None

    def side(self, seat: int) -> int:
        # Only a forfeit can ask before the lot, and then seat 0 stands for White.
        return seat ^ (self.white or 0)

    @property
    def actor(self) -> int | None:
        if self.result or self.white is None:
            return None
        if self.resignation:
            return 0 if self.resignation.seat else 1
        return self.white ^ self.position.turn ^ self.is_doubled

    @property
    def offered_kind(self) -> OutcomeKind | None:
        return self.resignation.kind if self.resignation else None

    @property
    def to_play(self) -> tuple[int, ...]:
        return () if self.result or self.white is None else self.roll or self.position.owed

    @property
    def draft(self) -> Draft:
        return self.drafts[-1] if self.drafts else self.position.begin(self.roll)

    @property
    def _due(self) -> tuple[Action, ...]:
        """The actions that belong to this moment, before the rules of each are asked."""
        if self.result:
            return ()
        if self.white is None:
            return Action.THROW_LOT, Action.FORFEIT
        if self.resignation:
            return Action.ACCEPT, Action.REFUSE, Action.FORFEIT
        if self.is_doubled:
            return Action.TAKE, Action.DROP, Action.BEAVER, Action.FORFEIT
        if self.to_play:
            return Action.PLAY, Action.STEP, Action.TAKE_BACK, Action.FINISH, Action.RESIGN, Action.FORFEIT
        return Action.ROLL, Action.DOUBLE, Action.RESIGN, Action.FORFEIT

    def actions(self, seat: int | None) -> tuple[Action, ...]:
        return tuple(action for action in self._due if self.objection(action, seat) is None)

    def objection(self, action: Action, seat: int | None) -> str | None:
        """Why `seat` (None: whoever must act) may not take `action`, or None if he may."""
        if action not in self._due:
            return "it is not the moment"
        if seat not in (None, self.actor) and action not in _OPEN_TO_BOTH:
            return "it is the opponent's turn"
        match action:
            case Action.DOUBLE if self.actor is not None:
                return why_no_double(
                    self.settings,
                    self.cube,
                    self.actor,
                    self.position,
                    is_opening=self.is_opening,
                    is_crawford=self.is_crawford,
                )
            case Action.BEAVER:
                return why_no_beaver(self.settings, self.cube)
            case Action.STEP if not self.draft.next_steps:
                return "no step is left to make"
            case Action.TAKE_BACK if not self.drafts:
                return "no step has been made"
            case Action.FINISH if self.draft.next_steps:
                return "the play is not complete"
        return None

    def status(self, players: tuple[str, str]) -> str:
        if self.result:
            winner, kind, points, reason = self.result
            if winner is None:
                return f"the game is over: {kind}"
            how = kind if reason == "board" else reason if kind == "oin" else f"{kind} by {reason}"
            return f"the game is over: {players[winner]} wins {points} point{'s' * (points != 1)} ({how})"
        if self.actor is None:
            return "the lot must be thrown"
        if self.resignation:
            task = f"accept or refuse the resignation ({self.offered_kind})"
        elif self.roll:
            task = f"play {write_dice(self.roll)}"
        elif self.to_play:
            task = f"play the owed {write_dice(self.to_play)}"
        else:
            task = either(action for action in self.actions(None) if action not in _OPEN_TO_BOTH)
        if self.is_doubled:
            task += f" the double to {self.cube.value * 2}"
        return f"{players[self.actor]} must {task}"
