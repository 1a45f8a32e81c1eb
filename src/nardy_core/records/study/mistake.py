"""One mistake, with all that is needed to set it as a problem."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nardy_core import NardyError, Position, Side, ids
from nardy_core._values import Roll
from nardy_core.position import write_dice
from nardy_core.table import Cube, MatchState


class Mistake(NamedTuple):
    """A bad decision. `kind` is "play", "double" or "take", and `state` has the roll, the cube and the score."""

    player: str
    opponent: str
    file: str
    game: int
    line: int
    kind: str
    position: Position
    state: MatchState
    made: str
    best: str
    loss: float

    @property
    def question(self) -> str:
        """Position text and the roll, as `nardy hint` reads a line."""
        return f"{self.position} {write_dice(self.state.roll)}" if self.state.roll else str(self.position)

    @property
    def xgid(self) -> str | None:
        """None unless the game is backgammon, which alone has such IDs."""
        try:
            return ids.xgid(self.position, self.state)
        except NardyError:
            return None


def state_of(game: Mapping[str, Any], position: Position, roll: Roll | None, cube: Cube, kind: str) -> MatchState:
    """`game` has the columns of the table of games, which go by seats."""
    white, score = game["white"] or 0, (game["score0"] or 0, game["score1"] or 0)
    length = game["match_length"] if max(score) < game["match_length"] else 0  # The review took it for money play.
    return MatchState(
        turn=position.turn,
        roll=roll,
        cube=cube.value,
        cube_owner=None if cube.owner is None else Side(cube.owner ^ white),
        cube_limit=max(game.get("cube_limit") or MatchState().cube_limit, cube.value),
        offer="double" if kind == "take" else None,
        score=(score[white], score[1 - white]) if length else (0, 0),
        length=length,
        crawford=bool(length and game["crawford"]),
        jacoby=bool(not length and game.get("jacoby")),
        beavers=bool(not length and game.get("beavers")),
    )
