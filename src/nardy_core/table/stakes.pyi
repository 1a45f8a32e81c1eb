from typing import Protocol, final, type_check_only

from nardy_core import OutcomeKind, Position
from nardy_core._language import Phrase
from nardy_core._values import Roll
from nardy_core.table._cube import Cube
from nardy_core.table._events import Action
from nardy_core.table._scoring import Reason, Result
from nardy_core.table._settings import Settings

LARGEST_NUMBER: int

@type_check_only
class Moment(Protocol):
    @property
    def position(self) -> Position | None: ...
    @property
    def white(self) -> int | None: ...
    @property
    def roll(self) -> Roll | None: ...
    @property
    def is_opening(self) -> bool: ...

@final
class Stakes:
    settings: Settings
    cube: Cube
    is_crawford: bool
    doubler: int | None
    resigner: int | None
    resignation: OutcomeKind | None
    result: Result | None

    def __init__(
        self,
        settings: Settings,
        cube: Cube,
        is_crawford: bool,
        doubler: int | None = None,
        resigner: int | None = None,
        resignation: OutcomeKind | None = None,
        result: Result | None = None,
        /,
    ) -> None: ...
    def objection(self, action: Action, seat: int | None, moment: Moment) -> Phrase | None: ...
    def concessions(self, seat: int, moment: Moment, /) -> tuple[OutcomeKind, ...]: ...
    def why_no_concession(self, seat: int, kind: str, moment: Moment, player: object, /) -> Phrase | None: ...
    def concession(self, loser: int, kind: OutcomeKind, reason: Reason, moment: Moment, /) -> Result: ...
    def after(self, action: Action, seat: int, moment: Moment, kind: OutcomeKind | None = None) -> Stakes: ...
    def after_tied_lot(self, ties: int, /) -> Stakes: ...
    def with_cube(self, cube: Cube) -> Stakes: ...
    def ended(self, result: Result) -> Stakes: ...

def why_no_double(
    settings: Settings, cube: Cube, seat: int, position: Position, is_opening: bool, is_crawford: bool
) -> Phrase | None: ...
