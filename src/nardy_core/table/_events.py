"""What can be done at a table, and the history of what was."""

from enum import StrEnum
from typing import NamedTuple

from nardy_core import OutcomeKind
from nardy_core._language import by_english, term
from nardy_core._values import Roll
from nardy_core.position import write_dice


class Action(StrEnum):
    """Something that a player can do. Each value is the name of a method of Game."""

    THROW_LOT = "throw_lot"
    ROLL = "roll"
    PLAY = "play"
    STEP = "step"
    TAKE_BACK = "take_back"
    FINISH = "finish"
    DOUBLE = "double"
    TAKE = "take"
    DROP = "drop"
    BEAVER = "beaver"
    RESIGN = "resign"
    ACCEPT = "accept"
    REFUSE = "refuse"
    FORFEIT = "forfeit"

    def label(self, language: str = "en") -> str:
        """Words for a button, such as "take back"."""
        return _ACTION_NAMES[self.replace("_", " ")].label(language)


_ACTION_NAMES = by_english(
    term("action", "throw lot"),
    term("action", "roll"),
    term("action", "play"),
    term("action", "step"),
    term("action", "take back"),
    term("action", "finish"),
    term("action", "double"),
    term("action", "take"),
    term("action", "drop"),
    term("action", "beaver"),
    term("action", "resign"),
    term("action", "accept"),
    term("action", "refuse"),
    term("action", "forfeit"),
)


class Event(NamedTuple):
    """One line of a game's history. The lot has no seat; a play made step by step is one PLAY."""

    action: Action
    seat: int | None = None
    roll: Roll | None = None
    """Of a lot (seat 0's die first) or a roll."""
    play: str | None = None
    """In notation."""
    kind: OutcomeKind | None = None
    """Of a resignation or a forfeit."""

    def __str__(self) -> str:
        match self:
            case Event(Action.THROW_LOT, roll=tuple(roll)):
                return f"lot {write_dice(roll)}"
            case Event(Action.ROLL, roll=tuple(roll)):
                return f"{self.seat} {write_dice(roll)}"
        return f"{self.seat} {self.action} {self.play or self.kind or ''}".rstrip()
