"""Lays a game's plays, cube actions and result out in the two columns of a .mat file."""

from collections.abc import Iterator

from nardy_core.records.formats.cells import cells_to_write
from nardy_core.records.formats.mat.boards import write_illegal_play
from nardy_core.records.replay.script import BEAVER, DECLARED, DOUBLE, DROP, JUNK, LOSES, NO_VALUE, TAKE, WINS
from nardy_core.records.replay.transcript import Transcript
from nardy_core.table.internal import CENTRED

WIDTH = 32
_INDENT = " " * len("  1) ")


def _cells(game: Transcript) -> Iterator[tuple[int, int, str]]:
    """Each act with its seat and its text."""
    cube = (game.first_cube or CENTRED).value
    for index, (act, seat, first, second, play) in cells_to_write(game, words=False):
        if act <= DECLARED:
            if act == DECLARED and game.is_illegal(index):
                play = write_illegal_play(game.script.verdict(index)[2])
            yield act, seat, f"{first}{second}: {play}"
        elif act in (DOUBLE, BEAVER):
            written = game.script.entry(index)[3]
            cube = 2 * cube if written == NO_VALUE else written
            word = "Beavers" if act == BEAVER else "Doubles"
            is_sure = written != NO_VALUE or all(finding.kind != "illegal_cube" for finding in game.findings)
            yield act, seat, f" {word} => {cube}" if is_sure else f" {word}"
        elif act == DROP:
            yield act, seat, " Drops"
        elif act == TAKE:
            yield act, seat, " Takes"
        elif act in (JUNK, WINS, LOSES):
            yield act, seat, ""


def rows_text(game: Transcript) -> str:
    lines: list[str] = []
    number, left, last_act = 0, None, None
    claim = game.written_result or game.result
    winner = claim and claim.winner
    wins = f" Wins {claim.points} point{'s' * (claim.points != 1)}" if claim and winner is not None else ""

    def end_row(right: str = "") -> None:
        nonlocal number, left
        if left is not None or right:
            number += 1
            lines.append(f"{number:3}) " + (f"{left or '':{WIDTH - 2}}  {right}" if right else f"{left}") + "\n")
        left = None

    def add_result() -> None:
        nonlocal wins
        if wins and winner and last_act == DROP and left:
            end_row(wins)
        elif wins:
            end_row()
            lines.append(f"{_INDENT}{' ' * WIDTH * (winner or 0)}{wins}\n")
        wins = ""

    for act, seat, cell in _cells(game):
        if act in (WINS, LOSES):
            add_result()
        elif act == JUNK:
            end_row()
            left = "???"
            end_row()
        elif seat:
            end_row(cell)
        else:
            end_row()
            left = cell
        last_act = act
    add_result()
    end_row()
    return "".join(lines)
