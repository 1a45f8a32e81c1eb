"""One moment of a game, and what each player may do in it."""

from typing import NamedTuple

from nardy_core import Draft, OutcomeKind, Position
from nardy_core._language import Phrase, refusal
from nardy_core._values import Roll
from nardy_core.table._cube import Cube
from nardy_core.table._events import Action, Event
from nardy_core.table._scoring import Result
from nardy_core.table._settings import Settings
from nardy_core.table.stakes import Stakes

OPEN_TO_BOTH = (Action.THROW_LOT, Action.RESIGN, Action.FORFEIT)
_ACTIONS = tuple(Action)
_NOT_THE_MOMENT = refusal("not_the_moment", "it is not the moment")
# The status, which follows these in a message, says what is due.
_LOT_DUE = refusal("lot_due", "it is not the moment")
_ROLL_DUE = refusal("roll_due", "it is not the moment")
_PLAY_DUE = refusal("play_due", "it is not the moment")
_PLAYING = (Action.PLAY, Action.STEP, Action.TAKE_BACK, Action.FINISH)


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

    @property
    def stakes(self) -> Stakes:
        doubler = (self.white or 0) ^ self.position.turn if self.is_doubled else None
        resigner = self.resignation.seat if self.resignation else None
        return Stakes(self.settings, self.cube, self.is_crawford, doubler, resigner, self.offered_kind, self.result)

    def with_stakes(self, stakes: Stakes) -> "State":
        resignation = Event(Action.RESIGN, stakes.resigner, kind=stakes.resignation) if stakes.resignation else None
        return self._replace(
            cube=stakes.cube, is_doubled=stakes.doubler is not None, resignation=resignation, result=stakes.result
        )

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

    def actions(self, seat: int | None) -> tuple[Action, ...]:
        stakes = self.stakes
        return tuple(action for action in _ACTIONS if self._objection(stakes, action, seat) is None)

    def objection(self, action: Action, seat: int | None) -> Phrase | None:
        """Why `seat` (None: whoever must act) may not take `action`, or None if he may."""
        return self._objection(self.stakes, action, seat)

    def _objection(self, stakes: Stakes, action: Action, seat: int | None) -> Phrase | None:
        if self.white is None and not self.result:
            return None if action in (Action.THROW_LOT, Action.FORFEIT) else _LOT_DUE
        actor = self.actor
        if rule := stakes.objection(action, actor if seat is None else seat, self):
            return rule
        if action is Action.THROW_LOT:
            return _NOT_THE_MOMENT
        if seat not in (None, actor) and action not in OPEN_TO_BOTH:
            return refusal("opponents_turn", "it is the opponent's turn")
        if action in ((Action.ROLL,) if self.to_play else _PLAYING):
            return _PLAY_DUE if self.to_play else _ROLL_DUE
        match action:
            case Action.STEP if not self.draft.next_steps:
                return refusal("play_whole", "no step is left to make")
            case Action.TAKE_BACK if not self.drafts:
                return refusal("no_step_made", "no step has been made")
            case Action.FINISH if self.draft.next_steps:
                return refusal("dice_unplayed", "the play is not complete")
        return None
