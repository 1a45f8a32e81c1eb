"""A game's entries as every writer spells them."""

from collections.abc import Iterator

from nardy_core.records.replay.script import BEAVER, DECLARED, DOUBLE, TAKE
from nardy_core.records.replay.transcript import Transcript


def cells_to_write(game: Transcript, *, words: bool) -> Iterator[tuple[int, tuple[int, int, int, int, str]]]:
    """In a clean game a second offer is a beaver, which needs no answer. Any other keeps its cube as written."""
    offers = 0  # Since the last turn or take.
    for index, cell in game.cells(words=words):
        act = cell[0]
        if act in (DOUBLE, BEAVER):
            if offers and not game.findings:
                cell = BEAVER, *cell[1:]
            offers += 1
        elif act == TAKE and offers > 1 and not game.findings:
            continue
        elif act <= DECLARED or act == TAKE:
            offers = 0
        yield index, cell
