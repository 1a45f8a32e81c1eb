"""The course of a replayed game: its turns and its cube actions, each with the board and the cube that it met."""

from collections.abc import Iterator
from typing import NamedTuple

from nardy_core import Position
from nardy_core._values import Roll
from nardy_core.records.replay.script import DECLARED, LEGAL, UNCHECKED
from nardy_core.records.replay.transcribing import cells
from nardy_core.records.replay.transcript import Transcript
from nardy_core.table import Action, Cube
from nardy_core.table.internal import CENTRED


class Moment(NamedTuple):
    """`position` is None where the board is unknown, and `legal` where the moment could not be checked."""

    entry: int
    line: int
    seat: int
    action: Action
    """PLAY, or one of the cube's."""
    cube: Cube
    position: Position | None
    legal: bool | None
    roll: Roll | None = None
    """The larger die first."""
    play: str = ""
    after: Position | None = None


def moments(game: Transcript) -> list[Moment]:
    return sorted([*_turns(game), *(Moment(*action) for action in game.cube_actions())])


def _turns(game: Transcript) -> Iterator[Moment]:
    script, cube = game.script, CENTRED
    noted = {entry: (cube, position) for entry, _, cube, position, _ in game.trail}
    for entry, (act, seat, _, _, play) in enumerate(cells(script, game.start, game.stop, True), game.start):
        if act > DECLARED:
            continue
        _, _, line, _, dice = script.entry(entry)
        verdict, before, after = script.verdict(entry)
        cube, board = noted.get(entry, (cube, None))
        roll = (max(dice), min(dice)) if dice else None
        legal = False if game.is_illegal(entry) else None if verdict == UNCHECKED else verdict == LEGAL
        # The first turn that is left unchecked was met on a board that is still known.
        if board and not before and entry <= game.unchecked_from and _is_due(board, seat ^ (game.white or 0), roll):
            before = board
        if before or not game.checked:  # What else is unchecked is a spare roll after the end.
            yield Moment(entry, line, seat, Action.PLAY, cube, before, legal, roll, play, after)


def _is_due(position: Position, side: int, roll: Roll | None) -> bool:
    return side == position.turn and bool(roll) != bool(position.owed) and not position.outcome()
